"""What the agents share: they think on reaching a tile, and keep the plan for a person to see."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ai_maze.chase.world import ChaseWorld
from final_mazeT import IDLE, Action, Controller, World


class Plan(NamedTuple):
    reason: str = ""
    route: Sequence[int] = ()  # next tile first
    danger: Collection[int] = ()  # the tiles that it keeps away from
    ways_out: Collection[int] = ()  # the junctions that it reaches before any ghost can


class Pilot(Controller):
    def __init__(self, seed: int) -> None:
        """Every agent is handed the game's seed. These ignore it, as it would tell the future."""
        self.plan = Plan()

    def act(self, world: World) -> Action:
        assert isinstance(world, ChaseWorld)
        if world.player.wait or world.caught_until:
            return IDLE
        self.plan = self.think(world)
        route = self.plan.route
        return Action(world.board.direction(world.player.tile, route[0])) if route else IDLE

    @abstractmethod
    def think(self, world: ChaseWorld) -> Plan: ...
