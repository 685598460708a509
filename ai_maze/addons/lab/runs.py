"""The table of solvers, and a search recorded whole so that it can be shown at any step."""

from __future__ import annotations

import struct
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, starmap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai_maze.addons.lab.roadmap import GOAL, START, Points, Roadmap, Sampling, link_costs
from ai_maze.search import solvers
from ai_maze.search.maze import Maze
from ai_maze.search.solvers import REACH_BACK, VISIT, Search, Step

NEVER = np.iinfo(np.int32).max
BATCH = 256  # operations between two looks at the clock
PACKED = struct.Struct("iif")  # an operation takes 12 bytes on tape, and over 100 as a tuple

# A thread's own time leaves out the drawing, but on Windows it moves in steps of 16 ms.
clock = time.perf_counter if sys.platform == "win32" else time.thread_time

Numbers = NDArray[np.int32]
Nodes = NDArray[np.integer]


class Solver(NamedTuple):
    name: str
    title: str
    search: Callable[[Maze], Search] | None  # None for the one that needs a roadmap
    ranks_by: str  # which of g, h and f it goes by
    about: str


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
           " one, but not always the shortest."),
    Solver("astar", "A*", solvers.a_star, "f",
           "Takes the cell with the lowest f = g + h, the cost so far plus a guess at the rest, and"
           " always finds the cheapest path."),
    Solver("dijkstra", "Dijkstra", solvers.grid_dijkstra, "g",
           "Takes the cell that is cheapest to get to (lowest g), with no idea where the goal is,"
           " and always finds the cheapest path."),
    Solver("random-sample", "Random sample", None, "g",
           "Links scattered points that can see each other and runs Dijkstra on them; with too few"
           " points it misses a path that exists."),
)}
# fmt: on


class Tally(NamedTuple):
    visited: int
    operations: int  # on the frontier: nodes added, changed and taken out
    peak_frontier: int


@dataclass(frozen=True, eq=False)
class Run:
    """One finished search. Step n is its nth visit, with all that was reached from there.

    `kinds`, `nodes` and `costs` hold what it yielded, an operation to an entry.
    """

    solver: Solver
    maze: Maze
    roadmap: Roadmap | None
    kinds: Numbers
    nodes: Numbers
    costs: NDArray[np.float32]
    path: list[int] | None
    seconds: float

    @cached_property
    def visits(self) -> NDArray[np.intp]:
        """Where each step begins among the operations."""
        return np.flatnonzero(self.kinds == VISIT)

    @property
    def steps(self) -> int:
        return len(self.visits)

    def operations_by(self, step: int) -> int:
        return int(self.visits[step]) if step < self.steps else len(self.kinds)

    def per_node(self, value: int) -> Numbers:
        count = len(self.roadmap.points) if self.roadmap else self.maze.cells.size
        return np.full(count, value, np.int32)

    @cached_property
    def visited_at(self) -> Numbers:
        steps = self.per_node(NEVER)
        steps[self.nodes[self.visits]] = np.arange(1, self.steps + 1)
        return steps

    @cached_property
    def reached_at(self) -> Numbers:
        steps = self.per_node(NEVER)
        np.minimum.at(steps, self.nodes, np.cumsum(self.kinds == VISIT, dtype=np.int32))
        return steps

    @cached_property
    def from_goal(self) -> Numbers:
        """1 for the nodes that belong to the half of a two-way search that began at the goal."""
        sides = self.per_node(0)
        sides[self.nodes[self.kinds == REACH_BACK]] = 1
        return sides

    @cached_property
    def peaks(self) -> NDArray[np.intp]:
        """The most nodes that the frontier has held by each step."""
        joined = np.bincount(self.reached_at[self.reached_at < NEVER], minlength=self.steps + 1)
        return np.maximum.accumulate(joined.cumsum() - np.arange(self.steps + 1))

    def tally(self, step: int = NEVER) -> Tally:
        step = min(step, self.steps)
        return Tally(step, self.operations_by(step), int(self.peaks[step]))

    @cached_property
    def _reaches(self) -> NDArray[np.int64]:
        """Each reach as one number, node × operations + its place in time, sorted for look-up."""
        reaches = np.flatnonzero(self.kinds != VISIT)
        return np.sort(self.nodes[reaches].astype(np.int64) * len(self.kinds) + reaches)

    def last_reach(self, nodes: Nodes, step: int) -> NDArray[np.int64]:
        """The operation that gave each of some reached nodes the g that it has at that step."""
        firsts = nodes.astype(np.int64) * len(self.kinds)
        latest = self._reaches[self._reaches.searchsorted(firsts + self.operations_by(step)) - 1]
        return latest - firsts

    def parents(self, nodes: Nodes, step: int) -> Numbers:
        """Where each was reached from. Where a search sets out is its own parent."""
        visit = self.visits.searchsorted(self.last_reach(nodes, step))
        return np.where(visit > 0, self.nodes[self.visits[visit - 1]], nodes)

    def estimates(self, nodes: Nodes) -> NDArray[np.float64]:
        """h: to the end that each node's search is heading for, as the crow flies on a roadmap."""
        maze = self.maze
        ends = maze.centres(np.where(self.from_goal[nodes], maze.start, maze.goal))
        gaps: Points = (self.places(nodes) - ends) / maze.pitch
        return np.asarray(np.linalg.norm(gaps, 2 if self.roadmap else 1, axis=1))

    def scores(self, nodes: Nodes, step: int) -> dict[str, NDArray[np.float64]]:
        """The g, h and f of nodes that have been reached."""
        g, h = self.costs[self.last_reach(nodes, step)].astype(float), self.estimates(nodes)
        return {"g": g, "h": h, "f": g + h}

    def places(self, nodes: Nodes) -> Points:
        return self.roadmap.points[nodes] if self.roadmap else self.maze.centres(nodes)

    @cached_property
    def route(self) -> Points:
        return self.places(np.array(self.path or [], int))

    @cached_property
    def length(self) -> float | None:
        """In moves or, for a roadmap, the distance along its straight lines."""
        if self.path and self.roadmap:
            distance = np.hypot(*np.diff(self.route, axis=0).T).sum() / self.maze.pitch
            return round(float(distance), 2)
        return len(self.path) - 1 if self.path else None

    @cached_property
    def cost(self) -> float | None:
        if self.path and self.roadmap:
            return round(float(link_costs(self.maze, self.route[:-1], self.route[1:]).sum()), 2)
        return sum(self.maze.costs[cell] for cell in self.path[1:]) if self.path else None


def record(
    solver: Solver,
    maze: Maze,
    sampling: Sampling | None = None,
    check: Callable[[], object] = lambda: None,
) -> Run:
    """Run a search to its end. `check` is called now and then, and may raise to abandon it."""
    maze.prepare()
    began = clock()
    if solver.search:
        roadmap, search = None, solver.search(maze)
    else:
        roadmap = Roadmap(maze, sampling or Sampling.suited_to(maze))
        search = solvers.dijkstra(START, GOAL, roadmap.links)
    path = None

    def keep_path() -> Iterator[Step]:
        nonlocal path
        path = yield from search

    steps, tape, seconds = keep_path(), bytearray(), 0.0
    while batch := list(islice(steps, BATCH)):
        seconds += clock() - began
        tape += b"".join(starmap(PACKED.pack, batch))
        check()
        began = clock()
    kinds, nodes, costs = np.frombuffer(tape, np.int32).reshape(-1, 3).T
    return Run(solver, maze, roadmap, kinds, nodes, costs.view(np.float32), path, seconds)


class Race(NamedTuple):
    """Some solvers' runs on one maze, with the best that any path can do there."""

    runs: list[Run]
    fewest_moves: float | None  # None where there is no path
    lowest_cost: float | None


def race(
    names: list[str], maze: Maze, sampling: Sampling, check: Callable[[], object] = lambda: None
) -> Race:
    runs = {name: record(SOLVERS[name], maze, sampling, check) for name in names}

    def judge(*able: str) -> Run:
        entered = next((runs[name] for name in able if name in runs), None)
        return entered or record(SOLVERS[able[0]], maze, sampling, check)

    if maze.muddy:
        shortest, cheapest = judge("bi-bfs", "bfs"), judge("astar", "dijkstra")
    else:
        shortest = cheapest = judge("bi-bfs", "bfs", "astar", "dijkstra")
    for run in runs.values():
        run.tally()  # worked out now, off the drawing thread
    return Race(list(runs.values()), shortest.length, cheapest.cost)
