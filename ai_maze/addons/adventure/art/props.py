"""Pick-ups, floors and medals. Whatever is about to hurt has a cross, an arrow or a point."""

from __future__ import annotations

import pygame

from ai_maze.addons.adventure import kinds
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
from ai_maze.ui.art.things import HOLES, coin, heart, key, spikes, wash
from ai_maze.ui.drawing import Painter, Pen
from ai_maze.ui.theme import GOLD, GOOD, INK, OUTLINE, PINK, RAISED, WHITE
from final_mazeT import Direction

GAZE = (255, 236, 110)
EMERALD, WOOD, MUD, LEAF = (70, 240, 190), (150, 98, 54), (40, 78, 104), (64, 176, 84)


def gem(pen: Pen, way: Direction, state: str) -> None:
    shadow(pen, 0.55)
    patch(pen, EMERALD, (-0.45, -0.62), (0.45, -0.62), (0.82, -0.15), (0, 0.75), (-0.82, -0.15))
    pen.shape(lighter(EMERALD, 0.6), (-0.45, -0.62), (0.45, -0.62), (0.3, -0.15), (-0.3, -0.15))
    pen.shape(darker(EMERALD, 0.25), (0.3, -0.15), (0.82, -0.15), (0, 0.75))
    pen.star(WHITE, 4, 0.42, 0.1, (-0.62, -0.7))


def star(pen: Pen, way: Direction, state: str) -> None:
    patch(pen, GOLD, *star_points(5, 0.95, 0.46))
    for x in (-0.16, 0.16):
        oval(pen, INK, x, -0.02, 0.07, 0.15)


def way_out(pen: Pen, way: Direction, state: str) -> None:
    """A door that stands open on daylight, under a flag."""
    line(pen, INK, 0.12, (0, -0.8), (0, -1.5))
    patch(pen, GOOD, (0.04, -1.48), (0.7, -1.26), (0.04, -1.04))
    for colour, size in ((INK, 1.1), (GOOD, 1.0), (INK, 0.74), (BONE, 0.66)):
        pen.shape(colour, *arc(0, 0, size, -size), (-size, 0.95), (size, 0.95))
    pen.shape(GOLD, (-0.2, 0.3), (0.2, 0.3), (0.55, 0.95), (-0.55, 0.95))


def gate(pen: Pen, way: Direction, state: str) -> None:
    pen.shape(WOOD, *arc(0, 0, 0.68, -0.68), (-0.68, 0.95), (0.68, 0.95))
    pen.disc(INK, 0, 0, 0.3, line=0.12)
    slab(pen, GOLD, 0, 0.34, 0.36, 0.28, 0.08)
    oval(pen, INK, 0, 0.34, 0.08, 0.15)


def bog(pen: Pen, way: Direction, state: str) -> None:
    """Flat and square, so that tiles of it join into a pool."""
    box(pen, MUD, 0, 0, 1.04, 1.04)
    for left, y in ((-0.8, -0.45), (-0.2, 0.4)):
        line(pen, lighter(MUD, 0.3), 0.08, *((left + x / 4, y + 0.12 * (x % 2)) for x in range(5)))


def bush(pen: Pen, way: Direction, state: str) -> None:
    tufts = ((-0.52, 0.25), (0.52, 0.25), (0, -0.35), (0, 0.35))
    for colour, size in ((INK, 0.64), (lighter(LEAF, 0.15), 0.54)):
        for x, y in tufts:
            pen.disc(colour, x, y, size)
    for x, y in ((-0.55, 0.4), (0.5, 0.45), (0.1, -0.6)):
        blob(pen, PINK, x, y, 0.08)


def leaves(pen: Pen, way: Direction, state: str) -> None:
    for (x, y), colour in zip(HOLES, (ORANGE, GOLD, ALARM, GOLD, ORANGE), strict=True):
        pen.shape(darker(colour, 0.2), *star_points(3, 0.38, 0.2, x * 1.15, y - 0.15))


def lamp(lit: bool) -> Painter:
    def paint(pen: Pen, way: Direction, state: str) -> None:
        if lit:
            pen.star(lighter(GOLD, 0.4), 8, 1.05, 0.6, (0, -0.45))
        slab(pen, STEEL, 0, 0.45, 0.07, 0.4, 0.05)
        slab(pen, lighter(GOLD, 0.6) if lit else RAISED, 0, -0.4, 0.34, 0.38, 0.12)
        patch(pen, STEEL, (-0.48, -0.78), (0, -1.12), (0.48, -0.78))
        oval(pen, ORANGE, 0, -0.3, 0.13, 0.22 if lit else 0.13)

    return paint


def footprints(pen: Pen, way: Direction, state: str) -> None:
    wash(pen, STEEL, 45)
    for x, y in ((-0.3, 0.25), (0.3, -0.3)):
        oval(pen, STEEL, x, y - 0.1, 0.17, 0.24)
        oval(pen, STEEL, x, y + 0.3, 0.13, 0.1)


def lane(pen: Pen, way: Direction, state: str) -> None:
    wash(pen, ALARM, 150)
    line(pen, WHITE, 0.2, (0, -0.5), (0, 0.1))
    pen.disc(WHITE, 0, 0.48, 0.12)


def bomb_mark(pen: Pen, way: Direction, state: str) -> None:
    wash(pen, ALARM, 150)
    for slant in (-0.45, 0.45):
        line(pen, WHITE, 0.18, (-0.45, -slant), (0.45, slant))


def blast(pen: Pen, way: Direction, state: str) -> None:
    for colour, size in ((ALARM, 1.4), (GOLD, 1.0), (WHITE, 0.55)):
        pen.star(colour, 7, size, size * 0.62, (0, 0))


def glow(pen: Pen, opacity: int) -> None:
    for ring in range(1, 9):
        colour = (*GAZE, opacity * ring // 8)
        pygame.draw.circle(pen.surface, colour, pen.at(0, 0), (1.3 - ring / 10) * pen.unit)


def beam(pen: Pen, way: Direction, state: str) -> None:
    glow(pen, 190)
    oval(pen, WHITE, 0, 0, 0.4, 0.22)
    pen.disc(INK, 0, 0, 0.13)


def glimmer(pen: Pen, way: Direction, state: str) -> None:
    glow(pen, 50)
    line(pen, WHITE, 0.08, *arc(0, -0.05, 0.36, 0.18))  # an eye that has yet to open


def burrow(pen: Pen, way: Direction, state: str) -> None:
    patch(pen, WOOD, *star_points(7, 0.95, 0.68))
    oval(pen, INK, 0, 0, 0.58, 0.46)
    for x in (-0.2, 0.2):
        pen.disc(ALARM, x, 0, 0.11)


def paint_medal(pen: Pen, name: str, earned: bool) -> None:
    """A clock, a gem or a heart: gold on a ribbon, or a grey outline."""
    metal, mark = (GOLD, darker(GOLD, 0.6)) if earned else (RAISED, OUTLINE)
    for side in (-1, 1) * earned:
        patch(
            pen, ALARM, (side * 0.1, 0.5), (side * 0.7, 0.3), (side * 0.9, 1.4), (side * 0.4, 1.2)
        )
    patch(pen, metal, *star_points(12, 1.12, 0.96, 0, -0.15))
    pen.disc(lighter(metal, 0.45 * earned), 0, -0.15, 0.78)
    if name == "Time":
        pen.disc(mark, 0, -0.15, 0.58, line=0.13)
        line(pen, mark, 0.13, (0, -0.48), (0, -0.15), (0.25, -0.02))
    elif name == "Treasure":
        pen.shape(mark, (-0.32, -0.55), (0.32, -0.55), (0.58, -0.22), (0, 0.42), (-0.58, -0.22))
    else:
        lobes = [*arc(0.26, -0.3, 0.28, -0.3), *arc(-0.26, -0.3, 0.28, -0.3)]
        pen.shape(mark, *lobes, (0, 0.42))


def medal(pen: Pen, way: Direction, state: str) -> None:
    """The state is the medal's name, with a star after it if it has been earned."""
    paint_medal(pen, state.rstrip("*"), state.endswith("*"))


PROPS: dict[str, Painter] = {
    "exit": way_out,
    kinds.COIN.name: coin,
    kinds.HEART.name: heart,
    kinds.GEM.name: gem,
    kinds.KEY.name: key,
    kinds.STAR.name: star,
    kinds.GATE.name: gate,
    kinds.SPIKES_DOWN.name: spikes(0),
    kinds.SPIKES_RISING.name: spikes(0.22),
    kinds.SPIKES_UP.name: spikes(0.75),
    kinds.BOG.name: bog,
    kinds.BUSH.name: bush,
    kinds.LEAVES.name: leaves,
    kinds.LAMP.name: lamp(False),
    kinds.LIT_LAMP.name: lamp(True),
    kinds.FOOTPRINTS.name: footprints,
    kinds.LANE.name: lane,
    kinds.BOMB_MARK.name: bomb_mark,
    kinds.BLAST.name: blast,
    kinds.BEAM.name: beam,
    kinds.GLIMMER.name: glimmer,
    kinds.BURROW.name: burrow,
}
