"""The game's A* and shared distance field, beside other pathfinders on the same queries."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence

import numpy as np

from ai_maze.addon import Report
from ai_maze.storage.errors import UserError
from benchmarks.peers import Figures, against_peers, tabled
from final_mazeT import Grid, a_star, carve_maze, descend, distance_field, open_loops

Length = Callable[[int, int], int]  # of a shortest path between two tiles
Work = Callable[[], object]

MAZES = {"61x41": (61, 41, 200), "201x201": (201, 201, 20)}  # width, height, queries
CHASERS = 200


def ours(grid: Grid) -> Length:
    return lambda start, goal: len(a_star(grid, start, goal) or ()) - 1


def with_pathfinding(grid: Grid) -> Length:
    from pathfinding.core.grid import Grid as Nodes
    from pathfinding.finder.a_star import AStarFinder

    nodes, finder = Nodes(matrix=(1 - grid.array()).tolist()), AStarFinder()

    def length(start: int, goal: int) -> int:
        ends = nodes.node(*grid.xy(start)), nodes.node(*grid.xy(goal))
        return len(finder.find_path(*ends, nodes)[0]) - 1

    return length


def with_networkx(grid: Grid) -> Length:
    import networkx

    graph = networkx.Graph((tile, n) for tile in grid.floor for n in grid.neighbours[tile])
    return lambda start, goal: len(networkx.astar_path(graph, start, goal, grid.manhattan)) - 1


def with_pyastar2d(grid: Grid) -> Length:
    import pyastar2d

    weights = np.where(grid.array(), np.inf, 1).astype(np.float32)
    return lambda a, b: len(pyastar2d.astar_path(weights, grid.xy(a)[::-1], grid.xy(b)[::-1])) - 1


FINDERS = {
    "ours": ours,
    "pathfinding": with_pathfinding,
    "networkx": with_networkx,
    "pyastar2d": with_pyastar2d,
}


def answering(grid: Grid, length: Length, queries: Sequence[tuple[int, int]]) -> Work:
    """The work to time, which leaves out set-up, once some answers have been checked."""
    for start, goal in queries[:10]:
        assert length(start, goal) == distance_field(grid, goal)[start]
    return lambda: [length(start, goal) for start, goal in queries]


def maze(width: int, height: int, rng: random.Random) -> Grid:
    return open_loops(carve_maze(width, height, rng), rng)


def compare_queries(width: int, height: int, count: int, rng: random.Random) -> Figures:
    grid = maze(width, height, rng)
    queries = [(rng.choice(grid.floor), rng.choice(grid.floor)) for _ in range(count)]
    works = {name: answering(grid, make(grid), queries) for name, make in FINDERS.items()}
    return against_peers(works, count)


def compare_chasers(rng: random.Random) -> Figures:
    grid = maze(61, 41, rng)
    player, *chasers = rng.sample(grid.floor, 1 + CHASERS)

    def steer() -> object:
        distances = distance_field(grid, player)
        return [descend(grid, distances, chaser, 1) for chaser in chasers]

    each = answering(grid, with_pyastar2d(grid), [(chaser, player) for chaser in chasers])
    return against_peers({"ours": steer, "pyastar2d": each})


def run() -> Report:
    rng = random.Random(2)
    try:
        cases = {f"A* on {name}": compare_queries(*size, rng) for name, size in MAZES.items()}
    except ImportError as error:
        raise UserError(f"This benchmark needs a peer: pip install {error.name}") from error
    return tabled(cases | {f"{CHASERS} chasers on 61x41": compare_chasers(rng)})
