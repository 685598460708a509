"""A maze as its file gives it, which may leave the start or the goal to be chosen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai_maze.search.maze import WALL, Maze, Tiles
from ai_maze.search.solvers import VISIT, breadth_first
from ai_maze.storage.store import Unreadable

MOST_LISTED = 4  # places in a message
FRAMED = 0.75  # the share of a maze's rim that is wall, if it has a frame

Line = tuple[int, str]  # with its number


class Draft(NamedTuple):
    """`starts` and `goals` are the cells that the file marks. The maze's own ends mean nothing."""

    maze: Maze
    starts: Sequence[int] = ()
    goals: Sequence[int] = ()
    any_goal: bool = False  # the nearest will do

    @classmethod
    def whole(cls, maze: Maze) -> Draft:
        return cls(maze, [maze.start], [maze.goal])

    @property
    def unplaced(self) -> dict[str, str]:
        """The ends that someone must choose, each with the reason."""
        marked = {"start": self.starts, "goal": self.goals[:1] if self.any_goal else self.goals}
        return {end: self.doubt(end, cells) for end, cells in marked.items() if len(cells) != 1}

    def doubt(self, end: str, cells: Sequence[int]) -> str:
        places = " and ".join("{},{}".format(*self.maze.xy(cell)) for cell in cells[:MOST_LISTED])
        more = " and more" * (len(cells) > MOST_LISTED)
        return f"{len(cells):,} possible {end}s (at {places}{more})" if cells else f"no {end}"

    def finished(self, start: int | None = None, goal: int | None = None) -> Maze:
        """With those ends or, where one is not given, the file's."""
        given = {"start": start, "goal": goal}
        if missing := {end: why for end, why in self.unplaced.items() if given[end] is None}:
            flags = " and ".join(f"--{'from' if end == 'start' else 'to'} X,Y" for end in missing)
            raise Unreadable(f"marks {' and '.join(missing.values())}. Give {flags}")
        start = self.starts[0] if start is None else start
        return self.maze.between(start, self.nearest_goal(start) if goal is None else goal)

    def nearest_goal(self, start: int) -> int:
        goals = set(self.goals)
        steps = breadth_first(self.maze.between(start, -1)) if len(goals) > 1 else ()
        visits = (cell for what, cell, _ in steps if what == VISIT and cell in goals)
        return next(visits, self.goals[0])


def block_maze(tiles: Tiles) -> Maze:
    if (tiles == WALL).all():
        raise Unreadable("has no open tile")
    return Maze.of(tiles, thin=False)


def cells_where(found: NDArray[np.bool_]) -> list[int]:
    return [int(cell) for cell in np.flatnonzero(found)]


def rim_of(shape: tuple[int, ...]) -> NDArray[np.bool_]:
    edge = np.ones(shape, bool)
    edge[1:-1, 1:-1] = False
    return edge


def is_framed(walls: NDArray[np.bool_]) -> bool:
    return bool(walls[rim_of(walls.shape)].mean() >= FRAMED)


def openings(tiles: Tiles) -> list[int]:
    """The first tile of each gap in a maze's frame, if it has one."""
    gaps = rim_of(tiles.shape) & (tiles != WALL)
    firsts = gaps.copy()
    firsts[1:] &= ~gaps[:-1]
    firsts[:, 1:] &= ~gaps[:, :-1]
    return cells_where(firsts) if is_framed(tiles == WALL) else []


def check_size(columns: int, rows: int, most: int, unit: str) -> None:
    if min(columns, rows) < 1:
        raise Unreadable(f"gives its size as {columns}×{rows}, but a maze is at least 1×1")
    if max(columns, rows) > most:
        raise Unreadable(f"is {columns:,}×{rows:,} {unit}, past the limit of {most:,}×{most:,}")


def open_cell(maze: Maze, place: object, end: str) -> int:
    """The cell at [x, y], which is to be the start or the goal."""
    if not (isinstance(place, Sequence) and [type(along) for along in place] == [int, int]):
        raise Unreadable(f"needs [x, y] under {end!r}")
    x, y = place
    if not (0 <= x < maze.columns and 0 <= y < maze.rows):
        corner = f"{maze.columns - 1},{maze.rows - 1}"
        raise Unreadable(f"runs from 0,0 to {corner}, so the {end} at {x},{y} is outside it")
    if maze.cells[y, x] == WALL:
        raise Unreadable(f"has a wall at {x},{y}, so the {end} cannot be there")
    return int(y * maze.columns + x)
