"""Someone inside a maze: where they stand and face, what they know of it, and whom they follow."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from ai_maze.addons.lab.runs import Run
from ai_maze.search.maze import WAYS, Maze
from final_mazeT import lerp

UNKNOWN, SEEN, WAITING, TRODDEN = range(4)  # what is known of a tile
FACINGS = ((1, 0), (0, 1), (-1, 0), (0, -1))  # a quarter turn to the right each
MOVE_SECONDS, TURN_SECONDS = 0.3, 0.24

Pose = tuple[float, float, float]  # x and y in tiles, and quarter turns from east


class Walker:
    """It goes from cell to cell, as a search does, and its pose glides after it."""

    def __init__(self, maze: Maze) -> None:
        self.maze, self.cell, self.turns = maze, maze.start, 0
        self.known = np.full(maze.tiles.shape, UNKNOWN, np.uint8)
        self.moves = self.visited = 0
        self.turns = next((n for n in range(4) if self.beyond(n) is not None), 0)
        self.before, self.seconds, self.seconds_left = self.rest_pose, 1.0, 0.0
        self.tread(self.cell)

    @property
    def rest_pose(self) -> Pose:
        x, y = self.maze.spot_of(self.cell)
        return x + 0.5, y + 0.5, self.turns

    @property
    def pose(self) -> Pose:
        share = 1 - max(0, self.seconds_left) / self.seconds
        x, y, turns = (lerp(a, b, share) for a, b in zip(self.before, self.rest_pose, strict=True))
        return x, y, turns

    @property
    def busy(self) -> bool:
        return self.seconds_left > 0

    def beyond(self, turns: int) -> int | None:
        """The cell that one move that way leads to."""
        (dx, dy), (x, y) = FACINGS[turns % 4], self.maze.xy(self.cell)
        around = (self.cell + move for move in self.maze.moves[self.cell])
        return next((cell for cell in around if self.maze.xy(cell) == (x + dx, y + dy)), None)

    def begin(self, seconds: float) -> None:
        """Time that was left over from the last glide counts towards this one."""
        self.before, self.seconds = self.rest_pose, seconds
        self.seconds_left = seconds + min(0, self.seconds_left)

    def turn(self, quarters: int) -> None:
        self.begin(TURN_SECONDS * math.sqrt(abs(quarters)))
        self.turns += quarters

    def step(self, backwards: bool = False) -> bool:
        """Whether there was room to."""
        cell = self.beyond(self.turns + 2 * backwards)
        if cell is not None:
            self.begin(MOVE_SECONDS)
            self.link(self.cell, cell, TRODDEN)
            self.cell, self.moves = cell, self.moves + 1
            self.tread(cell)
        return cell is not None

    def head_for(self, neighbour: int) -> None:
        """Turn to it or, if already facing it, step into it."""
        quarters = next(n for n in (0, 1, -1, 2) if self.beyond(self.turns + n) == neighbour)
        if quarters:
            self.turn(quarters)
        else:
            self.step()

    def tread(self, cell: int) -> None:
        """Learn just what a search learns from a visit: the walls here, and the neighbours."""
        x, y = self.maze.spot_of(cell)
        self.visited += int(self.known[y, x] != TRODDEN)
        for dx, dy in WAYS if self.maze.thin else FACINGS:
            self.learn(x + dx, y + dy, SEEN)
        self.learn(x, y, TRODDEN)
        for move in self.maze.moves[cell]:
            self.learn(*self.maze.spot_of(cell + move), WAITING)

    def link(self, cell: int, neighbour: int, knowledge: int) -> None:
        """With thin walls, a door lies between two cells."""
        if self.maze.thin:
            (x, y), (far_x, far_y) = self.maze.spot_of(cell), self.maze.spot_of(neighbour)
            self.learn((x + far_x) // 2, (y + far_y) // 2, knowledge)

    def learn(self, x: int, y: int, knowledge: int) -> None:
        if 0 <= y < len(self.known) and 0 <= x < len(self.known[y]):
            self.known[y, x] = max(knowledge, self.known[y, x])


def search_on_foot(run: Run) -> Iterator[int]:
    """Every cell on the way from each visit to the next. A search jumps, but feet go back."""

    def way_to(cell: int) -> list[int]:
        way = [cell]
        while (parent := parents[way[-1]]) != way[-1]:
            way.append(parent)
        return way[::-1]

    visits = run.nodes[run.visits]
    parents = dict(zip(visits.tolist(), run.parents(visits, run.steps).tolist(), strict=True))
    here = [run.maze.start]
    for cell in visits[1:].tolist():
        there = way_to(cell)
        shared = sum(a == b for a, b in zip(here, there, strict=False))
        yield from reversed(here[shared - 1 : -1])
        yield from there[shared:]
        here = there
