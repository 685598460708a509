"""On Windows five presses of Shift offer Sticky Keys, and Shift is how a player dashes."""

from __future__ import annotations

import atexit
import ctypes
import sys

import pygame

GET, SET = 0x3A, 0x3B  # SPI_GETSTICKYKEYS and SPI_SETSTICKYKEYS
IN_USE, SHORTCUT = 0x1, 0x4  # SKF_STICKYKEYSON and SKF_HOTKEYACTIVE


def ask_windows(action: int, flags: int = 0) -> int:
    """Get or set the flags. What is set is not stored, so signing out undoes it."""
    settings = (ctypes.c_uint32 * 2)(8, flags)  # a STICKYKEYS: its size, and the flags
    if sys.platform == "win32":
        ctypes.windll.user32.SystemParametersInfoW(action, 8, settings, 0)
    return int(settings[1])


class StickyKeys:
    """Turns the shortcut off while the game has the keyboard, unless Sticky Keys is in use."""

    def __init__(self) -> None:
        self.suspended = False
        atexit.register(self.restore)

    def hear(self, event: pygame.event.Event) -> None:
        if event.type == pygame.WINDOWFOCUSGAINED:
            self.suspend()
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.restore()

    def suspend(self) -> None:
        flags = ask_windows(GET)
        if flags & SHORTCUT and not flags & IN_USE:
            self.suspended = True
            ask_windows(SET, flags & ~SHORTCUT)

    def restore(self) -> None:
        if self.suspended:
            self.suspended = False
            ask_windows(SET, ask_windows(GET) | SHORTCUT)
