"""A search recorded whole, so that it can be shown at any step."""

from __future__ import annotations

import struct
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, starmap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai_maze.addons.lab.roadmap import GOAL, START, Points, Roadmap, Sampling, link_costs
from ai_maze.addons.lab.solver_table import SOLVERS, Solver
from ai_maze.search import solvers
from ai_maze.search.maze import Maze
from ai_maze.search.solvers import REACH, REACH_BACK, VISIT, Search, Step
from ai_maze.search.tuning import HEURISTICS, USUAL
from ai_maze.simulation.pupils.solver import PupilSolver, Solution

NEVER = np.iinfo(np.int32).max
BATCH = 256  # operations between two looks at the clock
POLL_SECONDS = 0.05  # between two checks that a pupil's solver is still wanted
PACKED = struct.Struct("iid")  # an operation takes 16 bytes on tape, and over 100 as a tuple

# A thread's own time leaves out the drawing, but on Windows it moves in steps of 16 ms.
clock = time.perf_counter if sys.platform == "win32" else time.thread_time

Numbers = NDArray[np.int32]
Nodes = NDArray[np.integer]


class Tally(NamedTuple):
    visited: int
    operations: int  # on the frontier: nodes added, changed and taken out
    peak_frontier: int


@dataclass(frozen=True, eq=False)
class Run:
    """One finished search. Step n is its nth visit, with all that was reached from there.

    `kinds`, `nodes` and `costs` hold what it yielded, an operation to an entry. Nothing is kept for
    each step, so any step is as quick to show as any other.
    """

    solver: Solver
    maze: Maze
    roadmap: Roadmap | None
    kinds: Numbers
    nodes: Numbers
    costs: NDArray[np.float64]
    path: list[int] | None
    seconds: float
    fault: str = ""  # of a pupil's solver
    by_line: bool = False  # each operation is a step of its own

    @cached_property
    def visits(self) -> NDArray[np.intp]:
        """Their places among the operations."""
        return np.flatnonzero(self.kinds == VISIT)

    @cached_property
    def beginnings(self) -> NDArray[np.intp]:
        """The operation with which each step begins."""
        return np.arange(self.visits[0], len(self.kinds)) if self.by_line else self.visits

    @cached_property
    def steps(self) -> int:
        return len(self.beginnings)

    def operations_by(self, step: int) -> int:
        return int(self.beginnings[step]) if step < self.steps else len(self.kinds)

    def visits_by(self, step: int) -> int:
        if not self.by_line:
            return min(step, self.steps)
        return int(self.visits.searchsorted(self.operations_by(step)))

    def current(self, step: int) -> int:
        """The node that was visited last."""
        return int(self.nodes[self.visits[self.visits_by(step) - 1]])

    def per_node(self, value: int) -> Numbers:
        count = len(self.roadmap.points) if self.roadmap else self.maze.cells.size
        return np.full(count, value, np.int32)

    def first_steps(self, operations: NDArray[np.intp]) -> Numbers:
        """For each node, the step that holds the first of those operations on it."""
        steps, when = self.per_node(NEVER), self.beginnings.searchsorted(operations, "right")
        np.minimum.at(steps, self.nodes[operations], when.astype(np.int32))
        return steps

    @cached_property
    def visited_at(self) -> Numbers:
        return self.first_steps(self.visits)

    @cached_property
    def reached_at(self) -> Numbers:
        return self.first_steps(np.arange(len(self.kinds)))

    @cached_property
    def from_goal(self) -> Numbers:
        """1 for the nodes that belong to the half of a two-way search that began at the goal."""
        sides = self.per_node(0)
        sides[self.nodes[self.kinds == REACH_BACK]] = 1
        return sides

    @cached_property
    def peaks(self) -> NDArray[np.intp]:
        """The most nodes that the frontier has held by each step."""
        joined, left = (
            np.bincount(steps[steps < NEVER], minlength=self.steps + 1)
            for steps in (self.reached_at, self.visited_at)
        )
        return np.maximum.accumulate((joined - left).cumsum())

    def tally(self, step: int = NEVER) -> Tally:
        step = min(step, self.steps)
        return Tally(self.visits_by(step), self.operations_by(step), int(self.peaks[step]))

    def prepare(self) -> None:
        """Make the tables that showing it needs, which is best done off the drawing thread."""
        _ = self.peaks, self.from_goal, self._reaches

    def frontier(self, step: int) -> Numbers:
        """The nodes that are waiting, in no useful order."""
        waiting = (self.reached_at <= step) & (self.visited_at > step)
        return np.flatnonzero(waiting).astype(np.int32)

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
        if not self.visits.size:
            return nodes.astype(np.int32)
        return np.where(visit > 0, self.nodes[self.visits[visit - 1]], nodes)

    def estimates(self, nodes: Nodes) -> NDArray[np.float64]:
        """h: to the end that each node's search is heading for, as the crow flies on a roadmap."""
        maze = self.maze
        ends = maze.centres(np.where(self.from_goal[nodes], maze.start, maze.goal))
        gaps: Points = np.abs(self.places(nodes) - ends) / maze.pitch
        tuning = self.solver.tuning or USUAL
        guess = HEURISTICS["euclidean" if self.roadmap else tuning.heuristic_for(maze)]
        return np.array([tuning.weight * guess(*gap) for gap in gaps.tolist()], float)

    def scores(self, nodes: Nodes, step: int) -> dict[str, NDArray[np.float64]]:
        """The g, h and f of nodes that have been reached."""
        g, h = self.costs[self.last_reach(nodes, step)].astype(float), self.estimates(nodes)
        return {"g": g, "h": h, "f": g + h}

    def places(self, nodes: Nodes) -> Points:
        return self.roadmap.points[nodes] if self.roadmap else self.maze.centres(nodes)

    def place(self, node: int) -> tuple[float, float]:
        x, y = self.roadmap.points[node] - 0.5 if self.roadmap else self.maze.spot_of(node)
        return x + 0.5, y + 0.5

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
        return self.maze.cost_of(self.path) if self.path else None


def record(
    solver: Solver,
    maze: Maze,
    sampling: Sampling | None = None,
    check: Callable[[], object] = lambda: None,
) -> Run:
    """Run a search to its end. `check` is called now and then, and may raise to abandon it."""
    maze.prepare()
    if solver.file:
        return record_pupil(solver, maze, ask_pupil(PupilSolver(solver.file), maze, check))
    began = clock()
    if solver.search:
        roadmap, search = None, solver.search(maze, *filter(None, [solver.tuning]))
    else:
        roadmap = Roadmap(maze, sampling or Sampling.suited_to(maze))
        search = solvers.dijkstra(START, GOAL, roadmap.links)
    return taped(solver, maze, roadmap, search, began, check)


def taped(
    solver: Solver,
    maze: Maze,
    roadmap: Roadmap | None,
    search: Search,
    began: float,
    check: Callable[[], object] = lambda: None,
) -> Run:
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
    kinds, nodes = np.frombuffer(tape, np.int32).reshape(-1, 4).T[:2]
    return Run(solver, maze, roadmap, kinds, nodes, np.frombuffer(tape)[1::2], path, seconds)


def ask_pupil(pupil: PupilSolver, maze: Maze, check: Callable[[], object]) -> Solution:
    with ThreadPoolExecutor(1) as waiter, closing(pupil):
        answer = waiter.submit(pupil.solve, maze)
        while wait([answer], POLL_SECONDS).not_done:
            check()
        return answer.result()


def record_pupil(solver: Solver, maze: Maze, solution: Solution) -> Run:
    """Its frontier is taken to be the cells that it has been told of and has not expanded."""

    def retold() -> Search:
        known = {maze.start: 0.0}
        yield REACH, maze.start, 0
        for cell in solution.expanded:
            if cell not in known:
                yield REACH, cell, known.setdefault(cell, 0)
            yield VISIT, cell, known[cell]
            for move in maze.moves[cell]:
                if (neighbour := cell + move) not in known:
                    known[neighbour] = known[cell] + maze.cost(cell, neighbour)
                    yield REACH, neighbour, known[neighbour]
        return solution.path

    run = taped(solver, maze, None, retold(), clock())
    return replace(run, seconds=solution.seconds, fault=str(solution.fault or ""))


class Race(NamedTuple):
    """Some solvers' runs on one maze, with the best that any path can do there."""

    runs: list[Run]
    fewest_moves: float | None  # None where there is no path
    lowest_cost: float | None
    cheapest_path: list[int] | None


def race(
    entrants: Sequence[Solver],
    maze: Maze,
    sampling: Sampling | None = None,
    check: Callable[[], object] = lambda: None,
    by_line: bool = False,
) -> Race:
    runs = [replace(record(solver, maze, sampling, check), by_line=by_line) for solver in entrants]

    def judge(*able: str) -> Run:
        judges = [SOLVERS[name] for name in able]  # as they are untuned, and so never wrong
        entered = next((run for run in runs if run.solver in judges), None)
        return entered or record(judges[0], maze, sampling, check)

    if maze.weighted:
        shortest, cheapest = judge("bi-bfs", "bfs"), judge("astar", "dijkstra")
    else:
        shortest = cheapest = judge("bi-bfs", "bfs", "astar", "dijkstra")
    for run in runs:
        run.prepare()
    return Race(runs, shortest.length, cheapest.cost, cheapest.path)
