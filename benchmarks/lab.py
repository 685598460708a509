"""The Search Lab: its frames, its A* and its carving against peers, and how they all scale."""

from __future__ import annotations

import random
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.util import find_spec

import numpy as np

from ai_maze.addon import Report
from ai_maze.addons.lab import formats
from ai_maze.addons.lab.lab_scene import LabScene
from ai_maze.addons.lab.runs import record
from ai_maze.addons.lab.solver_table import SOLVERS
from ai_maze.search.carvers import Carving
from ai_maze.search.maze import WALL, Maze
from benchmarks import SHARED_DATA
from benchmarks.measure import FRAME, frame_ms, guest_visit, quietest

MAPS = ("maze512-1-0", "8room_000", "Berlin_0_256")
QUERIES = 8  # between random open tiles of each map
FRAMES = 300
RACE = ["astar", "bfs", "bi-bfs", "dijkstra"]
SIDES = (125, 250, 500)  # in cells: each has four times as many as the last

Figures = dict[str, float]


def cpu_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def maps() -> dict[str, Maze]:
    """A carved maze, and the Moving AI maps if they are at hand."""
    paths = (SHARED_DATA / "mazes" / f"{name}.map" for name in MAPS)
    carved = Carving("dfs", 255, 255, 0.1, seed=1).maze.in_blocks()
    return {"carved 511": carved} | {p.stem: formats.load(p) for p in paths if p.exists()}


def frames(maze: Maze, solvers: list[str]) -> list[float]:
    """Whole frames, while the animation plays from its first step to its last."""
    with guest_visit() as visit:
        lab = LabScene(visit, maze, "map")
        lab.study.solvers = solvers
        visit.game.push(lab)
        while not lab.board.race:
            visit.game.frame(FRAME)
            time.sleep(FRAME)
        times = []
        for frame in range(FRAMES):
            lab.playback.seek(lab.playback.steps * (frame + 1) / FRAMES)
            times.append(frame_ms(visit.game))
    return times


def against_pathfinding(maze: Maze) -> Figures:
    """Neither is timed building its grid, nor `pathfinding` clearing it between queries."""
    from pathfinding.core.grid import Grid
    from pathfinding.finder.a_star import AStarFinder

    grid = Grid(matrix=(maze.tiles != WALL).astype(int).tolist())
    rng, floor = random.Random(1), np.flatnonzero(maze.tiles != WALL).tolist()
    ours = theirs = 0.0
    for _ in range(QUERIES):
        query = replace(maze, start=rng.choice(floor), goal=rng.choice(floor))
        query.prepare()
        ours += cpu_seconds(partial(record, SOLVERS["astar"], query))
        grid.cleanup()
        grid.dirty = False
        ends = (grid.node(*maze.xy(cell)) for cell in (query.start, query.goal))
        theirs += cpu_seconds(partial(AStarFinder().find_path, *ends, grid))
    ours, theirs = 1000 * ours / QUERIES, 1000 * theirs / QUERIES
    return {"lab_ms": ours, "pathfinding_ms": theirs, "times_as_fast": theirs / ours}


def against_mazelib() -> Figures:
    """1001×1001 tiles. The peer is slow, so it runs once, and only where it is installed."""
    ours = min(cpu_seconds(partial(Carving, "dfs", 500, 500, 0, seed)) for seed in range(3))
    if not find_spec("mazelib"):
        return {"lab_s": ours}
    from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator

    theirs = cpu_seconds(BacktrackingGenerator(500, 500).generate)
    return {"lab_s": ours, "mazelib_s": theirs, "times_as_fast": theirs / ours}


def growth(side: int) -> Figures:
    """For each cell: carving a maze, and a recorded search that has to visit all of it."""
    carve = partial(Carving, "dfs", side, side, 0.1, 1)
    carved = carve().maze
    x, y = carved.spot_of(carved.goal)
    maze = carved.painted([(x - 1, y), (x, y - 1)], WALL)

    def search() -> None:
        record(SOLVERS["astar"], replace(maze)).tally()

    figures = {}
    for name, work in (("carve", carve), ("search", search)):
        figures[f"{name}_us"] = 1e6 * min(cpu_seconds(work) for _ in range(2)) / side**2
        tracemalloc.start()
        work()
        figures[f"{name}_bytes"] = tracemalloc.get_traced_memory()[1] / side**2
        tracemalloc.stop()
    return figures


def run() -> Report:
    mazes = maps()
    large = {name: maze for name, maze in mazes.items() if maze.columns > 500}
    shows = {f"frames, {name}": partial(frames, maze, ["astar"]) for name, maze in large.items()}
    shows["frames, a race of four"] = partial(frames, mazes["carved 511"], RACE)
    figures = {
        **quietest(shows)[1],
        **{f"A*, {name}": against_pathfinding(maze) for name, maze in mazes.items()},
        **{f"a cell, {side}×{side}": growth(side) for side in SIDES},
        "carving 1001×1001": against_mazelib(),
    }
    lines = (
        f"{what}: " + ", ".join(f"{name} {value:.2f}" for name, value in row.items())
        for what, row in figures.items()
    )
    return Report(figures, "\n".join(lines))
