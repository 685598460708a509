"""Marking a solver: the checks of each task, and telling a pupil which mistake they made."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from ai_maze.addons.course import search_checks as judges
from ai_maze.addons.course.marks import Example, Line, Marks
from ai_maze.addons.course.sample_mazes import (
    Family,
    arrived,
    cut_off,
    mazes_of,
    muddy,
    plain,
    shrink,
    winding,
)
from ai_maze.addons.course.search_checks import Judge, truth_of
from ai_maze.search import solvers
from ai_maze.search.maze import MUD, Maze
from ai_maze.simulation.pupils.faults import JUMPED, STOPPED, TOO_SLOW
from ai_maze.simulation.pupils.solver import PupilSolver, Solution

SECONDS, EXPANSIONS = 0.5, 4000  # for one maze; a right answer needs a small part of each
SMALL_MAZE = 20  # cells
SHRINKING_SECONDS = 1.0  # of the pupil's time
RESTART_SECONDS = 0.1  # what a process that had to be stopped counts as, at least


class Check(NamedTuple):
    title: str
    marks: int
    family: Family
    judge: Judge
    mistake: str = ""  # its name and its cure, said before the judge's own words
    about_order: bool = False


ROUTE = Check("Finds a route", 2, plain, judges.finds_route)
NO_ROUTE = Check(
    "No route", 1, cut_off, lambda *_: "", "It mishandles a maze with no route: return None."
)
ARRIVED = Check(
    "Start equal to goal", 1, arrived, judges.stays_put, "It mishandles a start equal to the goal."
)
SHORTEST = Check("The shortest path", 3, plain, judges.is_cheapest, "Its path is not the shortest.")
CHEAPEST = Check(
    "The cheapest path",
    3,
    muddy,
    judges.is_cheapest,
    "Its path is not the cheapest. When it finds a better way to a cell, does it take it?",
)
IGNORES_COSTS = "It ignores costs: add maze.cost(cell, next) for each step, not 1."
OVERESTIMATES = (
    "Its heuristic overestimates: it must never be more than what is really left, so use the"
    " Manhattan distance as it is."
)
DEPTH_FIRST = Check(
    "Depth-first order",
    6,
    plain,
    judges.deepest_first,
    "It is not depth-first: always go on from the newest cell, as a stack does.",
    about_order=True,
)
BREADTH_FIRST = Check(
    "Breadth-first order",
    3,
    plain,
    judges.nearest_first,
    "It is not breadth-first: always go on from the oldest cell, as a queue does.",
    about_order=True,
)
CHEAPEST_FIRST = Check(
    "Cheapest first",
    3,
    muddy,
    judges.nearest_first,
    "It is not in Dijkstra's order: always go on from the cell that is cheapest to reach.",
    about_order=True,
)
ADMISSIBLE = Check("A safe estimate", 1, winding, judges.never_overestimates, OVERESTIMATES, True)
GUIDED = Check(
    "Heads for the goal",
    2,
    plain,
    judges.is_guided,
    "It has no heuristic, or a very weak one: order the cells by g + h, where h is the Manhattan"
    " distance to the goal.",
    about_order=True,
)


class Task(NamedTuple):
    checks: tuple[Check, ...]
    right: Callable[[Maze], solvers.Search]


SOLVER_TASKS = {
    "dfs": Task((ROUTE, DEPTH_FIRST, NO_ROUTE, ARRIVED), solvers.depth_first),
    "bfs": Task((ROUTE, SHORTEST, BREADTH_FIRST, NO_ROUTE, ARRIVED), solvers.breadth_first),
    "dijkstra": Task((ROUTE, CHEAPEST, CHEAPEST_FIRST, NO_ROUTE, ARRIVED), solvers.grid_dijkstra),
    "astar": Task((ROUTE, CHEAPEST, ADMISSIBLE, GUIDED, NO_ROUTE, ARRIVED), solvers.a_star),
}


class Failure(NamedTuple):
    maze: Maze
    answer: Solution
    complaint: str

    @property
    def kind(self) -> str:
        return self.answer.fault.kind if self.answer.fault else ""


class Marker:
    def __init__(self, solver: PupilSolver, task: Task) -> None:
        self.solver, self.task = solver, task
        self.spent = 0.0  # the pupil's seconds
        self.most_cells = math.inf  # of the mazes that it is tried on

    def run(self, maze: Maze) -> Solution:
        answer = self.solver.solve(maze, EXPANSIONS, SECONDS)
        stopped = answer.fault and answer.fault.kind in (TOO_SLOW, STOPPED)
        self.spent += answer.seconds + RESTART_SECONDS * bool(stopped)
        return answer

    def failure(self, check: Check, maze: Maze) -> Failure | None:
        answer = self.run(maze)
        complaint = str(answer.fault or check.judge(maze, answer))
        return Failure(maze, answer, complaint) if complaint else None

    def first_failure(self, check: Check) -> Failure | None:
        mazes = (maze for maze in mazes_of(check.family) if maze.tiles.size <= self.most_cells)
        return next(filter(None, (self.failure(check, maze) for maze in mazes)), None)

    def smallest(self, check: Check, failure: Failure) -> Failure:
        found, until = {failure.maze: failure}, self.spent + SHRINKING_SECONDS

        def fails(maze: Maze) -> bool:
            other = self.failure(check, maze) if self.spent < until else None
            if other and other.kind == failure.kind:
                found[maze] = other
            return maze in found

        return found[shrink(failure.maze, check.family, fails)]

    def mark(self) -> Marks:
        lines, example, told = list[Line](), None, set[str]()
        for check, failure in self.findings():
            if failure and failure.answer.loaded and not example:
                failure = self.smallest(check, failure)
                example = self.example(check, failure)
            mistake = self.mistake(check, failure) if failure else ""
            news = not mistake or mistake not in told
            remark = f"{mistake} {failure.complaint}".strip() if failure and news else ""
            told.add(mistake)
            lines.append(Line(check.title, 0 if failure else check.marks, check.marks, remark))
        untried = self.task.checks[len(lines) :]
        lines += [Line(check.title, 0, check.marks) for check in untried]
        return Marks(lines, example)

    def findings(self) -> Iterator[tuple[Check, Failure | None]]:
        """Without a route there is nothing more to mark, and more remarks would only mislead.

        But one that is too slow only on large mazes earns the other marks on small ones.
        """
        for check in self.task.checks:
            failure = self.first_failure(check)
            yield check, failure
            if failure and check is ROUTE:
                if failure.kind != TOO_SLOW or failure.maze.tiles.size <= SMALL_MAZE:
                    return
                self.most_cells = SMALL_MAZE

    def mistake(self, check: Check, failure: Failure) -> str:
        mistake = check.mistake
        if failure.kind == JUMPED:
            mistake = "It jumps over walls: step only to cells that maze.neighbours() gives."
        elif failure.kind == TOO_SLOW:
            mistake = f"It never ends. {mistake * (check in (NO_ROUTE, ARRIVED))}".strip()
        elif failure.kind and check not in (NO_ROUTE, ARRIVED):
            mistake = ""
        elif check.family is muddy and self.ignores_costs():
            mistake = IGNORES_COSTS
        elif check is CHEAPEST and ADMISSIBLE in self.task.checks:
            mistake = OVERESTIMATES if self.first_failure(ADMISSIBLE) else mistake
        return mistake

    def ignores_costs(self) -> bool:
        """Whether mud never changes what it does."""
        for maze in mazes_of(muddy):
            dry = Maze(maze.tiles * (maze.tiles != MUD), False, maze.start, maze.goal)
            if self.run(maze)[:2] != self.run(dry)[:2]:
                return False
        return True

    def example(self, check: Check, failure: Failure) -> Example:
        maze, answer, _ = failure
        order = [cell for what, cell, _ in self.task.right(maze) if what == solvers.VISIT]
        about_order = check.about_order and not failure.kind
        right = truth_of(maze).path or ()
        return Example(maze, answer.claimed, answer.expanded, right, order, about_order)


def mark_solver(file: Path, task: str) -> Marks:
    with closing(PupilSolver(file)) as solver:
        return Marker(solver, SOLVER_TASKS[task]).mark()
