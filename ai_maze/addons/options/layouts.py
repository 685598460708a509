"""Shortcuts on any keyboard layout. Controls need none of this: they go by a key's place."""

from __future__ import annotations

from string import ascii_lowercase, digits

import pygame

SIGNS = {"-": "MINUS", "=": "EQUALS", ",": "COMMA", ".": "PERIOD", "/": "SLASH"}
SIGNS |= {"[": "LEFTBRACKET", "]": "RIGHTBRACKET"}
PLACES = {sign: sign.upper() for sign in ascii_lowercase + digits} | SIGNS
US_KEYS = {getattr(pygame, f"KSCAN_{place}"): sign for sign, place in PLACES.items()}
TAKEN_AS_MARKED = {*map(ord, ascii_lowercase + "+-=,.")}


def latinise(event: pygame.event.Event) -> None:
    """A key is the Latin letter or sign that is on it, or else what a US keyboard has there.

    The top row is always digits, for which AZERTY needs Shift.
    """
    if event.type not in (pygame.KEYDOWN, pygame.KEYUP):
        return
    sign = US_KEYS.get(getattr(event, "scancode", 0))
    if sign and (sign in digits or event.key not in TAKEN_AS_MARKED):
        event.key = ord(sign)
