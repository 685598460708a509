"""What the agents share: they think on reaching a tile, and keep the plan for a person to see."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ai_maze.addons.chase.world import CAUGHT
from ai_maze.simulation.observation import Bot, Observation
from final_mazeT import IDLE, Action


class Plan(NamedTuple):
    reason: str = ""
    route: Sequence[int] = ()  # next tile first
    danger: Collection[int] = ()  # the tiles that it keeps away from
    ways_out: Collection[int] = ()  # the junctions that it reaches before any ghost can


class Pilot(Bot):
    def __init__(self, seed: int) -> None:
        """Every agent is handed the game's seed. These ignore it, as it would tell the future."""
        self.plan = Plan()

    def decide(self, seen: Observation) -> Action:
        if seen.me.state == CAUGHT:
            return IDLE
        self.plan = self.think(seen)
        route = self.plan.route
        return Action(seen.grid.direction(seen.me.tile, route[0])) if route else IDLE

    @abstractmethod
    def think(self, seen: Observation) -> Plan: ...
