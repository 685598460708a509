"""Whether the mazes reward care and good risks, and whether each can be won without a hit."""

from __future__ import annotations

from itertools import product
from typing import Any

from ai_maze.addon import Report
from ai_maze.addons.adventure.maze import MazeAdventure
from ai_maze.addons.bots.expert import Direct
from ai_maze.catalog import CATALOG
from ai_maze.simulation.batch import play_games, summarise
from final_mazeT import IDLE, Director, Setup, ticks

SEEDS = range(60_000, 60_100)  # nothing was tuned on these
CASES = (
    ("maze", 1, "novice"),
    *(("maze", 12, agent) for agent in ("rusher", "direct", "expert")),
    *(("night", 12, agent) for agent in ("rusher", "direct")),
)
LEVELS, MAZES_A_LEVEL = (*range(1, 21), 30, 40), 2
TRIES, HESITATION, LONGEST_TRY = 40, 7, ticks(90)


def undirected(level: int) -> Setup:
    return Setup(level, director=Director(on=False))


def figures(mode: str, level: int, agent: str) -> dict[str, Any]:
    player = CATALOG.agent(mode, agent)
    return summarise(list(play_games(CATALOG.modes[mode], player, undirected(level), SEEDS, 1)))


def wins_untouched(mode: str, level: int, seed: int, delay: int) -> bool:
    """`direct` plays after standing for some ticks, which changes all that follows."""
    world, bot = CATALOG.modes[mode].world(seed, undirected(level)), Direct()
    assert isinstance(world, MazeAdventure)
    while not (world.over or world.hits) and world.tick < LONGEST_TRY:
        world.step(bot.act(world) if world.tick >= delay else IDLE)
    return world.won and not world.hits


def can_be_won_untouched(mode: str, level: int, seed: int) -> bool:
    return any(wins_untouched(mode, level, seed, HESITATION * turn) for turn in range(TRIES))


def run() -> Report:
    rows = {"{} {} {}".format(*case): figures(*case) for case in CASES}
    places = product(("maze", "night"), LEVELS, range(MAZES_A_LEVEL))
    mazes = [(mode, level, seed) for seed, (mode, level, _) in enumerate(places, SEEDS[0])]
    unproved = [maze for maze in mazes if not can_be_won_untouched(*maze)]
    row = "{:16} wins {win_rate:4.0%}, and scores {mean_score:5.0f} in {mean_seconds:.0f} s"
    lines = [row.format(name, **summary) for name, summary in rows.items()]
    lines.append(f"Of {len(mazes)} mazes, no run without a hit was found in: {unproved or 'none'}")
    return Report({"games": rows, "mazes": len(mazes), "unproved": unproved}, "\n".join(lines))
