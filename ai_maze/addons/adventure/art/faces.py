"""The enemies. A kind is told by its shape, and a state by its face and its sign."""

from __future__ import annotations

from collections.abc import Callable

from ai_maze.ui.art.features import (
    DAZED,
    SIDES,
    crossed_eyes,
    face,
    open_eyes,
    shut_eyes,
    sign,
)
from ai_maze.ui.art.heroes import paint_hero
from ai_maze.ui.art.sketch import (
    ALARM,
    BONE,
    ORANGE,
    STEEL,
    arc,
    blob,
    box,
    darker,
    lighter,
    line,
    oval,
    patch,
    shadow,
    slab,
    star_points,
)
from ai_maze.ui.drawing import Painter, Pen
from ai_maze.ui.theme import GOLD, INK, PINK, WHITE, Colour, blend
from final_mazeT import Direction

PALLOR = {"wander": 0.15, "patrol": 0.15, "chase": 0, "attack": 0, "stunned": 0.75}


def enemy(body: Callable[[Pen, Direction, str, Colour], None], colour: Colour) -> Painter:
    """What all enemies share: a shadow, a flash before they attack, and a sign overhead."""

    def paint(pen: Pen, way: Direction, state: str) -> None:
        shadow(pen)
        if state == "attack":
            pen.star(WHITE, 10, 1.58, 1.15, (0, 0))
            pen.star(ALARM, 10, 1.36, 1.0, (0, 0))
        body(pen, way, state, blend(colour, DAZED, PALLOR[state]))
        sign(pen, state)

    return paint


# Enemies ------------------------------------------------------------------------------------------


def hunter(pen: Pen, way: Direction, state: str, colour: Colour) -> None:
    bristling = state in ("chase", "attack")
    patch(pen, colour, *star_points(9, 1.1 if bristling else 0.95, 0.74))
    face(pen, way, state)


def blocker(pen: Pen, way: Direction, state: str, colour: Colour) -> None:
    for side in SIDES:
        raised = -0.45 if state in ("chase", "attack") else 0.3
        blob(pen, darker(colour, 0.15), side * 0.95, raised, 0.24)
    patch(pen, colour, (-0.78, -0.8), (0.78, -0.8), (0.78, 0.4), (0, 0.95), (-0.78, 0.4))
    box(pen, darker(colour), 0, -0.66, 0.78, 0.14)
    face(pen, way, state)


def snoozer(pen: Pen, way: Direction, state: str, colour: Colour) -> None:
    for side in SIDES:
        blob(pen, darker(colour, 0.15), side * 0.62, -0.58, 0.28)
    blob(pen, colour, 0, 0.1, 0.95, 0.78)
    oval(pen, lighter(colour, 0.5), 0, 0.46, 0.46, 0.32)
    if state not in ("patrol", "wander"):
        face(pen, way, state, 0)
        return
    shut_eyes(pen, 0, 0.14)
    oval(pen, INK, 0, 0.42, 0.13, 0.16)
    for x, y, size in ((0.5, -1.0, 0.15), (0.98, -1.25, 0.22))[: 2 * (state == "patrol")]:
        zed = (
            (x - size, y - size),
            (x + size, y - size),
            (x - size, y + size),
            (x + size, y + size),
        )
        line(pen, INK, 0.26, *zed)
        line(pen, WHITE, 0.11, *zed)


def ram(pen: Pen, way: Direction, state: str, colour: Colour) -> None:
    for x, y in star_points(4, 0.55, 0.55):
        blob(pen, BONE, x, y, 0.34)
    blob(pen, colour, way.dx * 0.1, 0.12, 0.62, 0.68)
    for side in SIDES:
        blob(pen, ORANGE, side * 0.8, -0.48, 0.36)
        pen.disc(INK, side * 0.84, -0.44, 0.18, line=0.07)
    face(pen, way, state, 0)


def knight(pen: Pen, way: Direction, state: str, colour: Colour) -> None:
    blob(pen, ALARM, -way.dx * 0.25, -1.0, 0.36, 0.26)
    slab(pen, colour, 0, 0.02, 0.72, 0.82, 0.42)
    box(pen, lighter(colour, 0.6), -0.38, -0.5, 0.12, 0.16, 0.1)
    box(pen, INK, way.dx * 0.1, -0.08, 0.58, 0.19, 0.15)
    for side in SIDES:
        pen.disc(GOLD, way.dx * 0.22 + side * 0.24, -0.08, 0.11)
    for x in (-0.3, 0, 0.3):
        line(pen, INK, 0.09, (x + way.dx * 0.1, 0.34), (x + way.dx * 0.1, 0.62))
    x = 0.98 * (way.dx or 1)
    line(pen, INK, 0.16, (x, 0.8), (x, -0.7))
    patch(pen, WHITE, (x - 0.16, -0.66), (x, -1.2), (x + 0.16, -0.66))


def puffer(pen: Pen, way: Direction, state: str, colour: Colour) -> None:
    size = 1.05 if state == "attack" else 0.76
    line(pen, INK, 0.14, (0, -size), (0.12, -size - 0.3), (0.34, -size - 0.34))
    patch(pen, ORANGE, *star_points(5, 0.22, 0.1, 0.4, -size - 0.3))
    for side in SIDES:
        patch(pen, darker(colour), (side * 0.6, 0.2), (side * 1.15, -0.15), (side * 1.15, 0.55))
    blob(pen, colour, 0, 0.05, size)
    for side in SIDES:
        pen.disc(PINK, side * size * 0.66, 0.32, 0.18)
    face(pen, way, state)


def king(pen: Pen, way: Direction, state: str, colour: Colour) -> None:
    slab(pen, colour, 0, 0.1, 1.02, 0.86, 0.6)
    box(pen, WHITE, 0, 0.78, 0.8, 0.16, 0.15)
    tips = ((-0.75, -1.4), (-0.35, -1.02), (0, -1.46), (0.35, -1.02), (0.75, -1.4))
    patch(pen, GOLD, (-0.62, -0.66), *tips, (0.62, -0.66))
    pen.disc(ALARM, 0, -0.9, 0.13)
    face(pen, way, state, -0.06)


def spook(pen: Pen, way: Direction, state: str, colour: Colour) -> None:
    hem = [(0.8 - 1.6 * step / 6, 0.55 if step % 2 else 0.92) for step in range(7)]
    patch(pen, colour, *arc(0, -0.15, -0.8, -0.82), *hem)
    if state != "patrol":
        face(pen, way, state, -0.14)
        return
    for side in SIDES:  # it hides its eyes
        pen.disc(PINK, side * 0.5, 0.24, 0.16)
        blob(pen, colour, side * 0.3, -0.16, 0.24, 0.19)


def magpie(pen: Pen, way: Direction, state: str, colour: Colour) -> None:
    ahead = way.dx or 1
    blob(pen, GOLD, -ahead * 0.72, -0.45, 0.48)
    pen.disc(darker(GOLD), -ahead * 0.72, -0.45, 0.24, line=0.09)
    blob(pen, colour, 0, 0.12, 0.68, 0.74)
    oval(pen, WHITE, 0, 0.5, 0.44, 0.34)
    patch(pen, ORANGE, (ahead * 0.5, 0), (ahead * 1.15, 0.2), (ahead * 0.5, 0.36))
    if state == "stunned":
        crossed_eyes(pen, -0.14)
    else:
        open_eyes(pen, way, -0.14, 0.22, 0.08 if state == "wander" else 0.12)


def owl(pen: Pen, way: Direction, state: str, colour: Colour) -> None:
    for side in SIDES:
        patch(pen, colour, (side * 0.2, -0.6), (side * 0.82, -1.15), (side * 0.74, -0.3))
    blob(pen, colour, 0, 0, 0.82, 0.88)
    oval(pen, BONE, 0, 0.48, 0.48, 0.36)
    if state == "stunned":
        crossed_eyes(pen, -0.2)
    for side in SIDES * (state != "stunned"):
        blob(pen, GOLD, side * 0.38, -0.2, 0.3)
        pen.disc(INK, side * 0.38 + way.dx * 0.14, -0.2 + way.dy * 0.14, 0.15)
    patch(pen, ORANGE, (-0.1, 0.1), (0.1, 0.1), (0, 0.34))


def moth(pen: Pen, way: Direction, state: str, colour: Colour) -> None:
    for side in SIDES:
        blob(pen, darker(colour, 0.15), side * 0.66, 0.46, 0.36)
        blob(pen, colour, side * 0.8, -0.26, 0.48)
        pen.disc(WHITE, side * 0.92, -0.32, 0.18)
        line(pen, BONE, 0.09, (side * 0.14, -0.6), (side * 0.4, -1.1))
    blob(pen, BONE, 0, 0.06, 0.5, 0.7)
    face(pen, way, state)


def paint_eyes(pen: Pen, way: Direction, state: str) -> None:
    """All that shows of an enemy in the dark."""
    for side in SIDES:
        if state in ("chase", "attack"):
            pen.shape(ALARM, (side * 0.1, 0.1), (side * 0.66, -0.3), (side * 0.54, 0.24))
        else:
            oval(pen, GOLD, side * 0.32, 0, 0.2, 0.06 if state == "stunned" else 0.24)
            oval(pen, INK, side * 0.32 + way.dx * 0.07, way.dy * 0.07, 0.07, 0.15)
    sign(pen, state)


FACES: dict[str, Painter] = {
    "player": paint_hero,
    "glint": paint_eyes,
    "hunter": enemy(hunter, (255, 92, 92)),
    "blocker": enemy(blocker, (255, 190, 60)),
    "snoozer": enemy(snoozer, (178, 130, 255)),
    "ram": enemy(ram, (214, 160, 120)),
    "knight": enemy(knight, STEEL),
    "puffer": enemy(puffer, (170, 230, 70)),
    "king": enemy(king, (226, 70, 150)),
    "spook": enemy(spook, (236, 240, 255)),
    "magpie": enemy(magpie, (84, 120, 235)),
    "owl": enemy(owl, (176, 122, 76)),
    "moth": enemy(moth, (240, 150, 220)),
}
