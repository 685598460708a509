"""The lab's A*, with four- and eight-way moves, beside `pathfinding` on a maze and a city."""

from __future__ import annotations

import math
import random
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ai_maze.addon import Report
from ai_maze.addons.lab import formats
from ai_maze.addons.lab.runs import record
from ai_maze.search.carvers import Carving
from ai_maze.search.maze import WALL, Maze
from benchmarks import SHARED_DATA
from benchmarks.lab import A_STAR
from benchmarks.peers import Figures, cpu_seconds, ratios, tabled

CITY = SHARED_DATA / "mazes" / "Berlin_0_256.map"
QUERIES, ROUNDS = 6, 3  # between random open tiles of each map


class Peer:
    """It is not timed building its grid, nor clearing it between queries."""

    def __init__(self, maze: Maze) -> None:
        from pathfinding.core.diagonal_movement import DiagonalMovement as Moves
        from pathfinding.core.grid import Grid
        from pathfinding.finder.a_star import AStarFinder

        moves = Moves.only_when_no_obstacle if maze.diagonal else Moves.never
        self.grid = Grid(matrix=(maze.tiles != WALL).astype(int).tolist())
        self.finder = AStarFinder(diagonal_movement=moves)

    def seconds_for(self, query: Maze, cost: float | None) -> float:
        self.grid.cleanup()
        self.grid.dirty = False
        ends = [self.grid.node(*query.xy(cell)) for cell in (query.start, query.goal)]
        found: list[Any] = []
        seconds = cpu_seconds(lambda: found.extend(self.finder.find_path(*ends, self.grid)[0]))
        assert math.isclose(found[-1].g if found else 0, cost or 0, abs_tol=0.001)
        return seconds


def against_pathfinding(maze: Maze) -> Figures:
    """Ours records every step as it goes, as it does in the lab."""
    maze.prepare()
    peer, rng, floor = Peer(maze), random.Random(1), np.flatnonzero(maze.tiles != WALL).tolist()
    queries = [maze.between(rng.choice(floor), rng.choice(floor)) for _ in range(QUERIES)]
    costs = [record(A_STAR, query).cost for query in queries]
    rounds: dict[str, list[float]] = {"ours": [], "pathfinding": []}
    for _ in range(ROUNDS):
        rounds["ours"].append(sum(cpu_seconds(partial(record, A_STAR, q)) for q in queries))
        rounds["pathfinding"].append(sum(map(peer.seconds_for, queries, costs)))
    return ratios(rounds, QUERIES)


def run() -> Report:
    mazes = {"carved 201": Carving("dfs", 100, 100, 0.1, seed=1).maze.in_blocks()}
    if CITY.exists():
        mazes[CITY.stem] = formats.load(CITY)
    return tabled(
        {
            f"{name}, {moves} ways": against_pathfinding(replace(maze, diagonal=moves == 8))
            for name, maze in mazes.items()
            for moves in (4, 8)
        }
    )
