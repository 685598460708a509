"""The Search Lab: its frames, stepping back, and how it scales."""

from __future__ import annotations

import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from importlib.util import find_spec

from ai_maze.addon import Report, Visit
from ai_maze.addons.lab.lab_scene import LabScene
from ai_maze.addons.lab.puzzles import FIRST_MAZE
from ai_maze.addons.lab.race_scene import RaceScene
from ai_maze.addons.lab.runs import record
from ai_maze.addons.lab.solver_table import SOLVERS
from ai_maze.addons.lab.study import Study
from ai_maze.addons.lab.walk.scene import WalkScene
from ai_maze.addons.lab.workbench import Workbench
from ai_maze.search.carvers import Carving
from ai_maze.search.maze import WALL, Maze
from benchmarks.measure import FRAME, frame_ms, guest_visit, median_rounds
from benchmarks.peers import Figures, cpu_seconds, tabled

FRAMES = 300
A_STAR = SOLVERS["astar"]
RACE = [SOLVERS[name] for name in ("astar", "bfs", "bi-bfs", "dijkstra")]
SIDES = (125, 250, 500)  # in cells: each has four times as many as the last


def explaining(visit: Visit, study: Study) -> Workbench:
    return LabScene(visit, study, A_STAR)


def racing(visit: Visit, study: Study) -> Workbench:
    return RaceScene(visit, study, RACE)


@contextmanager
def searched(screen: Callable[[Visit, Study], Workbench], maze: Maze) -> Iterator[Workbench]:
    with guest_visit() as visit:
        visit.game.push(lab := screen(visit, Study(maze, "map")))
        while not lab.board.race:
            visit.game.frame(FRAME)
            time.sleep(FRAME)
        yield lab


def playing(screen: Callable[[Visit, Study], Workbench], maze: Maze) -> list[float]:
    """Whole frames, while the animation plays from its first step to its last."""
    times = []
    with searched(screen, maze) as lab:
        for frame in range(FRAMES):
            lab.playback.seek(lab.playback.steps * (frame + 1) / FRAMES)
            times.append(frame_ms(lab.shell))
    return times


def stepping_back(maze: Maze) -> list[float]:
    """A step a frame, from the end of the search."""
    times = []
    with searched(explaining, maze) as lab:
        lab.playback.seek(lab.playback.steps)
        lab.shell.frame(FRAME)
        for _ in range(FRAMES):
            lab.playback.nudge(-1)
            times.append(frame_ms(lab.shell))
    return times


def walking(maze: Maze) -> list[float]:
    """Behind A*, so that every frame casts a new picture."""
    with guest_visit() as visit:
        visit.game.push(walk := WalkScene(visit.game, Study(maze, "map"), A_STAR))
        while not walk.race:
            visit.game.frame(FRAME)
            time.sleep(FRAME)
        walk.follow("search")
        return [frame_ms(visit.game) for _ in range(FRAMES)]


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
        record(A_STAR, replace(maze)).tally()

    figures = {}
    for name, work in (("carve", carve), ("search", search)):
        figures[f"{name}_us"] = 1e6 * min(cpu_seconds(work) for _ in range(2)) / side**2
        tracemalloc.start()
        work()
        figures[f"{name}_bytes"] = tracemalloc.get_traced_memory()[1] / side**2
        tracemalloc.stop()
    return figures


def run() -> Report:
    large = Carving("dfs", 255, 255, 0.1, seed=1).maze.in_blocks()
    shows = {
        "a race of four, carved 511": partial(playing, racing, large),
        "a race of four, the first maze": partial(playing, racing, FIRST_MAZE),
        "explaining, the first maze": partial(playing, explaining, FIRST_MAZE),
        "explaining, carved 511": partial(playing, explaining, large),
        "stepping back, carved 511": partial(stepping_back, large),
        "first person, carved 511": partial(walking, large),
    }
    sizes = {f"a cell, {side}×{side}": growth(side) for side in SIDES}
    return tabled(median_rounds(shows)[1] | sizes | {"carving 1001×1001": against_mazelib()})
