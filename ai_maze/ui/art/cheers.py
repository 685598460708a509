"""Words that pop up over play, and confetti."""

from __future__ import annotations

import math
from functools import lru_cache

from pygame import Surface

from ai_maze.ui.drawing import lettering
from ai_maze.ui.theme import ACCENT, GOLD, GOOD, HEIGHT, INK, PINK, WHITE, WIDTH, Colour

CONFETTI = (GOLD, PINK, ACCENT, GOOD, WHITE)
CONFETTI_SECONDS = 3.0


@lru_cache(maxsize=32)
def outlined(words: str, size: int, colour: Colour) -> Surface:
    edge = lettering(words, size, INK)
    image = Surface(edge.get_rect().inflate(4, 4).size, edge.get_flags(), edge)
    image.blits([(edge, (x, y)) for x in (0, 2, 4) for y in (0, 2, 4)], False)
    image.blit(lettering(words, size, colour), (2, 2))
    return image


def draw_confetti(screen: Surface, age: float) -> None:
    """Two fountains from the bottom corners, so many seconds after they went off."""
    for piece in range(140 * (age < CONFETTI_SECONDS)):
        side, push, lift = piece % 2, piece * 0.618 % 1, piece * 0.377 % 1
        slowing = 1 - math.exp(-3 * age)
        x = (60 + 620 * push) * slowing + 14 * math.sin(5 * age + piece)
        y = HEIGHT - (380 + 460 * lift) * slowing + 105 * age * age
        flutter = 3 + 7 * abs(math.sin(9 * age + piece))
        screen.fill(CONFETTI[piece % len(CONFETTI)], (WIDTH - x if side else x, y, 9, flutter))
