"""Many games of one agent in one mode, and what they add up to."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ai_maze.addon import Agent
from ai_maze.headless import play_out
from ai_maze.simulation.workers import worker_pool
from final_mazeT import Director, Mode, Setup

TIME_UP = "time limit"
Z_95 = 1.96


class Outcome(NamedTuple):
    won: bool
    seconds: float
    score: int
    cause: str  # of a loss, or TIME_UP
    director: Director


def play_game(mode: Mode, agent: Agent, setup: Setup, seed: int) -> Outcome:
    world = play_out(mode.world(seed, setup), agent.make(seed))
    if world.over:
        return Outcome(world.won, world.seconds, world.score, world.cause, world.director)
    director = world.director if mode.endless else world.director.after_death()
    return Outcome(mode.endless, world.seconds, world.score, TIME_UP, director)


def play_games(
    mode: Mode, agent: Agent, setup: Setup, seeds: range, workers: int
) -> Iterator[Outcome]:
    """With the director on, each game depends on the last; otherwise they run side by side."""
    if mode.directed and setup.director.on:
        for seed in seeds:
            outcome = play_game(mode, agent, setup, seed)
            setup = replace(setup, director=outcome.director)
            yield outcome
    else:
        with worker_pool(min(workers, len(seeds))) as pool:
            yield from pool.map(partial(play_game, mode, agent, setup), seeds)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a win rate. Unlike ± 2 standard errors, it holds near 0 and 100%."""
    centre = wins + Z_95**2 / 2
    margin = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    total = games + Z_95**2
    return max(0, (centre - margin) / total), min(1, (centre + margin) / total)


def summarise(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    games, wins = len(outcomes), sum(outcome.won for outcome in outcomes)
    return {
        "games": games,
        "wins": wins,
        "win_rate": wins / games,
        "win_rate_95": [round(end, 4) for end in wilson_interval(wins, games)],
        "mean_seconds": round(sum(outcome.seconds for outcome in outcomes) / games, 2),
        "mean_score": round(sum(outcome.score for outcome in outcomes) / games, 2),
        "reached_time_limit": sum(outcome.cause == TIME_UP for outcome in outcomes),
        "losses": dict(Counter(o.cause for o in outcomes if not o.won).most_common()),
    }
