"""Stand-ins for people, to measure the game by. They have only the moves that a person has."""

from __future__ import annotations

import random
from collections import deque
from functools import partial
from typing import NamedTuple

from ai_maze.addon import Agent
from final_mazeT import (
    DIRECTIONS,
    IDLE,
    MODES,
    Action,
    Controller,
    Direction,
    Hunt,
    World,
    ticks,
)

GLANCE = 3  # ticks between looks at the enemies
WORRY_RANGE = 6  # tiles; further enemies are ignored
FEAR = 14  # how many steps of progress it gives up to keep off an enemy's tile
WALL_SHYNESS = 0.6  # when it flees, for each side of a tile that is closed
STUN_RANGE = 2
BLUNDER_STEPS = 3


class Ability(NamedTuple):
    reaction: int  # ticks: it acts on where the enemies were this long ago
    blunders: float  # the chance, at each choice of way, of heading off at random
    fumbles: float  # the chance, at each step, of not using the stun or dash that it needs


NOVICE = Ability(reaction=ticks(0.5), blunders=0.12, fumbles=0.6)
EXPERT = Ability(reaction=ticks(0.15), blunders=0.01, fumbles=0.0)


class RandomAgent(Controller):
    """Holds a random direction for a moment, and now and then presses a button."""

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(f"random {seed}")  # not the world's own sequence
        self.move: Direction | None = None

    def act(self, world: World) -> Action:
        if world.tick % ticks(0.3):
            return Action(self.move)
        self.move = self.rng.choice(DIRECTIONS)
        return Action(self.move, self.rng.random() < 0.1, self.rng.random() < 0.1)


class ScriptedAgent(Controller):
    """Heads for the exit or a pick-up, shies away from enemies, and stuns or dashes when pressed.

    It knows the way, even in the dark; its blunders stand in for getting lost.
    """

    def __init__(self, ability: Ability, seed: int) -> None:
        self.ability, self.rng = ability, random.Random(f"scripted {seed}")
        self.glances: deque[list[int]] = deque([[]], maxlen=1 + ability.reaction // GLANCE)
        self.astray = 0  # steps of a blunder that are left

    def act(self, world: World) -> Action:
        assert isinstance(world, Hunt)
        if world.tick % GLANCE == 0:
            self.glances.append([e.tile for e in world.enemies if world.tick >= e.stunned_until])
        if world.player.wait:
            return IDLE
        here, manhattan = world.player.tile, world.grid.manhattan
        threats = [tile for tile in self.glances[0] if manhattan(tile, here) <= WORRY_RANGE]
        move = self.blunder(world) or self.best_move(world, threats)
        pressed = any(manhattan(tile, here) <= STUN_RANGE for tile in threats)
        if not pressed or self.rng.random() < self.ability.fumbles:
            return Action(move)
        can_stun = world.tick >= world.may_stun_from
        return Action(move, attack=can_stun, dash=not can_stun)

    def blunder(self, world: Hunt) -> Direction | None:
        player, grid = world.player, world.grid
        ways = grid.neighbours[player.tile]
        if self.astray and world.can_go(player.facing):
            self.astray -= 1
            return player.facing
        self.astray = 0
        if len(ways) > 2 and self.rng.random() < self.ability.blunders:
            self.astray = BLUNDER_STEPS - 1
            return grid.direction(player.tile, self.rng.choice(ways))
        return None

    def best_move(self, world: Hunt, threats: list[int]) -> Direction | None:
        grid, here = world.grid, world.player.tile
        to_goal = world.field_to(self.goal(world))
        # With an exit to reach, a stun that is ready is a way through.
        bold = world.exit is not None and world.tick >= world.may_stun_from

        def cost(tile: int) -> float:
            if bold or not threats:
                return to_goal[tile]
            danger = sum(FEAR / (1 + grid.manhattan(tile, threat)) for threat in threats)
            cornered = WALL_SHYNESS * (4 - len(grid.neighbours[tile]))
            return to_goal[tile] / 2 + danger + cornered

        best = min((*grid.neighbours[here], here), key=cost)
        return None if best == here else grid.direction(here, best)

    def goal(self, world: Hunt) -> int:
        if world.exit is not None:
            return world.exit
        hearts = [tile for tile, kind in world.items.items() if kind == "heart"]
        nearness = partial(world.grid.manhattan, world.player.tile)
        return min(hearts or world.items, key=nearness, default=world.player.tile)


CORE_MODES = tuple(mode.key for mode in MODES)
AGENTS = (
    Agent("random", (), RandomAgent),
    Agent("novice", CORE_MODES, partial(ScriptedAgent, NOVICE)),
    Agent("expert", CORE_MODES, partial(ScriptedAgent, EXPERT)),
)
