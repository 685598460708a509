"""A history of 100,000 results: how long it takes to load, and whether saving it stalls play."""

from __future__ import annotations

import json
import random
import statistics
import sys
import tempfile
import threading
import time
import timeit
from collections.abc import Callable
from pathlib import Path

import pygame

import final_mazeT
from ai_maze.addon import Report
from ai_maze.catalog import CATALOG
from ai_maze.launcher.patch import visiting
from ai_maze.storage.folders import Folders
from ai_maze.storage.names import GUEST
from final_mazeT import MAZE, STORE, TICK_RATE, Director, Game, PlayScene, Result, Stats

RESULTS = 100_000
SAVES = 5


def write_history(path: Path) -> None:
    rng = random.Random(1)
    history = [
        Result(
            mode=rng.choice(("maze", "night", "survival")),
            level=rng.randint(1, 9),
            time_s=round(rng.uniform(5, 90), 2),
            wrong=rng.randrange(20),
            efficiency=round(rng.random(), 4),
            score=rng.randrange(5000),
            played=f"2026-03-{1 + number % 28:02}T10:{number % 60:02}:00+00:00",
            skill=50,
            difficulty=1.0,
        )._asdict()
        for number in range(RESULTS)
    ]
    path.parent.mkdir(parents=True)
    path.write_bytes(final_mazeT.encode_document({"version": 1, "history": history}))


def best_seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, "import gc; gc.enable()", repeat=3, number=1))


def frame_gaps(game: Game, done: Callable[[], bool]) -> list[float]:
    """Milliseconds from one frame to the next, paced as in play, which is what a player sees."""
    clock, gaps, last = pygame.time.Clock(), [], time.perf_counter()
    while not done():
        clock.tick(TICK_RATE)
        game.frame(1 / TICK_RATE)
        gaps.append(1000 * (time.perf_counter() - last))
        last = time.perf_counter()
    return gaps


def frames_for(game: Game, seconds: float) -> list[float]:
    end = time.perf_counter() + seconds
    return frame_gaps(game, lambda: time.perf_counter() > end)


def play_and_save(game: Game) -> tuple[list[float], list[float]]:
    """The gaps between frames with nothing to save, and while results are being saved."""
    game.push(PlayScene(game, MAZE, final_mazeT.Setup(), seed=1))
    frames_for(game, 2)  # to fill the caches, and make the music
    idle, gaps = frames_for(game, 3), []
    for _ in range(SAVES):
        saved = threading.Event()
        game.stats.record(game.stats.history[0], Director())
        STORE.later(saved.set, "nothing")
        gaps += frame_gaps(game, saved.is_set)
    return idle, gaps


def run() -> Report:
    sys.setswitchinterval(0.0005)  # as in Shell.run
    with tempfile.TemporaryDirectory() as scratch:
        folders = Folders(Path(scratch))
        path = folders.stats_file(GUEST.key)
        write_history(path)
        floor = best_seconds(lambda: json.loads(path.read_bytes()))
        load = best_seconds(lambda: Stats.load(path).profile)
        with visiting(final_mazeT, CATALOG, folders, GUEST) as visit:
            idle, saving = play_and_save(visit.game)
            visit.game.stop()
        kept = len(Stats.load(path).history)
    figures = {
        "results": kept,
        "load_s": load,
        "json_s": floor,
        "save_s": sum(saving) / SAVES / 1000,
        "idle_longest_frame_ms": max(idle),
        "saving_median_frame_ms": statistics.median(saving),
        "saving_longest_frame_ms": max(saving),
    }
    text = (
        "Loading {results:,} results: {load_s:.2f} s, {ratio:.1f}× json.loads of the same file\n"
        "Saving them, off the drawing thread: {save_s:.2f} s\n"
        "From frame to frame while saving: median {saving_median_frame_ms:.1f} ms, longest"
        " {saving_longest_frame_ms:.1f} ms (longest without saving: {idle_longest_frame_ms:.1f} ms)"
    )
    return Report(figures, text.format(**figures, ratio=load / floor))
