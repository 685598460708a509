"""What can be chosen for a best-first search: its heuristic, its weight, and how ties go."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from ai_maze.search.maze import DIAGONAL, Maze

# Each guesses the cost of going so many columns across and so many rows down.
HEURISTICS: dict[str, Callable[[int, int], float]] = {
    "zero": lambda across, down: 0,
    "manhattan": lambda across, down: across + down,
    "euclidean": math.hypot,
    "octile": lambda across, down: (
        across + (DIAGONAL - 1) * down if across > down else down + (DIAGONAL - 1) * across
    ),
    "chebyshev": max,
}

# Each ranks a cell among those of equal priority, lowest first, by g, h and when it was reached.
TIES: dict[str, Callable[[float, float, int], float]] = {
    "newest": lambda g, h, when: -when,
    "oldest": lambda g, h, when: when,
    "lowest h": lambda g, h, when: h,
    "lowest g": lambda g, h, when: g,
}


class Tuning(NamedTuple):
    heuristic: str = ""  # empty for the one that suits the moves
    weight: float = 1
    ties: str = ""  # empty for the search's own habit

    def heuristic_for(self, maze: Maze) -> str:
        return self.heuristic or ("octile" if maze.diagonal else "manhattan")

    def estimator(self, maze: Maze) -> Callable[[int], float]:
        """Gives a cell's h, with the weight."""
        guess, (across, down) = HEURISTICS[self.heuristic_for(maze)], maze.gaps_to_goal
        weight, columns = self.weight, maze.columns
        return lambda cell: weight * guess(across[cell % columns], down[cell // columns])


USUAL = Tuning()
