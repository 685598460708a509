"""Reading a frame of Survival with OpenCV. Nothing here is ever handed a world.

It knows what a player learns from one game: the colours, the size of the arena, and where the
meters are. Everything else it finds in the pixels.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from ai_maze.addons.bots.senses import Foe, Percept
from ai_maze.ui.drawing import Hud
from ai_maze.ui.theme import ACCENT, GOLD, GOOD, HUD_HEIGHT, PINK, STATE_TINTS, WHITE, Colour, Point
from final_mazeT import ARENA, DOWN, LEFT, RIGHT, SURVIVAL, UP, Direction, Grid

COLUMNS, ROWS = ARENA
SHRINK = 2  # it looks at every second pixel each way
SHADE = 8  # how far each channel may be from a colour that it looks for
WALL = SURVIVAL.palette.wall
TINTS = {state: STATE_TINTS[state] for state in ("wander", "patrol", "chase", "stunned")}
COLOURS = (WALL, GOLD, PINK, *TINTS.values(), ACCENT)  # the last has the top bit, and blurs finely
# For blue, green and red: the colours, as bits, that each of a channel's 256 values may belong to.
BITS = [
    np.packbits(abs(np.arange(256)[:, None] - channel) <= SHADE, axis=1, bitorder="little")
    for channel in np.array(COLOURS).T[::-1]
]
METERS = [Hud("", SURVIVAL.palette).meter(index).midright for index in range(2)]

# Sizes and distances, in tiles
WALL_HALF = 0.215  # from a wall's middle to its glowing rim
PLAYER_CORE = 0.65  # narrower than its ring, in the moment after a stun
SCRAP = 0.12  # less across than this is only an edge of something
SMALLEST_FOE = 0.4
ONE_BODY = 0.55  # pieces that are nearer than this are one enemy, cut up by what lies over it
CLEAR_ITEM = 0.34  # a pick-up in full view is at least this large; a spark never is
OFF_TILE = 0.2  # a pick-up lies in the middle of its tile
STILL = 0.06  # what has moved no further than this has not moved
FURTHEST_MOVE = 2  # between two looks
RING = 0.645  # the radius of the white ring round an enemy that attacks
RING_SPOKES = np.exp(2j * np.pi * np.arange(16) / 16)


class Blob(NamedTuple):
    """A patch of one colour: its middle and size, in tiles."""

    x: float
    y: float
    width: float
    height: float

    def gap(self, other: Blob | Foe) -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def joined(self, other: Blob) -> Blob:
        left = min(blob.x - blob.width / 2 for blob in (self, other))
        right = max(blob.x + blob.width / 2 for blob in (self, other))
        top = min(blob.y - blob.height / 2 for blob in (self, other))
        bottom = max(blob.y + blob.height / 2 for blob in (self, other))
        return Blob((left + right) / 2, (top + bottom) / 2, right - left, bottom - top)

    def cut(self) -> list[Blob]:
        """Enemies that touch in a row make one long blob."""
        across, down = max(1, round(self.width)), max(1, round(self.height))
        if min(across, down) > 1 or across == down:
            return [self]
        width, height = self.width / across, self.height / down
        left, top = self.x - (self.width - width) / 2, self.y - (self.height - height) / 2
        places = [(left + i * width, top + j * height) for i in range(across) for j in range(down)]
        return [Blob(x, y, width, height) for x, y in places]


def classify(image: MatLike) -> MatLike:
    """One pass for all the colours: a pixel's bit n is set if it has colour n."""
    blue, green, red = (cv2.LUT(*pair) for pair in zip(cv2.split(image), BITS, strict=False))
    return cv2.bitwise_and(cv2.bitwise_and(blue, green), red)


class Glance:
    """One frame (BGRA), lined up with the arena by its outer wall, as a hit shakes the picture."""

    def __init__(self, frame: MatLike) -> None:
        self.frame, field = frame, frame[HUD_HEIGHT:]
        size = field.shape[1] // SHRINK, field.shape[0] // SHRINK
        self.colours = classify(cv2.resize(field, size, interpolation=cv2.INTER_NEAREST))
        self.walls = self.matching(WALL)
        left, top, width, height = cv2.boundingRect(self.walls)
        self.tile = width / (COLUMNS - 1 + 2 * WALL_HALF)  # in pixels of the shrunken field
        self.left = left + (width - (COLUMNS - 1) * self.tile) / 2
        self.top = top + (height - (ROWS - 1) * self.tile) / 2

    def matching(self, colour: Colour) -> MatLike:
        return np.bitwise_and(self.colours, 1 << COLOURS.index(colour))

    def in_tiles(self, x: float, y: float) -> Point:
        return (x - self.left) / self.tile, (y - self.top) / self.tile

    def grid(self) -> Grid:
        rows = (self.top + self.tile * np.arange(ROWS)).astype(int)
        columns = (self.left + self.tile * np.arange(COLUMNS)).astype(int)
        walls = self.walls[np.ix_(rows, columns)] > 0
        walls[[0, -1], :] = walls[:, [0, -1]] = True
        return Grid(COLUMNS, ROWS, walls.tobytes())

    def player(self) -> Point:
        """Its sparks and its ring have its colour too, but nowhere as much of it in one place."""
        window = round(PLAYER_CORE * self.tile) | 1
        x, y = cv2.minMaxLoc(cv2.blur(self.matching(ACCENT), (window, window)))[3]
        return self.in_tiles(x + 0.5, y + 0.5)

    def blobs(self, colour: Colour) -> list[Blob]:
        mask = self.matching(colour)
        outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        return [
            Blob(
                *self.in_tiles(x + width / 2, y + height / 2), width / self.tile, height / self.tile
            )
            for x, y, width, height in map(cv2.boundingRect, outlines)
            if min(width, height) >= SCRAP * self.tile
        ]

    def bodies(self, colour: Colour) -> list[Blob]:
        pieces = [piece for blob in self.blobs(colour) for piece in blob.cut()]
        bodies: list[Blob] = []
        for piece in sorted(pieces, key=lambda blob: -blob.width * blob.height):
            whole = next((i for i, body in enumerate(bodies) if body.gap(piece) < ONE_BODY), None)
            if whole is None:
                bodies.append(piece)
            else:
                bodies[whole] = bodies[whole].joined(piece)
        return [body for body in bodies if max(body.width, body.height) >= SMALLEST_FOE]

    def ringed(self, body: Blob) -> bool:
        """Whether most spokes from its middle cross white at about the ring's distance."""
        middle = complex(self.left + body.x * self.tile, self.top + body.y * self.tile)
        radii = RING * self.tile * SHRINK + np.arange(-5, 6)
        points = middle * SHRINK + np.outer(RING_SPOKES, radii)
        rows = (points.imag.astype(int) + HUD_HEIGHT).clip(0, len(self.frame) - 1)
        pixels = self.frame[rows, points.real.astype(int), :3]
        return bool((pixels.min(axis=2) > WHITE[0] - 4 * SHADE).any(axis=1).mean() > 0.6)

    def meters_full(self) -> list[bool]:
        return [tuple(self.frame[y, x - 1, 2::-1]) == GOOD for x, y in METERS]


class Eye:
    """Turns frame after frame into percepts. It remembers the last one, to tell what has moved."""

    def __init__(self) -> None:
        self.grid: Grid | None = None
        self.foes: list[Foe] = []
        self.specks: dict[Colour, list[Blob]] = {GOLD: [], PINK: []}
        self.player: Point = (0, 0)

    def look(self, frame: MatLike) -> Percept:
        glance = Glance(frame)
        self.grid = grid = self.grid or glance.grid()  # before any spark can lie over a wall
        self.player = glance.player()
        self.foes = [
            Foe(
                *(body.x, body.y, heading(body, self.foes)),
                stunned=state == "stunned",
                attacking=state == "chase" and glance.ringed(body),
            )
            for state, tint in TINTS.items()
            for body in glance.bodies(tint)
        ]
        coins, hearts = (
            [tile_at(grid, b[:2]) for b in self.items(glance, c)] for c in (GOLD, PINK)
        )
        tile = tile_at(grid, self.player)
        return Percept(grid, tile, self.foes, coins, hearts, *glance.meters_full())

    def items(self, glance: Glance, colour: Colour) -> list[Blob]:
        """Sparks have the colour of the pick-up that they came from, but are small and fly.

        So a small speck counts only where a pick-up was last time: that one is partly covered.
        """
        before = self.specks[colour]
        self.specks[colour] = [
            blob
            for blob in glance.blobs(colour)
            if math.hypot(blob.x - round(blob.x), blob.y - round(blob.y)) < OFF_TILE
            and (min(blob[2:]) >= CLEAR_ITEM or any(blob.gap(item) < OFF_TILE for item in before))
        ]
        return self.specks[colour]


def tile_at(grid: Grid, point: Point) -> int:
    x, y = point
    return grid.tile(min(max(round(x), 1), COLUMNS - 2), min(max(round(y), 1), ROWS - 2))


def heading(body: Blob, before: Sequence[Foe]) -> Direction | None:
    """The way that an enemy has gone from the nearest one in the last frame."""
    was = min(before, key=body.gap, default=None)
    if was is None or not STILL < body.gap(was) < FURTHEST_MOVE:
        return None
    dx, dy = body.x - was.x, body.y - was.y
    if abs(dx) > abs(dy):
        return RIGHT if dx > 0 else LEFT
    return DOWN if dy > 0 else UP
