"""Timing a search beside other people's, in one run and by the median round."""

from __future__ import annotations

import statistics
from collections.abc import Callable, Mapping

from ai_maze.addon import Report
from ai_maze.addons.lab.runs import clock

ROUNDS = 7

Figures = dict[str, float]


def cpu_seconds(work: Callable[[], object]) -> float:
    began = clock()
    work()
    return clock() - began


def against_peers(works: Mapping[str, Callable[[], object]], queries: int = 1) -> Figures:
    """The time of "ours", and how many times as fast it is as each other. They take turns."""
    rounds: dict[str, list[float]] = {name: [] for name in works}
    for _ in range(ROUNDS):
        for name, work in works.items():
            work()  # the others have pushed it out of the caches
            rounds[name].append(cpu_seconds(work))
    return ratios(rounds, queries)


def ratios(rounds: dict[str, list[float]], queries: int) -> Figures:
    ours = rounds.pop("ours")
    return {"ms": 1000 * statistics.median(ours) / queries} | {
        f"times {peer}": statistics.median(b / a for a, b in zip(ours, times, strict=True))
        for peer, times in rounds.items()
    }


def tabled(figures: Mapping[str, Figures]) -> Report:
    lines = (
        f"{what}: " + ", ".join(f"{name} {value:.2f}" for name, value in row.items())
        for what, row in figures.items()
    )
    return Report(figures, "\n".join(lines))
