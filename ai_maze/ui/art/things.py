"""Things that lie on a floor."""

from __future__ import annotations

import pygame

from ai_maze.ui.art.sketch import (
    ALARM,
    ORANGE,
    arc,
    area,
    blob,
    box,
    darker,
    line,
    oval,
    patch,
    slab,
)
from ai_maze.ui.drawing import Painter, Pen
from ai_maze.ui.theme import GOLD, INK, PINK, WHITE, Colour
from final_mazeT import Direction

HOLES = ((-0.45, -0.3), (0.45, -0.3), (0, 0.15), (-0.45, 0.6), (0.45, 0.6))


def wash(pen: Pen, colour: Colour, opacity: int) -> None:
    place = area(pen, 0, 0, 0.96, 0.96)
    pygame.draw.rect(pen.surface, (*colour, opacity), place, border_radius=round(pen.unit / 4))


def coin(pen: Pen, way: Direction, state: str) -> None:
    blob(pen, GOLD, 0, 0, 0.36, 0.42)
    box(pen, darker(GOLD, 0.25), 0.02, 0, 0.07, 0.22, 0.06)


def key(pen: Pen, way: Direction, state: str) -> None:
    for colour, edge in ((INK, 0.2), (GOLD, 0.0)):
        line(pen, colour, 0.26 + edge, (-0.2, 0), (0.9, 0), (0.9, 0.4))
        line(pen, colour, 0.22 + edge, (0.5, 0), (0.5, 0.34))
        pen.disc(colour, -0.52, 0, 0.48 + edge / 2)
    pen.disc(INK, -0.54, 0, 0.2)
    pen.star(WHITE, 4, 0.4, 0.1, (0.2, -0.62))


def heart(pen: Pen, way: Direction, state: str) -> None:
    lobes = [*arc(0.3, -0.18, 0.32, -0.36), *arc(-0.3, -0.18, 0.32, -0.36)]
    patch(pen, PINK, *lobes, (-0.5, 0.12), (0, 0.62), (0.5, 0.12))
    pen.disc(WHITE, -0.32, -0.26, 0.1)


def spikes(height: float) -> Painter:
    def paint(pen: Pen, way: Direction, state: str) -> None:
        slab(pen, darker(ALARM, 0.25) if height > 0.5 else (78, 82, 104), 0, 0.05, 0.82, 0.82)
        if 0 < height < 0.5:
            box(pen, ORANGE, 0, 0.05, 0.82, 0.82, 0.2)
        for x, y in HOLES:
            oval(pen, INK, x, y, 0.2, 0.13)
            if height:
                patch(pen, WHITE, (x - height / 4, y), (x, y - height), (x + height / 4, y))

    return paint
