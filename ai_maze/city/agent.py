"""The `expert` of City Escape. It sees what a player sees, and has a player's moves."""

from __future__ import annotations

import heapq
import math
from collections import Counter

from ai_maze.city.world import CityWorld
from final_mazeT import IDLE, MOST_HEARTS, STUN_REACH, Action, Controller, Enemy, World

SIGHT = 10  # tiles; about as far as the screen shows up and down
DETOUR = 7  # steps that a pick-up is worth
STUNNABLE_COST, BITE_COST = 8, 60  # steps that it would rather walk than meet a zombie
TURNING_BACK_COST = 4  # keeps it from dithering between two routes


class Expert(Controller):
    """Takes the cheapest way to a goal, counting zombies as distance, and stuns those it meets."""

    def __init__(self, seed: int = 0) -> None:
        """It leaves nothing to chance, so the seed is not used."""

    def act(self, world: World) -> Action:
        assert isinstance(world, CityWorld)
        player = world.player
        if player.wait:
            return IDLE
        threats = [] if world.unseen else self.threats(world)
        stun = any(world.gap(zombie, player) < STUN_REACH - 0.4 for zombie in threats)
        step = self.first_step(world, threats)
        return Action(world.grid.direction(player.tile, step), stun)

    def threats(self, world: CityWorld) -> list[Enemy]:
        awake = (zombie for zombie in world.enemies if zombie.stunned_until < world.tick + 30)
        return [zombie for zombie in awake if world.gap(zombie, world.player) <= SIGHT]

    def first_step(self, world: CityWorld, threats: list[Enemy]) -> int:
        """Dijkstra's search, to the first thing worth having."""
        grid, player = world.grid, world.player
        costs = Counter({player.source: TURNING_BACK_COST})
        for zombie in threats:
            costs[zombie.tile] += STUNNABLE_COST if world.tick >= world.may_stun_from else BITE_COST
        worth = dict.fromkeys(world.goals, math.inf)
        for tile, kind in world.items.items():
            if kind != "heart" or world.hearts < MOST_HEARTS:
                worth.setdefault(tile, DETOUR)

        frontier = sorted((costs[tile], tile, tile) for tile in grid.neighbours[player.tile])
        reached: set[int] = set()
        while True:
            cost, tile, first = heapq.heappop(frontier)
            if cost <= worth.get(tile, -1):
                return first
            if tile not in reached:
                reached.add(tile)
                for near in grid.neighbours[tile]:
                    heapq.heappush(frontier, (cost + 1 + costs[near], near, first))
