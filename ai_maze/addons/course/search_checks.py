"""Judging one answer of a solver by its behaviour, whatever its order of neighbours and ties.

A judge returns what is wrong, or nothing. It is sound on any maze, so one can be shrunk under it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from itertools import pairwise

from ai_maze.search.maze import Maze
from ai_maze.simulation.pupils.solver import Solution

WEAKEST_HEURISTIC = 0.5  # of the Manhattan distance; the straight line and the longer side are more


class Truth:
    """The cheapest cost of every cell, for a search that sets out from either end."""

    def __init__(self, maze: Maze, backwards: bool = False) -> None:
        self.maze, self.backwards = maze, backwards
        self.origin, self.target = (maze.goal, maze.start) if backwards else (maze.start, maze.goal)
        self.g: dict[int, int] = {}
        self.came_from: dict[int, int] = {}
        heap = [(0, self.origin, self.origin)]
        while heap:
            g, cell, parent = heappop(heap)
            if cell not in self.g:
                self.g[cell], self.came_from[cell] = g, parent
                for near in self.around(cell):
                    heappush(heap, (g + maze.costs[cell if backwards else near], near, cell))

    def around(self, cell: int) -> list[int]:
        return [cell + move for move in self.maze.moves[cell]]

    @cached_property
    def path(self) -> list[int] | None:
        if self.target not in self.g:
            return None
        path = [self.target]
        while path[-1] != self.origin:
            path.append(self.came_from[path[-1]])
        return path[::-1]

    def order(self, expanded: Iterable[int]) -> list[int]:
        """First expansions only. A look at the target, as to see if it is walled in, is free."""
        return [cell for cell in dict.fromkeys(expanded) if cell != self.target and cell in self.g]

    def estimate(self, cell: int, weight: float = 1) -> float:
        return self.g[cell] + weight * self.maze.manhattan(cell, self.target)


@lru_cache(maxsize=1000)
def truth_of(maze: Maze) -> Truth:
    """Every pupil meets the same mazes."""
    return Truth(maze)


Judge = Callable[[Maze, Solution], str]
OrderJudge = Callable[[Truth, Sequence[int]], str]


def cost_of(maze: Maze, path: Sequence[int]) -> int:
    return sum(maze.costs[cell] for cell in path[1:])


def finds_route(maze: Maze, answer: Solution) -> str:
    if answer.path is None and truth_of(maze).path:
        return "It returned None, but there is a route."
    return ""


def stays_put(maze: Maze, answer: Solution) -> str:
    if answer.path != [maze.start]:
        returned = "None" if answer.path is None else f"{len(answer.path)} cells"
        return f"It returned {returned}, where the path is just [maze.start]."
    return ""


def is_cheapest(maze: Maze, answer: Solution) -> str:
    best = truth_of(maze).path
    if not (best and answer.path) or cost_of(maze, answer.path) == cost_of(maze, best):
        return finds_route(maze, answer)
    if maze.muddy:
        return (
            f"Its path adds up to {cost_of(maze, answer.path)}, the best to {cost_of(maze, best)}."
        )
    return f"Its path takes {len(answer.path) - 1} steps, and the shortest {len(best) - 1}."


def either_way(judge: OrderJudge) -> Judge:
    """A search may set out from the goal."""

    def judge_order(maze: Maze, answer: Solution) -> str:
        forwards = truth_of(maze)
        if not (forwards.path and answer.path):
            return finds_route(maze, answer)
        complaint = judge(forwards, answer.expanded)
        if complaint and list(answer.expanded[:1]) == [maze.goal]:
            return judge(Truth(maze, backwards=True), answer.expanded) and complaint
        return complaint

    return judge_order


@either_way
def nearest_first(truth: Truth, expanded: Sequence[int]) -> str:
    """Textbooks begin with "for each vertex", so a search may first list the cells in any order."""
    complaint = out_of_turn(truth, expanded)
    listing, search = expanded[: len(truth.g)], expanded[len(truth.g) :]
    if complaint and search and set(listing) == truth.g.keys():
        return out_of_turn(truth, search)
    return complaint


def out_of_turn(truth: Truth, expanded: Sequence[int]) -> str:
    order, xy = truth.order(expanded), truth.maze.xy
    for cell, later in pairwise(order):
        if truth.g[later] < truth.g[cell]:
            far, near = truth.g[cell], truth.g[later]
            return f"It expanded {xy(cell)}, {far} from the start, before {xy(later)}, only {near}."
    furthest = max(map(truth.g.__getitem__, order), default=0)
    seen = {*order, truth.target}
    for cell, g in truth.g.items():
        if g < furthest and cell not in seen:
            return f"It went on to {xy(order[-1])}, and left {xy(cell)}, which is nearer the start."
    return ""


@either_way
def deepest_first(truth: Truth, expanded: Sequence[int]) -> str:
    """It may back up only past cells whose finds have all been expanded. That holds whether cells
    are marked when they are found or when they are expanded."""
    xy, done = truth.maze.xy, set[int]()
    found, finds = {truth.origin, truth.target}, list[tuple[int, list[int]]]()
    for cell in truth.order(expanded):
        for earlier, own in reversed(finds):
            if cell in truth.around(earlier) or cell in truth.around(truth.target):
                break
            if waiting := [near for near in own if near not in done]:
                return f"It went back to {xy(cell)} while {xy(waiting[0])}, found later, waited."
        done.add(cell)
        finds.append((cell, [near for near in truth.around(cell) if near not in found]))
        found.update(truth.around(cell))
    return ""


@either_way
def is_guided(truth: Truth, expanded: Sequence[int]) -> str:
    best = truth.g[truth.target]
    for cell in truth.order(expanded):
        if truth.estimate(cell, WEAKEST_HEURISTIC) > best:
            return f"It expanded {truth.maze.xy(cell)}, which leads away from the goal."
    return ""


@either_way
def never_overestimates(truth: Truth, expanded: Sequence[int]) -> str:
    """With a true or a low estimate, A* expands every cell that looks better than the goal."""
    best, order = truth.g[truth.target], set(expanded)
    for cell in truth.g:
        if cell not in order and truth.estimate(cell) < best:
            hope = f"a path of {truth.estimate(cell):g}, and its own is at least {best}"
            return f"It never expanded {truth.maze.xy(cell)}, which might have led to {hope}."
    return ""
