"""Games with a time limit of their own, which lessons and marks are decided by."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ai_maze.addon import Agent, Catalog
from ai_maze.simulation.batch import Outcome, play_game
from final_mazeT import Director, Mode, Setup, World, ticks

Layout = Callable[[random.Random], tuple[str, ...]]


@dataclass(frozen=True)
class TimedWorld:
    """Stands for a mode's `world`. With a `layout`, each seed draws its own, set in `place`."""

    world: Callable[[int, Setup], World]
    seconds: float
    layout: Layout | None = None
    place: str = ""

    def __call__(self, seed: int, setup: Setup) -> World:
        layout = self.layout(random.Random(seed)) if self.layout else setup.layout
        world = self.world(seed, replace(setup, layout=layout))
        world.time_limit = ticks(self.seconds)
        if self.place:
            world.stage = replace(world.stage, scenery={"place": self.place})
        return world


def timed(mode: Mode, seconds: float, layout: Layout | None = None, place: str = "") -> Mode:
    return replace(mode, world=TimedWorld(mode.world, seconds, layout, place))


def even_setup(level: int = 1) -> Setup:
    """With the director off, every game is as hard for everyone."""
    return Setup(level, director=Director(on=False))


def games_of(mode: Mode, agent: Agent, seeds: Sequence[int], level: int = 1) -> list[Outcome]:
    """They stop at the first error: a file that never answers would take its time in each."""
    games: list[Outcome] = []
    for seed in seeds:
        games.append(play_game(mode, agent, even_setup(level), seed))
        if games[-1].error:
            break
    return games


def opponents(catalog: Catalog, mode: Mode) -> list[Agent]:
    """A contest needs a field to play against, with a place in it for a bot of any strength."""
    if mode.key in catalog.solo_modes:
        return []
    return [catalog.agent(mode.key, name) for name in ("expert", "novice", "random")]
