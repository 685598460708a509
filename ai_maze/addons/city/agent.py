"""The `expert` of City Escape. It sees what a player sees, and has a player's moves."""

from __future__ import annotations

import heapq
import math

from ai_maze.simulation.observation import Bot, Observation, SeenEnemy
from final_mazeT import ITEMS, MOST_HEARTS, STUN_REACH, Action

SIGHT = 10  # tiles; about as far as the screen shows up and down
WAKING = 30  # ticks before its stun ends from which a zombie is a threat again
DETOUR = 7  # steps that a pick-up is worth
STUNNABLE_COST, BITE_COST = 8, 60  # steps that it would rather walk than meet a zombie
TURNING_BACK_COST = 4  # keeps it from dithering between two routes


class Expert(Bot):
    """Takes the cheapest way to a goal, counting zombies as distance, and stuns those it meets."""

    def __init__(self, seed: int = 0) -> None:
        """It leaves nothing to chance, so the seed is not used."""

    def decide(self, seen: Observation) -> Action:
        here = seen.position(seen.me)
        awake = [] if seen.me.hidden else [z for z in seen.enemies if z.harmless_for < WAKING]
        gaps = [math.dist(seen.position(zombie), here) for zombie in awake]
        threats = [zombie for zombie, gap in zip(awake, gaps, strict=True) if gap <= SIGHT]
        stun = min(gaps, default=SIGHT) < STUN_REACH - 0.4
        return Action(seen.grid.direction(seen.me.tile, self.first_step(seen, threats)), stun)

    def first_step(self, seen: Observation, threats: list[SeenEnemy]) -> int:
        """Dijkstra's search, to the first thing worth having."""
        grid, me = seen.grid, seen.me
        costs = [0] * len(grid.walls)
        costs[me.source] = TURNING_BACK_COST
        for zombie in threats:
            costs[zombie.tile] += STUNNABLE_COST if me.can_stun else BITE_COST
        worth = dict.fromkeys(seen.goals, math.inf)
        for tile, kind in seen.items.items():
            if not ITEMS[kind].hearts or me.hearts < MOST_HEARTS:
                worth.setdefault(tile, DETOUR)

        frontier = sorted((costs[tile], tile, tile) for tile in grid.neighbours[me.tile])
        reached: set[int] = set()
        while True:
            cost, tile, first = heapq.heappop(frontier)
            if cost <= worth.get(tile, -1):
                return first
            if tile not in reached:
                reached.add(tile)
                for near in grid.neighbours[tile]:
                    if near not in reached:
                        heapq.heappush(frontier, (cost + 1 + costs[near], near, first))
