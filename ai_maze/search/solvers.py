"""The searches. Each yields its steps and returns its path, or None where there is none.

A step is (what, node, g), where g is the cost of the best way to that node so far. A node is
reached when it joins the frontier or gets a new g there, and visited when it leaves it.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterable
from heapq import heappop, heappush
from itertools import count
from math import inf

from ai_maze.search.heap import MinHeap
from ai_maze.search.maze import Maze
from ai_maze.search.tuning import TIES, USUAL, Tuning
from final_mazeT import UNREACHABLE, retrace

VISIT, REACH, REACH_BACK = range(3)  # REACH_BACK is for a search that sets out from the goal

Step = tuple[int, int, float]
Search = Generator[Step, None, list[int] | None]


def breadth_first(maze: Maze) -> Search:
    came_from = {maze.start: maze.start}
    queue = deque([(maze.start, 0)])
    yield REACH, maze.start, 0
    while queue:
        cell, g = queue.popleft()
        yield VISIT, cell, g
        if cell == maze.goal:
            return retrace(came_from, cell)
        for move in maze.moves[cell]:
            if (neighbour := cell + move) not in came_from:
                came_from[neighbour] = cell
                queue.append((neighbour, g + 1))
                yield REACH, neighbour, g + 1
    return None


def depth_first(maze: Maze) -> Search:
    came_from = {maze.start: maze.start}
    stack = {maze.start: 0}  # a dict keeps its order, and lets a cell move to the top
    yield REACH, maze.start, 0
    while stack:
        cell, g = stack.popitem()
        yield VISIT, cell, g
        if cell == maze.goal:
            return retrace(came_from, cell)
        for move in reversed(maze.moves[cell]):
            if (neighbour := cell + move) not in came_from or neighbour in stack:
                came_from[neighbour] = cell
                stack.pop(neighbour, None)
                stack[neighbour] = g + 1
                yield REACH, neighbour, g + 1
    return None


class Side:
    """One half of a search from both ends."""

    def __init__(self, origin: int, reach: int) -> None:
        self.reach, self.came_from, self.frontier = reach, {origin: origin}, {origin: 0}

    def joined(self, cell: int, other: Side, neighbour: int) -> list[int]:
        """The whole path, where this side's cell lies next to one of the other side's."""
        path = retrace(self.came_from, cell) + retrace(other.came_from, neighbour)[::-1]
        return path if self.reach == REACH else path[::-1]


def two_way_breadth_first(maze: Maze) -> Search:
    """The sides take turns by whole rings, so their first meeting is on a shortest path."""
    if maze.start == maze.goal:
        return (yield from breadth_first(maze))
    side, other = Side(maze.start, REACH), Side(maze.goal, REACH_BACK)
    yield from ((REACH, maze.start, 0), (REACH_BACK, maze.goal, 0))
    while side.frontier:
        ring, side.frontier = side.frontier, {}
        for cell, g in ring.items():
            yield VISIT, cell, g
            for move in maze.moves[cell]:
                if (neighbour := cell + move) in other.came_from:
                    return side.joined(cell, other, neighbour)
                if neighbour not in side.came_from:
                    side.came_from[neighbour], side.frontier[neighbour] = cell, g + 1
                    yield side.reach, neighbour, g + 1
        side, other = other, side
    return None


def two_way_depth_first(maze: Maze) -> Search:
    if maze.start == maze.goal:
        return (yield from depth_first(maze))
    side, other = Side(maze.start, REACH), Side(maze.goal, REACH_BACK)
    yield from ((REACH, maze.start, 0), (REACH_BACK, maze.goal, 0))
    while side.frontier:
        cell, g = side.frontier.popitem()
        yield VISIT, cell, g
        for move in maze.moves[cell]:
            if (neighbour := cell + move) in other.came_from:
                return side.joined(cell, other, neighbour)
            if neighbour not in side.came_from or neighbour in side.frontier:
                side.frontier.pop(neighbour, None)
                side.came_from[neighbour], side.frontier[neighbour] = cell, g + 1
                yield side.reach, neighbour, g + 1
        side, other = other, side
    return None


def greedy_best_first(maze: Maze, tuning: Tuning = USUAL) -> Search:
    estimate, tie, clock = tuning.estimator(maze), TIES[tuning.ties or "lowest g"], count()
    came_from = {maze.start: maze.start}
    heap = [(0.0, 0.0, maze.start, 0)]  # h, its rank among equals, cell, g
    yield REACH, maze.start, 0
    while heap:
        _, _, cell, g = heappop(heap)
        yield VISIT, cell, g
        if cell == maze.goal:
            return retrace(came_from, cell)
        for move in maze.moves[cell]:
            if (neighbour := cell + move) not in came_from:
                came_from[neighbour], h = cell, estimate(neighbour)
                heappush(heap, (h, tie(g + 1, h, next(clock)), neighbour, g + 1))
                yield REACH, neighbour, g + 1
    return None


def a_star(maze: Maze, tuning: Tuning = USUAL) -> Search:
    plain = not maze.diagonal and tuning.heuristic_for(maze) == "manhattan" and tuning.weight == 1
    if plain and tuning.ties in ("", "newest"):
        return a_star_by_stacks(maze)
    return a_star_by_heap(maze, tuning)


def a_star_by_heap(maze: Maze, tuning: Tuning) -> Search:
    """No cell is visited twice, even where h overestimates and a cheaper way turns up later."""
    estimate, tie, clock = tuning.estimator(maze), TIES[tuning.ties or "newest"], count()
    strides, costs, goal = maze.strides, maze.costs, maze.goal
    came_from, best = {maze.start: maze.start}, [inf] * len(strides)
    best[maze.start] = 0
    heap = [(0.0, 0.0, maze.start, 0.0)]  # f, its rank among equals, cell, g
    yield REACH, maze.start, 0
    while heap:
        _, _, cell, g = heappop(heap)
        if g > best[cell]:  # a cheaper way here was found after this entry was made
            continue
        best[cell] = -inf
        yield VISIT, cell, g
        if cell == goal:
            return retrace(came_from, cell)
        for move, length in strides[cell]:
            neighbour = cell + move
            cost = g + length * costs[neighbour]
            if cost < best[neighbour]:
                came_from[neighbour], best[neighbour], h = cell, cost, estimate(neighbour)
                heappush(heap, (cost + h, tie(cost, h, next(clock)), neighbour, cost))
                yield REACH, neighbour, cost
    return None


def a_star_by_stacks(maze: Maze) -> Search:
    """Where f = g + h is a whole number that never falls, the heap can be one stack for each f."""
    moves, costs, columns, goal = maze.moves, maze.costs, maze.columns, maze.goal
    across, down = maze.gaps_to_goal  # h is the sum of the two
    came_from, best = [maze.start] * len(moves), [UNREACHABLE] * len(moves)
    best[maze.start] = 0
    stacks = defaultdict(list, {maze.manhattan(maze.start, goal): [(maze.start, 0)]})
    yield REACH, maze.start, 0
    while stacks:
        lowest = stacks[f := min(stacks)]
        while lowest:
            cell, g = lowest.pop()
            if g > best[cell]:  # a cheaper way here was found after this entry was made
                continue
            yield VISIT, cell, g
            if cell == goal:
                return retrace(came_from, cell)
            for move in moves[cell]:
                neighbour = cell + move
                cost = g + costs[neighbour]
                if cost < best[neighbour]:
                    came_from[neighbour], best[neighbour] = cell, cost
                    h = across[neighbour % columns] + down[neighbour // columns]
                    stacks[cost + h].append((neighbour, cost))
                    yield REACH, neighbour, cost
        del stacks[f]
    return None


def dijkstra(start: int, goal: int, links: Callable[[int], Iterable[tuple[int, float]]]) -> Search:
    """On any graph: `links` gives a node's neighbours, each with the cost of going there."""
    came_from, best = {start: start}, {start: 0.0}
    heap: MinHeap[int] = MinHeap()
    heap.push(start, 0)
    yield REACH, start, 0
    while heap:
        node, g = heap.pop()
        yield VISIT, node, g
        if node == goal:
            return retrace(came_from, node)
        for neighbour, cost in links(node):
            if g + cost < best.get(neighbour, inf):
                came_from[neighbour], best[neighbour] = node, g + cost
                if neighbour in heap:
                    heap.decrease_key(neighbour, g + cost)
                else:
                    heap.push(neighbour, g + cost)
                yield REACH, neighbour, g + cost
    return None


def grid_dijkstra(maze: Maze, tuning: Tuning = USUAL) -> Search:
    def links(cell: int) -> list[tuple[int, float]]:
        return [(cell + move, far * maze.costs[cell + move]) for move, far in maze.strides[cell]]

    if tuning.ties:
        return a_star_by_heap(maze, Tuning("zero", ties=tuning.ties))
    return dijkstra(maze.start, maze.goal, links)
