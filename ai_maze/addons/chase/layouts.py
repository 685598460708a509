"""A new symmetrical board for every game, as rows of marks."""

from __future__ import annotations

import itertools
import random

from final_mazeT import WALL

DOT, PELLET, START, DOOR, PEN = ".", "o", "P", "=", "-"

SIZE = 31
MIDDLE = SIZE // 2
LANES = (1, 4, 7, 10, 13, 17, 20, 23, 26, 29)  # the rows and columns that corridors run along
CELLS = len(LANES) - 1  # squares of wall between the lanes, each way
LARGEST_BLOCK = 3  # cells, in one half of the board
PEN_CELLS = ((3, 4), (4, 4))
PEN_REACH = 3  # tiles either side of the middle
PELLET_ROWS = (4, 26)
TUNNEL_ROWS = ((7, 10, 13), (17, 20))  # one from each
START_ROWS = (23, 26, 20, 29)  # the first that crosses the middle

Cell = tuple[int, int]


def draw_layout(rng: random.Random) -> tuple[str, ...]:
    """Draw the left half, with the middle column, and mirror it."""
    half = [[WALL] * (MIDDLE + 1) for _ in range(SIZE)]
    for x, y in itertools.product(range(1, MIDDLE + 1), range(1, SIZE - 1)):
        if x in LANES or y in LANES:
            half[y][x] = DOT
    for (left, top), (right, bottom) in [PEN_CELLS, *joins(rng)]:
        for y in range(LANES[top] + 1, LANES[bottom + 1]):
            for x in range(LANES[left] + 1, min(LANES[right + 1], MIDDLE + 1)):
                half[y][x] = WALL
    half[MIDDLE][MIDDLE - PEN_REACH :] = PEN * (PEN_REACH + 1)
    half[MIDDLE - 1][MIDDLE] = DOOR
    for y in PELLET_ROWS:
        half[y][1] = PELLET
    for rows in TUNNEL_ROWS:
        half[rng.choice(rows)][0] = DOT
    half[next(y for y in START_ROWS if half[y][MIDDLE] == DOT)][MIDDLE] = START
    return tuple("".join(row + row[-2::-1]) for row in half)


def joins(rng: random.Random) -> list[tuple[Cell, Cell]]:
    """Pairs of cells to join into one block of wall, by closing the corridor between them.

    No block is large enough to wrap round a corridor, so every corridor stays part of a loop:
    there is no dead end, and a ghost that may not reverse can still reach every tile.
    """
    cells = itertools.product(range(CELLS // 2 + 1), range(CELLS))
    blocks = {cell: [cell] for cell in cells if cell not in PEN_CELLS}
    pairs = [
        ((x, y), other) for x, y in blocks for other in ((x + 1, y), (x, y + 1)) if other in blocks
    ]
    rng.shuffle(pairs)
    joined = []
    for first, second in pairs:
        block = blocks[first] + blocks[second]
        if len(block) <= LARGEST_BLOCK:
            blocks |= dict.fromkeys(block, block)
            joined.append((first, second))
    return joined
