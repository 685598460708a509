"""Each seat's colour and shape: as a hero, and as the enemy that it steers."""

from __future__ import annotations

import math
from functools import partial

from pygame import Surface

from ai_maze.simulation.rounds import monster_kind
from final_mazeT import (
    DOWN,
    INK,
    MOST_HEROES,
    PAINTERS,
    SEAT_COLOURS,
    WHITE,
    Colour,
    Direction,
    Hero,
    Pen,
    blend,
    paint_mood,
    sprite,
)

SCARED_BLUE = (64, 92, 220)


def paint_circle(pen: Pen, colour: Colour) -> None:
    pen.disc(colour, 0, 0, 0.82)


def paint_square(pen: Pen, colour: Colour) -> None:
    corners = ((-0.58, -0.58), (0.58, -0.58), (0.58, 0.58), (-0.58, 0.58))
    pen.shape(colour, *corners)
    pen.stroke(colour, 0.36, *corners, corners[0])


def paint_triangle(pen: Pen, colour: Colour) -> None:
    corners = ((0, -0.84), (0.8, 0.56), (-0.8, 0.56))
    pen.shape(colour, *corners)
    pen.stroke(colour, 0.4, *corners, corners[0])


def paint_flower(pen: Pen, colour: Colour) -> None:
    pen.disc(colour, 0, 0, 0.6)
    for petal in range(5):
        angle = petal * math.tau / 5
        pen.disc(colour, 0.56 * math.sin(angle), -0.56 * math.cos(angle), 0.38)


SHAPES = (paint_circle, paint_square, paint_triangle, paint_flower)


def paint_hero(seat: int, pen: Pen, facing: Direction, state: str) -> None:
    colour, dx, dy = SEAT_COLOURS[seat], facing.dx, facing.dy
    if state == "dash":
        pen.stroke(blend(colour, INK, 0.5), 1.0, (0, 0), (-dx, -dy))
    if state == "hurt":
        pen.disc(WHITE, 0, 0, 1.2, line=0.1)
    SHAPES[seat](pen, blend(colour, INK, 0.6 * (state == "down")))
    pen.eyes(facing, y=-0.1, apart=0.27)
    smile = ((-0.2, 0.32), (-0.08, 0.41), (0.08, 0.41), (0.2, 0.32))
    pen.stroke(INK, 0.1, *((x + dx * 0.16, y + dy * 0.1) for x, y in smile))


def paint_monster(seat: int, pen: Pen, facing: Direction, state: str) -> None:
    """A seat's shape with horns and fangs. It turns blue or pale whenever it is harmless."""
    if state == "eaten":
        pen.eyes(facing, y=0, apart=0.27)
        return
    colour = SEAT_COLOURS[seat]
    harmless = {"flee": SCARED_BLUE, "fading": WHITE, "stunned": blend(colour, INK, 0.6)}
    body = harmless.get(state, blend(colour, INK, 0.35))
    pen.star(colour, 9, 1.15, 0.78, (0, 0))
    SHAPES[seat](pen, body)
    pen.eyes(facing, y=-0.08, apart=0.27)
    for side in (-1, 1):
        if state not in harmless:
            pen.stroke(INK, 0.15, (side * 0.52, -0.44), (side * 0.1, -0.24))
            pen.shape(WHITE, (side * 0.08, 0.32), (side * 0.36, 0.32), (side * 0.22, 0.64))
    pen.stroke(INK, 0.1, (-0.38, 0.3), (0.38, 0.3))
    if state in ("stunned", "attack"):
        paint_mood(pen, state)


PAINTERS.update({Hero(seat).kind: partial(paint_hero, seat) for seat in range(1, MOST_HEROES)})
PAINTERS.update({monster_kind(seat): partial(paint_monster, seat) for seat in range(MOST_HEROES)})


def portrait(seat: int, size: int, facing: Direction = DOWN, kind: str = "") -> Surface:
    """A seat's hero or, given the kind of its figure, whatever it is playing as."""
    return sprite(PAINTERS.get(kind) or PAINTERS[Hero(seat).kind], size, facing, "")
