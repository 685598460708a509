"""A network at the controls."""

from __future__ import annotations

from ai_maze.addons.bots.network import Activity, Network
from ai_maze.addons.bots.senses import SENSES, Percept, perceive
from ai_maze.simulation.observation import Bot, Observation
from final_mazeT import DASH_PACE, DASH_TILES, DIRECTIONS, PLAYER_PACE, Action

PAUSE = 6  # ticks between thoughts while it stands at a wall


class Brain:
    """Thinks once a step. It times its own steps, so it needs no word of when one has ended."""

    def __init__(self, network: Network) -> None:
        self.network, self.sense = network, SENSES[network.senses].read
        self.busy = 0  # ticks until its next thought
        self.dash_tiles = 0
        self.activity: Activity | None = None  # of its last thought

    def due(self) -> bool:
        """Count one tick, and say whether it is time to think."""
        self.busy -= 1
        return self.busy <= 0

    def decide(self, percept: Percept) -> Action:
        self.activity = self.network.think(self.sense(percept))
        *ways, dash, stun = self.activity.firing
        move = DIRECTIONS[ways.index(True)]
        action = Action(move, stun and percept.can_stun, dash and percept.can_dash)
        if action.dash:
            self.dash_tiles = DASH_TILES
        if percept.grid.beside(percept.tile, move) is None:
            self.busy, self.dash_tiles = PAUSE, 0
        elif self.dash_tiles:
            self.busy, self.dash_tiles = DASH_PACE, self.dash_tiles - 1
        else:
            self.busy = PLAYER_PACE
        return action


class Pilot(Bot):
    """Plays Survival with a network that is fed from its observations."""

    def __init__(self, network: Network, seed: int = 0) -> None:
        """Every agent is made with a seed, but this one leaves nothing to chance."""
        self.brain = Brain(network)

    def looks(self, tick: int, wait: int) -> bool:
        return self.brain.due()

    def decide(self, seen: Observation) -> Action:
        return self.brain.decide(perceive(seen))
