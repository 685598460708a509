"""Stand-ins for people, to measure the game by. They have only the moves that a person has."""

from __future__ import annotations

import random
from functools import partial

from ai_maze.addon import Agent
from ai_maze.simulation.ability import EXPERT, NOVICE, Fallible
from ai_maze.simulation.observation import Bot, Observation
from final_mazeT import DIRECTIONS, ITEMS, MODES, Action, Direction, ticks

WORRY_RANGE = 6  # tiles; further enemies are ignored
FEAR = 14  # how many steps of progress it gives up to keep off an enemy's tile
WALL_SHYNESS = 0.6  # when it flees, for each side of a tile that is closed
STUN_RANGE = 2
RANDOM_HOLD = ticks(0.3)


class RandomAgent(Bot):
    """Holds a random direction for a moment, and now and then presses a button."""

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(f"random {seed}")  # not the world's own sequence

    def looks(self, tick: int, wait: int) -> bool:
        return tick % RANDOM_HOLD == 0

    def decide(self, seen: Observation) -> Action:
        self.meanwhile = Action(self.rng.choice(DIRECTIONS))
        return Action(self.meanwhile.move, self.rng.random() < 0.1, self.rng.random() < 0.1)


class ScriptedAgent(Fallible):
    """Heads for the exit or a pick-up, shies away from enemies, and stuns or dashes when pressed.

    It knows the way, even in the dark; its blunders stand in for getting lost.
    """

    name = "scripted"

    def decide(self, seen: Observation) -> Action:
        here, manhattan = seen.me.tile, seen.grid.manhattan
        awake = [enemy.tile for enemy in seen.enemies if not enemy.harmless_for]
        threats = [tile for tile in awake if manhattan(tile, here) <= WORRY_RANGE]
        move = self.blunder(seen) or self.best_move(seen, threats)
        pressed = any(manhattan(tile, here) <= STUN_RANGE for tile in threats)
        if not pressed or self.rng.random() < self.ability.fumbles:
            return Action(move)
        return Action(move, attack=seen.me.can_stun, dash=not seen.me.can_stun)

    def best_move(self, seen: Observation, threats: list[int]) -> Direction | None:
        grid, here = seen.grid, seen.me.tile
        to_goal = grid.field_to(self.goal(seen))
        # With an exit to reach, a stun that is ready is a way through.
        bold = seen.goals and seen.me.can_stun

        places = list(map(grid.xy, threats))

        def cost(tile: int) -> float:
            x, y = grid.xy(tile)
            danger = sum([FEAR / (1 + abs(x - a) + abs(y - b)) for a, b in places])
            cornered = WALL_SHYNESS * (4 - len(grid.neighbours[tile]))
            return to_goal[tile] / 2 + danger + cornered

        safe = bold or not threats
        best = min((*grid.neighbours[here], here), key=to_goal.__getitem__ if safe else cost)
        return None if best == here else grid.direction(here, best)

    def goal(self, seen: Observation) -> int:
        wanted = seen.goals or [tile for tile, kind in seen.items.items() if ITEMS[kind].hearts]
        nearness = partial(seen.grid.manhattan, seen.me.tile)
        return min(wanted or seen.items, key=nearness, default=seen.me.tile)


CORE_MODES = tuple(mode.key for mode in MODES)
AGENTS = (
    Agent("random", (), RandomAgent),
    Agent("novice", CORE_MODES, partial(ScriptedAgent, NOVICE)),
    Agent("steady", CORE_MODES, partial(ScriptedAgent, EXPERT)),
)
