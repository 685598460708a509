"""How every benchmark times things: against a floor or a peer, in the same run."""

from __future__ import annotations

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import pygame

import final_mazeT
from ai_maze.addon import Visit
from ai_maze.catalog import CATALOG
from ai_maze.launcher.patch import visiting
from ai_maze.storage.folders import Folders
from ai_maze.storage.names import GUEST
from final_mazeT import TICK_RATE, Shell

FRAME = 1 / TICK_RATE
FRAME_ROUNDS = 5


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def blit_ms() -> float:
    """The unit of frame costs: one opaque full-screen blit."""
    screen = final_mazeT.open_window()
    image = pygame.Surface(screen.get_size())
    image.fill(final_mazeT.PANEL)
    return statistics.median(milliseconds(lambda: screen.blit(image, (0, 0))) for _ in range(200))


def frame_ms(shell: Shell) -> float:
    """One whole frame: events, update, draw and sound."""
    return milliseconds(lambda: shell.frame(FRAME))


def frame_costs(times: Sequence[float], blit: float) -> dict[str, float]:
    median, p99 = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    return {
        "median_ms": round(median, 3),
        "p99_ms": round(p99, 3),
        "median_blits": round(median / blit, 1),
        "p99_blits": round(p99 / blit, 1),
    }


def median_rounds(
    cases: Mapping[str, Callable[[], list[float]]],
) -> tuple[float, dict[str, dict[str, float]]]:
    """The blit, and each case's frame costs: the median of the rounds, and the median's spread.

    A case plays the same frames in every round, and is set against the blit timed just before it.
    """
    blits: list[float] = []
    rounds: dict[str, list[dict[str, float]]] = {name: [] for name in cases}
    for _ in range(FRAME_ROUNDS):
        for name, play in cases.items():
            blits.append(blit_ms())
            rounds[name].append(frame_costs(play(), blits[-1]))
    return statistics.median(blits), {
        name: {key: statistics.median(each[key] for each in costs) for key in costs[0]}
        | spread("median_blits", [each["median_blits"] for each in costs])
        for name, costs in rounds.items()
    }


def spread(name: str, rounds: Sequence[float]) -> dict[str, float]:
    """The median round, and the least and the most."""
    ends = {name: statistics.median(rounds), "least": min(rounds), "most": max(rounds)}
    return {key: round(value, 2) for key, value in ends.items()}


@contextmanager
def guest_visit() -> Iterator[Visit]:
    """The game as the launcher runs it, with every add-on, and a data folder to throw away."""
    with (
        tempfile.TemporaryDirectory() as folder,
        visiting(final_mazeT, CATALOG, Folders(Path(folder)), GUEST, seed=1) as visit,
    ):
        try:
            yield visit
        finally:
            visit.game.stop()
            final_mazeT.STORE.flush()
