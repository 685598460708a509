"""Pools of light in the dark."""

from __future__ import annotations

from functools import cache, lru_cache

import numpy as np
import pygame
from pygame import Surface

from ai_maze.ui.drawing import canvas
from ai_maze.ui.theme import Colour


@cache
def soft_spot(colour: Colour) -> Surface:
    distance = np.hypot(*(np.indices((96, 96)) - 47.5)) / 47
    light = np.clip((1 - distance) / 0.42, 0, 1)
    pixels = (light * light * (3 - 2 * light))[..., None] * colour
    return pygame.surfarray.make_surface(pixels.astype(np.uint8)).convert(32)


@lru_cache(maxsize=6)
def pool_of_light(radius: int, colour: Colour) -> tuple[Surface, Surface]:
    """A mask to multiply by, and a surface of its size to work on."""
    mask = canvas(2 * radius, 2 * radius)
    mask.blit(pygame.transform.smoothscale(soft_spot(colour), mask.get_size()), (0, 0))
    return mask, canvas(*mask.get_size())
