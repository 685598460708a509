"""Three ways to carve a perfect maze. Each yields its steps, so that it can be watched.

They work on tiles, y × width + x. A step is (mark, cell, door): both tiles get that mark.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from itertools import chain, permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai_maze.search.maze import Maze, Tiles
from final_mazeT import Grid, open_loops

ROCK, CANDIDATE, TRAIL, CARVED = range(4)  # the first two are still solid

Cuts = Iterator[tuple[int, int, int]]


class UncarvedBlock:
    """The block that a maze is carved from."""

    def __init__(self, columns: int, rows: int) -> None:
        self.width, self.height = 2 * columns + 1, 2 * rows + 1
        self.first = self.width + 1
        self.ways = (-self.width, self.width, -1, 1)  # from a cell to its doors
        # Two spare rows make every look past an edge, even by a negative index, find a 0.
        is_cell = np.zeros((self.height + 2, self.width), np.uint8)
        is_cell[1 : self.height : 2, 1::2] = 1
        self.is_cell = is_cell.tobytes()

    def cells(self) -> list[int]:
        return [tile for tile, is_cell in enumerate(self.is_cell) if is_cell]

    def around(self, cell: int) -> list[int]:
        return [cell + 2 * way for way in self.ways if self.is_cell[cell + 2 * way]]


def door(cell: int, neighbour: int) -> int:
    return (cell + neighbour) // 2


def depth_first(rock: UncarvedBlock, rng: random.Random) -> Cuts:
    fresh, cell = bytearray(rock.is_cell), rock.first
    fresh[cell], stack = False, [0]  # the stack holds the way by which each cell was entered
    # Looking in one of these orders at random is much quicker than choosing among the fresh cells.
    orders = list(permutations(rock.ways))
    yield TRAIL, cell, cell
    for order in rng.choices(orders, k=2 * rock.is_cell.count(1) - 1):  # into each cell, and out
        for way in order:
            if fresh[ahead := cell + 2 * way]:
                fresh[cell := ahead] = False
                stack.append(way)
                yield TRAIL, cell, cell - way
                break
        else:
            way = stack.pop()
            yield CARVED, cell, cell - way
            cell -= 2 * way


def prim(rock: UncarvedBlock, rng: random.Random) -> Cuts:
    seen, candidates = {rock.first}, [rock.first]
    carved: set[int] = set()
    while candidates:
        pick = rng.randrange(len(candidates))
        candidates[pick], candidates[-1] = candidates[-1], candidates[pick]
        cell = candidates.pop()
        around = rock.around(cell)
        joins = rng.choice([other for other in around if other in carved] or [cell])
        carved.add(cell)
        yield CARVED, cell, door(cell, joins)
        for other in around:
            if other not in seen:
                seen.add(other)
                candidates.append(other)
                yield CANDIDATE, other, other


def wilson(rock: UncarvedBlock, rng: random.Random) -> Cuts:
    cells = rock.cells()
    middle = rock.height // 4 * (rock.width // 2) + rock.width // 4  # soonest found by a walk
    carved = {cells[middle]}
    yield CARVED, cells[middle], cells[middle]
    for cell in cells:
        walk: dict[int, int] = {}  # its cells in order, each with the door that led there
        way_in = cell
        while cell not in carved:
            if cell in walk:
                while next(reversed(walk)) != cell:  # the walk has made a loop: erase it
                    yield ROCK, *walk.popitem()
            else:
                walk[cell] = way_in
                yield TRAIL, cell, way_in
            onward = rng.choice(rock.around(cell))
            cell, way_in = onward, door(cell, onward)
        if walk:
            carved.update(walk)
            yield CARVED, cell, way_in
            yield from ((CARVED, *step) for step in reversed(walk.items()))


class Carver(NamedTuple):
    title: str
    carve: Callable[[UncarvedBlock, random.Random], Cuts]
    about: str


CARVERS = {
    "dfs": Carver(
        "Depth-first",
        depth_first,
        "Tunnels on at random and backs up at each dead end, which makes long, winding corridors.",
    ),
    "prim": Carver(
        "Prim",
        prim,
        "Adds a random cell from the edge of what is carved, which makes many short dead ends.",
    ),
    "wilson": Carver(
        "Wilson",
        wilson,
        "Walks at random, erasing its own loops, until it meets the maze; every possible maze is"
        " equally likely.",
    ),
}


class Carving:
    """A maze, and every step of making it. A share of its inner walls is opened at the end."""

    def __init__(self, carver: str, columns: int, rows: int, loops: float, seed: int) -> None:
        rock, rng = UncarvedBlock(columns, rows), random.Random(seed)
        self.shape = rock.height, rock.width
        cuts = chain.from_iterable(CARVERS[carver].carve(rock, rng))
        self.cuts: NDArray[np.int32] = np.fromiter(cuts, np.int32).reshape(-1, 3)
        perfect = solid(self.marks_at(len(self.cuts)))
        grid = Grid(rock.width, rock.height, perfect.tobytes())
        looped = open_loops(grid, rng, loops).array() if loops else perfect
        doors = np.flatnonzero(perfect != looped)
        opening = np.column_stack([np.full_like(doors, CARVED), doors, doors])
        self.cuts = np.concatenate([self.cuts, opening], dtype=np.int32)
        self.maze = Maze.of(looped, thin=True)

    def marks_at(self, step: int) -> Tiles:
        """Each tile's mark after that many steps."""
        latest = np.full(self.shape[0] * self.shape[1], -1, np.int32)
        for tiles in self.cuts[:step, 1:].T:
            np.maximum.at(latest, tiles, np.arange(len(tiles), dtype=np.int32))
        marks = np.where(latest < 0, ROCK, self.cuts[latest, 0])
        return marks.astype(np.uint8).reshape(self.shape)


def solid(marks: Tiles) -> Tiles:
    return (marks <= CANDIDATE).astype(np.uint8)
