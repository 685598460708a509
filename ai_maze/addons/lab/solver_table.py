"""The solvers that the lab offers, by name."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ai_maze.search import solvers
from ai_maze.search.solvers import Search
from ai_maze.search.tuning import USUAL, Tuning
from ai_maze.storage.errors import UserError
from ai_maze.storage.files import explained


class Solver(NamedTuple):
    name: str
    title: str
    search: Callable[..., Search] | None  # None for the one on a roadmap, and for a pupil's
    ranks_by: str  # which of g, h and f it goes by, where that is known
    about: str
    tuning: Tuning | None = None  # of a best-first search
    file: Path | None = None  # a pupil's

    @property
    def guesses(self) -> bool:
        return self.ranks_by in ("h", "f")

    def tuned(self, tuning: Tuning) -> Solver:
        """With as much of that as it can use."""
        usable = tuning if self.guesses else Tuning(ties=tuning.ties)
        return self._replace(tuning=usable) if self.tuning else self


# fmt: off
SOLVERS = {solver.name: solver for solver in (
    Solver("bfs", "Breadth-first", solvers.breadth_first, "g",
           "Spreads out ring by ring, so it always finds the fewest moves, but it is blind to"
           " mud."),
    Solver("dfs", "Depth-first", solvers.depth_first, "g",
           "Follows one way to its end before it backs up; it finds a path if there is one, but"
           " often a long one."),
    Solver("bi-bfs", "Two-way BFS", solvers.two_way_breadth_first, "g",
           "Spreads out from both ends until the rings meet, and always finds the fewest moves."),
    Solver("bi-dfs", "Two-way DFS", solvers.two_way_depth_first, "g",
           "Dives in from both ends until the trails touch; it finds a path if there is one, but"
           " often a long one."),
    Solver("greedy", "Greedy", solvers.greedy_best_first, "h",
           "Takes the cell that looks nearest to the goal (lowest h); it finds a path if there is"
           " one, but not always the shortest.", USUAL),
    Solver("astar", "A*", solvers.a_star, "f",
           "Takes the cell with the lowest f = g + h, the cost so far plus a guess at the rest; the"
           " path is cheapest if h never overestimates.", USUAL),
    Solver("dijkstra", "Dijkstra", solvers.grid_dijkstra, "g",
           "Takes the cell that is cheapest to get to (lowest g), with no idea where the goal is,"
           " and always finds the cheapest path.", USUAL),
    Solver("random-sample", "Random sample", None, "g",
           "Links scattered points that can see each other and runs Dijkstra on them; with too few"
           " points it misses a path that exists."),
)}
# fmt: on


def solver_named(name_or_file: str) -> Solver:
    if name_or_file.lower() in SOLVERS:
        return SOLVERS[name_or_file.lower()]
    file = Path(name_or_file)
    with explained("read", file):
        if not file.is_file():
            names = ", ".join(SOLVERS)
            raise UserError(f"{name_or_file!r} is neither a file nor a solver: {names}.")
    about = "A solver of your own. Each call of neighbours() shows as one visit."
    return Solver(name_or_file, file.name, None, "", about, file=file)
