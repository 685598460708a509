"""The places: what their walls are made of, and what lies on their floors.

A wall's state has a `d` if the tile below it is a wall too, and ends in a digit that varies it.
"""

from __future__ import annotations

import random
from typing import NamedTuple

from pygame import Surface

from ai_maze.ui.art.sketch import (
    ALARM,
    BONE,
    ORANGE,
    arc,
    box,
    darker,
    lighter,
    line,
    oval,
    star_points,
)
from ai_maze.ui.drawing import Painter, Pen, canvas, sprite
from ai_maze.ui.theme import ACCENT, GOLD, INK, PINK, WHITE, Colour, Palette
from final_mazeT import RIGHT, Direction, Grid

RARITY = (1, 2, 2, 5, 5, 5)  # how often each variety of wall comes
HEDGE, STONE, SAND, ICE = (62, 164, 72), (128, 136, 170), (196, 150, 88), (126, 182, 222)
BISCUIT, ICING, ROCK, PINE = (196, 132, 84), (222, 144, 182), (112, 84, 92), (40, 128, 96)


def variety(state: str) -> int:
    return int(state[-1])


def block(pen: Pen, state: str, top: Colour, front: Colour) -> None:
    """Seen a little from the front, wherever no wall stands before it."""
    box(pen, top, 0, 0, 1.04, 1.04)
    if "d" not in state:
        box(pen, front, 0, 0.78, 1.04, 0.26)


def hedge(pen: Pen, way: Direction, state: str) -> None:
    tufts = [(x, y) for x in (-0.5, 0.5) for y in (-0.45, 0.42)]
    for colour, size, rise in ((darker(HEDGE, 0.42), 0.62, 0), (HEDGE, 0.56, 0.16)):
        for x, y in tufts:
            pen.disc(colour, x, y - rise, size)
        pen.disc(colour, 0, -rise, 0.6)
    for x, y in tufts[variety(state) % 2 :: 3]:
        line(pen, lighter(HEDGE, 0.25), 0.1, *arc(x, y - 0.15, 0.24, -0.2))
    if variety(state) == 0:
        pen.star(WHITE, 5, 0.34, 0.2, (0.1, -0.1))
        pen.disc(ORANGE, 0.1, -0.1, 0.11)


def bricks(pen: Pen, way: Direction, state: str) -> None:
    block(pen, state, darker(STONE, 0.35), darker(STONE, 0.55))
    for x, y, across in (
        (-0.5, -0.66, 0.45),
        (0.5, -0.66, 0.45),
        (0, 0, 0.45),
        (-0.8, 0, 0.25),
        (0.8, 0, 0.25),
    ):
        box(
            pen,
            lighter(STONE, 0.04 * ((variety(state) + round(3 * x)) % 4)),
            x,
            y,
            across,
            0.28,
            0.08,
        )
    for x in (-0.5, 0.5) * ("d" in state):
        box(pen, STONE, x, 0.66, 0.45, 0.28, 0.08)
    if variety(state) == 0 and "d" not in state:  # a banner
        pen.shape((70, 90, 190), (-0.35, -0.3), (0.35, -0.3), (0.35, 0.9), (0, 0.6), (-0.35, 0.9))
        pen.disc(BONE, 0, 0.12, 0.14)


def sandstone(pen: Pen, way: Direction, state: str) -> None:
    block(pen, state, darker(SAND, 0.15), darker(SAND, 0.45))
    box(pen, SAND, 0, -0.22, 0.92, 0.72, 0.1)
    carving = darker(SAND, 0.35)
    if variety(state) == 0:  # an eye
        line(pen, carving, 0.1, *arc(0, -0.2, 0.55, 0.28), *arc(0, -0.2, -0.55, -0.28))
        pen.disc(darker(ACCENT), 0, -0.2, 0.17)
    elif variety(state) == 1:  # water
        line(pen, carving, 0.11, *((x / 4 - 0.5, -0.35 + 0.3 * (x % 2)) for x in range(5)))
    elif variety(state) == 2:  # a pyramid
        line(pen, carving, 0.1, (-0.45, 0.15), (0, -0.55), (0.45, 0.15), (-0.45, 0.15))


def cake(pen: Pen, way: Direction, state: str) -> None:
    block(pen, state, ICING, BISCUIT)
    for x in (-0.68, 0, 0.68) * ("d" not in state):
        pen.disc(ICING, x, 0.45 + 0.1 * (x == 0), 0.33)
    for n, colour in enumerate((WHITE, darker(ACCENT, 0.15), (255, 244, 150))):
        x, y = ((variety(state) * 3 + n * 5) % 7 - 3) / 4.5, n * 0.45 - 0.7
        line(pen, colour, 0.14, (x - 0.12, y), (x + 0.12, y + 0.16 * (n - 1)))
    if variety(state) == 0:
        pen.disc(WHITE, 0, -0.1, 0.48)
        pen.disc(darker(ALARM, 0.15), 0, -0.2, 0.27)


def boulders(pen: Pen, way: Direction, state: str) -> None:
    box(pen, (214, 84, 28), 0, 0, 1.02, 1.02, 0.35)
    lean = (variety(state) % 3 - 1) * 0.14
    rim = (
        (-1, -0.55),
        (-0.5 + lean, -1),
        (0.6, -0.98),
        (1, -0.4),
        (0.95, 0.6),
        (0.5, 1),
        (-0.6, 0.98),
        (-1, 0.5),
    )
    pen.shape(darker(ROCK, 0.4), *rim)
    pen.shape(ROCK, *((x * 0.85, y * 0.7 - 0.22) for x, y in rim))
    if variety(state) < 2:
        line(pen, ORANGE, 0.1, (-0.4, -0.6), (0, -0.25 + lean), (-0.15, 0.05), (0.35, 0.3))


def ice(pen: Pen, way: Direction, state: str) -> None:
    block(pen, state, ICE, darker(ICE, 0.3))
    for x in (-0.6, 0.05, 0.62) * ("d" not in state):
        pen.shape(WHITE, (x - 0.22, 0.5), (x + 0.22, 0.5), (x, 1.12))
    line(pen, lighter(ICE, 0.6), 0.12, (-0.6, 0), (-0.1, -0.6))
    if variety(state) == 0:
        for x, height in ((-0.4, 0.6), (0.42, 0.75), (0, 1.2)):
            pen.shape(darker(ACCENT, 0.3), (x - 0.25, 0.2), (x, -height), (x + 0.25, 0.2))
            pen.shape(WHITE, (x - 0.25, 0.2), (x, -height), (x, 0.2))


def pines(pen: Pen, way: Direction, state: str) -> None:
    box(pen, darker(PINE, 0.55), 0, 0, 1.04, 1.04, 0.3)
    box(pen, BISCUIT, 0, 0.8, 0.16, 0.2)
    for tier, (across, y) in enumerate(((1.05, 0.7), (0.82, 0.15), (0.56, -0.42))):
        colour = lighter(PINE, 0.08 * tier + 0.03 * (variety(state) % 3))
        pen.shape(darker(colour), (-across, y + 0.08), (0, y - 0.9), (across, y + 0.08))
        pen.shape(colour, (-across, y), (0, y - 0.9), (across * 0.6, y))


def graves(pen: Pen, way: Direction, state: str) -> None:
    block(pen, state, (74, 92, 96), (46, 58, 66))
    if variety(state) == 0:  # a pumpkin
        oval(pen, ORANGE, 0, -0.05, 0.7, 0.56)
        line(pen, HEDGE, 0.16, (0, -0.55), (0.1, -0.78))
        for x in (-0.28, 0.28):
            pen.star(INK, 3, 0.17, 0.08, (x, -0.15))
        line(pen, INK, 0.1, *arc(0, 0.12, 0.34, 0.16))
    elif variety(state) < 3:
        stone = lighter(STONE, 0.25)
        pen.shape(stone, *arc(0, -0.4, 0.58, -0.6), (-0.58, 0.5), (0.58, 0.5))
        for y in (-0.4, -0.05):
            line(pen, darker(stone, 0.45), 0.1, (-0.28, y), (0.28, y))
    else:
        line(pen, STONE, 0.12, (-1, 0), (1, 0))
        for x in (-0.66, 0, 0.66):
            line(pen, STONE, 0.13, (x, 0.5), (x, -0.55))
            pen.shape(STONE, (x - 0.18, -0.5), (x, -0.9), (x + 0.18, -0.5))


def ring_side(pen: Pen, way: Direction, state: str) -> None:
    red = darker(ALARM, 0.22)
    block(pen, state, BONE, darker(red, 0.4))
    for x in (-0.76, 0.26):
        box(pen, red, x, -0.26 * ("d" not in state), 0.26, 1.04 - 0.26 * ("d" not in state))
    if "d" not in state:
        pen.disc(GOLD, 0, 0.78, 0.13)


def tuft(pen: Pen, colour: Colour) -> None:
    for x in (-0.2, 0, 0.2):
        line(pen, colour, 0.08, (0.3 + x / 2, 0.5), (0.3 + x, 0.18))


def crack(pen: Pen, colour: Colour) -> None:
    line(pen, colour, 0.08, (-0.6, -0.3), (-0.25, -0.1), (-0.3, 0.2), (0.1, 0.45))


def ripples(pen: Pen, colour: Colour) -> None:
    for y in (-0.2, 0.2):
        line(pen, colour, 0.08, *arc(y, y, 0.35, -0.12))


def sparkle(pen: Pen, colour: Colour) -> None:
    pen.shape(colour, *star_points(4, 0.34, 0.1, -0.3, 0.3))


LITTER = {"tuft": tuft, "crack": crack, "ripples": ripples, "sparkle": sparkle}


class Place(NamedTuple):
    title: str
    palette: Palette
    wall: Painter
    litter: str  # what lies here and there on its floor

    def paint_litter(self, pen: Pen, way: Direction, state: str) -> None:
        LITTER[self.litter](pen, lighter(self.palette.floor, 0.16))


PLACES = {
    "garden": Place(
        "The Hedge Garden", Palette((30, 52, 44), HEDGE, (140, 230, 130)), hedge, "tuft"
    ),
    "castle": Place(
        "The Old Castle", Palette((34, 34, 54), STONE, (190, 200, 240)), bricks, "crack"
    ),
    "tomb": Place("The Sand Tomb", Palette((62, 42, 40), SAND, GOLD), sandstone, "ripples"),
    "sweets": Place("Cake Land", Palette((58, 34, 58), ICING, PINK), cake, "sparkle"),
    "volcano": Place("The Volcano", Palette((30, 20, 28), ROCK, ORANGE), boulders, "crack"),
    "glacier": Place("The Glacier", Palette((26, 46, 84), ICE, WHITE), ice, "sparkle"),
    "forest": Place("The Deep Wood", Palette((84, 68, 56), PINE, (140, 230, 170)), pines, "tuft"),
    "graveyard": Place("The Churchyard", Palette((40, 34, 58), STONE, ORANGE), graves, "tuft"),
    "circus": Place("The Big Top", Palette((44, 36, 72), ALARM, GOLD), ring_side, "sparkle"),
}


def paint_place(grid: Grid, place: Place, size: int) -> Surface:
    floor, half = place.palette.floor, round(size * Pen.REACH) // 2 - size // 2
    ground = canvas(grid.width * size, grid.height * size)
    ground.fill(floor)
    chequer, shade = lighter(floor, 0.035), darker(floor, 0.4)
    litter, walls = sprite(place.paint_litter, size), []
    varieties = random.Random(0).choices(range(len(RARITY)), RARITY, k=len(grid.walls))
    for tile, wall in enumerate(grid.walls):
        y, x = divmod(tile, grid.width)
        variety, corner = varieties[tile], (x * size, y * size)
        if wall:
            below = y + 1 < grid.height and grid.walls[tile + grid.width]
            image = sprite(place.wall, size, RIGHT, f"{'d' * below}{variety}")
            walls.append((image, (corner[0] - half, corner[1] - half)))
            continue
        if (x + y) % 2:
            ground.fill(chequer, (corner, (size, size)))
        if variety == 1:
            ground.blit(litter, (corner[0] - half, corner[1] - half))
        if y and grid.walls[tile - grid.width]:
            ground.fill(shade, (corner, (size, size // 7)))
    ground.blits(walls, False)
    return ground
