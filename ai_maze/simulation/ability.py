"""How well a stand-in for a person plays. A novice is the same novice in every game."""

from __future__ import annotations

import random
from typing import NamedTuple

from ai_maze.simulation.observation import Bot, Observation
from final_mazeT import Direction, ticks

BLUNDER_STEPS = 3


class Ability(NamedTuple):
    reaction: int  # ticks: it acts on where the enemies were this long ago
    blunders: float  # the chance, at each choice of way, of heading off at random
    fumbles: float  # the chance, at each step, of not using the stun or dash that it needs


NOVICE = Ability(reaction=ticks(0.5), blunders=0.12, fumbles=0.6)
EXPERT = Ability(reaction=ticks(0.15), blunders=0.01, fumbles=0.0)


class Fallible(Bot):
    """It reacts late and takes wrong turns, as its ability says."""

    name: str  # keeps its random numbers apart from the world's

    def __init__(self, ability: Ability, seed: int) -> None:
        self.ability, self.rng = ability, random.Random(f"{self.name} {seed}")
        self.reaction = ability.reaction
        self.astray = 0  # steps of a blunder that are left

    def has_choice(self, seen: Observation) -> bool:
        return len(seen.grid.neighbours[seen.me.tile]) > 2

    def blunder(self, seen: Observation) -> Direction | None:
        me, grid = seen.me, seen.grid
        if self.astray and grid.beside(me.tile, me.facing) is not None:
            self.astray -= 1
            return me.facing
        self.astray = 0
        if self.has_choice(seen) and self.rng.random() < self.ability.blunders:
            self.astray = BLUNDER_STEPS - 1
            return grid.direction(me.tile, self.rng.choice(grid.neighbours[me.tile]))
        return None
