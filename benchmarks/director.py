"""Whether the director narrows the gap between a novice and an expert, and how fast rules run."""

from __future__ import annotations

import time
from typing import Any

from ai_maze.addon import Report
from ai_maze.catalog import CATALOG
from ai_maze.simulation.batch import play_games, summarise
from final_mazeT import MAZE, NIGHT, SURVIVAL, Director, Mode, Setup

SEEDS = range(50_000, 50_200)  # none of which the waves were tuned on


def play(mode: Mode, agent: str, directed: bool) -> dict[str, Any]:
    started, setup = time.process_time(), Setup(director=Director(on=directed))
    outcomes = list(play_games(mode, CATALOG.agent(mode.key, agent), setup, SEEDS, workers=1))
    speed = sum(outcome.seconds for outcome in outcomes) / (time.process_time() - started)
    return summarise(outcomes) | {"times_real_time": round(speed)}


def run() -> Report:
    data: dict[str, Any] = {}
    lines = []
    for label, directed in (("without", False), ("with", True)):
        runs = {agent: play(SURVIVAL, agent, directed) for agent in ("random", "novice", "expert")}
        gap = runs["expert"]["mean_seconds"] / runs["novice"]["mean_seconds"]
        first_levels = {mode.key: play(mode, "novice", directed) for mode in (MAZE, NIGHT)}
        data[label] = {"survival": runs, "expert_to_novice": gap, "novice": first_levels}
        lines.append(f"{label.title()} the director, the expert lasts {gap:.2f}× the novice")
        lines += [
            "  {0:7} {mean_seconds:6.1f} s, {reached_time_limit} at the time limit,"
            " {times_real_time}× real time".format(agent, **summary)
            for agent, summary in runs.items()
        ]
        lines += [
            f"  the novice wins {summary['win_rate']:.1%} of first {mode} levels"
            for mode, summary in first_levels.items()
        ]
    return Report(data, "\n".join(lines))
