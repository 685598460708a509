"""Dot Chase: how often each agent wins, how long it thinks, and what a frame costs."""

from __future__ import annotations

import statistics
import time
from functools import partial
from typing import Any

from ai_maze.addon import Report
from ai_maze.addons.chase.mode import CHASE
from ai_maze.addons.chase.planner import Planner
from ai_maze.addons.chase.watch import PlanWatch
from ai_maze.catalog import CATALOG
from ai_maze.headless import play_out
from ai_maze.simulation.batch import play_games, summarise
from ai_maze.simulation.workers import core_count
from benchmarks.measure import frame_ms, guest_visit, median_rounds
from final_mazeT import Action, Controller, Game, PlayScene, Setup, World

AGENTS = ("planner", "cautious")
SEEDS = range(1000, 1500)  # the agents were tuned on seeds below 500 and from 100,000 up
TIMED_SEEDS = SEEDS[:20]
FRAMES = 400


class Stopwatch(Controller):
    """Times an agent on the ticks when it has something to decide."""

    def __init__(self, agent: Controller, milliseconds: list[float]) -> None:
        self.agent, self.milliseconds = agent, milliseconds

    def act(self, world: World) -> Action:
        start = time.perf_counter()
        action = self.agent.act(world)
        if action.move:
            self.milliseconds.append((time.perf_counter() - start) * 1000)
        return action


def measure_agent(name: str) -> dict[str, Any]:
    agent = CATALOG.agent(CHASE.key, name)
    decisions: list[float] = []
    games = []
    for seed in TIMED_SEEDS:
        start = time.process_time()
        play_out(CHASE.world(seed, Setup()), Stopwatch(agent.make(seed), decisions))
        games.append(time.process_time() - start)
    return {
        **summarise(list(play_games(CHASE, agent, Setup(), SEEDS, core_count()))),
        "decision_median_ms": round(statistics.median(decisions), 3),
        "decision_p99_ms": round(statistics.quantiles(decisions, n=100)[-1], 3),
        "game_mean_cpu_s": round(statistics.mean(games), 3),
        "game_longest_cpu_s": round(max(games), 3),
    }


def time_frames(game: Game, watched: bool, speed: int) -> list[float]:
    """The planner steers in all of them, so that the game lasts."""
    play = PlayScene(game, CHASE, seed=0, pilot=Planner, overlays=[PlanWatch("planner")] * watched)
    play.ready, play.speed = 0, speed
    game.push(play)
    times = [frame_ms(game) for _ in range(FRAMES)]
    game.stop()
    return times


def measure_frames() -> dict[str, dict[str, float]]:
    ways = {"play": (False, 1), "watch": (True, 1), "watch 16x": (True, 16)}
    with guest_visit() as visit:
        cases = {label: partial(time_frames, visit.game, *way) for label, way in ways.items()}
        return median_rounds(cases)[1]


def run() -> Report:
    frames = measure_frames()
    agents = {name: measure_agent(name) for name in AGENTS}
    agent_line = (
        "{0}: won {wins} of {games} (95% interval {win_rate_95[0]:.1%} to {win_rate_95[1]:.1%});"
        " lost {losses}\n  a decision takes {decision_median_ms} ms, or {decision_p99_ms} at the"
        " 99th percentile; a game {game_mean_cpu_s} s of CPU, or {game_longest_cpu_s} at most"
    )
    frame_line = "frame, {0}: median {median_ms} ms ({median_blits} blits), p99 {p99_ms} ms"
    lines = [agent_line.format(name, **figures) for name, figures in agents.items()]
    lines += [frame_line.format(label, **figures) for label, figures in frames.items()]
    return Report({"agents": agents, "frames": frames}, "\n".join(lines))
