"""Each seat's colour and shape: as a hero, and as the monster that it steers."""

from __future__ import annotations

import math
from functools import partial

from pygame import Surface

from ai_maze.simulation.rounds import monster_kind
from ai_maze.ui.art.features import DAZED, SIDES, crossed_eyes, face, open_eyes, shut_eyes, sign
from ai_maze.ui.art.sketch import (
    ALARM,
    BONE,
    LINE,
    ORANGE,
    arc,
    blob,
    darker,
    lighter,
    line,
    oval,
    patch,
    shadow,
    slab,
    star_points,
)
from ai_maze.ui.drawing import PAINTERS, Painter, Pen, sprite
from ai_maze.ui.theme import GOLD, GOOD, INK, PINK, SEAT_COLOURS, WHITE, Colour, blend
from final_mazeT import DOWN, MOST_HEROES, Direction, Hero

SCARED_BLUE = (64, 92, 220)


def circle(pen: Pen, colour: Colour) -> None:
    blob(pen, colour, 0, 0, 0.82, 0.8)


def square(pen: Pen, colour: Colour) -> None:
    slab(pen, colour, 0, 0, 0.76, 0.74)


def triangle(pen: Pen, colour: Colour) -> None:
    corners = ((0, -1.0), (0.86, 0.54), (-0.86, 0.54), (0, -1.0))
    line(pen, INK, 0.44 + 2 * LINE, *corners)
    line(pen, colour, 0.44, *corners)
    pen.shape(colour, *corners)


def flower(pen: Pen, colour: Colour) -> None:
    for shade, edge in ((INK, LINE), (colour, 0.0)):
        pen.disc(shade, 0, 0, 0.6)
        for angle in (petal * math.tau / 5 for petal in range(5)):
            pen.disc(shade, 0.6 * math.sin(angle), -0.6 * math.cos(angle), 0.4 + edge)


SHAPES = (circle, square, triangle, flower)


def hero_face(pen: Pen, way: Direction, state: str) -> None:
    x = way.dx * 0.16
    if state in ("hurt", "down"):
        crossed_eyes(pen, -0.1)
        line(pen, INK, 0.1, *arc(0, 0.5, 0.22, -0.16))
    elif state in ("happy", "won", "star"):
        shut_eyes(pen, -0.06, -0.2)
        pen.shape(INK, *arc(0, 0.2, 0.36, 0.42))
        oval(pen, PINK, 0, 0.49, 0.18, 0.1)
    elif state == "scared":
        open_eyes(pen, way, -0.14, 0.31, 0.09)
        oval(pen, INK, x, 0.48, 0.15, 0.19)
        patch(pen, WHITE, (-0.92, -0.95), (-0.76, -0.55), (-1.06, -0.55))
    else:
        open_eyes(pen, way, -0.12)
        line(pen, INK, 0.1, *arc(x, 0.32, 0.24, 0.17))


def paint_hero(pen: Pen, way: Direction, state: str, seat: int = 0) -> None:
    if state == "hidden":
        open_eyes(pen, way, -0.1, 0.22, 0.12)
        return
    own = SEAT_COLOURS[seat]
    colour = {"star": GOLD, "down": darker(own, 0.4), "hurt": lighter(own, 0.6)}.get(state, own)
    shadow(pen, y=0.88)
    if state == "dash":
        line(pen, darker(colour, 0.4), 1.0, (0, 0), (-way.dx, -way.dy))
    if state == "star":
        pen.star(WHITE, 8, 1.55, 1.0, (0, 0))
    for side in SIDES:
        blob(pen, ORANGE, side * 0.4 + way.dx * 0.1, 0.8, 0.27, 0.15)
        blob(pen, colour, side * 0.92, -0.6 if state in ("won", "scared") else 0.25, 0.17)
    if SHAPES[seat] is circle:  # on the others, an aerial would spoil the shape
        tip = (-way.dx * 0.3, -0.95 if state == "down" else -1.22)
        line(pen, INK, 0.13, (0, -0.7), tip)
        blob(pen, GOOD, *tip, 0.17)
    SHAPES[seat](pen, colour)
    for side in SIDES:
        oval(pen, blend(colour, PINK, 0.7), side * 0.56 + way.dx * 0.08, 0.27, 0.15, 0.11)
    hero_face(pen, way, state)


def paint_monster(pen: Pen, way: Direction, state: str, seat: int | None = None) -> None:
    """A seat's shape with spikes and fangs; with no seat, a red one that the game steers."""
    if state == "eaten":
        open_eyes(pen, way, 0)
        return
    own = ALARM if seat is None else SEAT_COLOURS[seat]
    harmless = {"flee": SCARED_BLUE, "fading": WHITE, "stunned": blend(own, DAZED, 0.7)}
    shadow(pen)
    patch(pen, darker(own, 0.4), *star_points(9, 1.2, 0.8))
    for side in SIDES:
        patch(pen, BONE, (side * 0.25, -0.6), (side * 0.85, -1.35), (side * 0.7, -0.4))
    SHAPES[seat or 0](pen, harmless.get(state, own))
    face(pen, way, state if state in (*harmless, "attack") else "chase")
    sign(pen, "stunned" * (state == "stunned"))


SEAT_LOOKS: dict[str, Painter] = {
    **{Hero(seat).kind: partial(paint_hero, seat=seat) for seat in range(MOST_HEROES)},
    **{monster_kind(seat): partial(paint_monster, seat=seat) for seat in range(MOST_HEROES)},
}
# For every view, though each keeps its own first hero
PAINTERS.update({kind: look for kind, look in SEAT_LOOKS.items() if kind != Hero(0).kind})


def portrait(seat: int, size: int, way: Direction = DOWN, state: str = "") -> Surface:
    return sprite(SEAT_LOOKS[Hero(seat).kind], size, way, state)
