"""The planner: it eats only along routes from which it could escape whatever the ghosts do.

It reads what a player can: the board, the dots, where each ghost is and faces, and the clock. It
knows that ghosts never reverse, but not their targets, and assumes that each takes every turning.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from ai_maze.chase.pilot import Pilot, Plan
from ai_maze.chase.tilesets import (
    NOWHERE,
    Front,
    Mover,
    Tiles,
    covered,
    front_at,
    merge,
    pack,
    unpack,
)
from ai_maze.chase.world import PACE, ChaseWorld, Ghost

HORIZON = 16  # steps


class Planner(Pilot):
    mover: Mover

    def think(self, world: ChaseWorld) -> Plan:
        if not hasattr(self, "mover"):
            self.mover = Mover(world.board)
        here = 1 << world.player.tile
        food = pack(world.items)
        pellets = pack(tile for tile, kind in world.items.items() if kind == "pellet")
        refuges = food if len(world.items) == 1 else pellets
        clear = self.clear_tiles(world)
        safe = self.with_way_out(clear, refuges)
        if self.mover.spread(here) & safe[1]:
            route = self.graze(here, safe, food ^ refuges or food, refuges)
        else:
            route = self.hold_out(here, clear)
        return Plan(route, (), "")

    def clear_tiles(self, world: ChaseWorld) -> list[Tiles]:
        """For each step from now, the tiles that no ghost could be on or just leaving."""
        joining = [NOWHERE] * (HORIZON + 1)
        for ghost in world.ghosts:
            step, front = self.first_threat(world, ghost)
            if step <= HORIZON:
                joining[step] = merge(joining[step], front)
        clear, front, before = [], NOWHERE, 0
        for newcomers in joining:
            front = self.mover.advance(front)
            if newcomers is not NOWHERE:
                front = merge(front, newcomers)
            now = covered(front)
            clear.append(self.mover.floor & ~(now | before))
            before = now
        return clear

    def first_threat(self, world: ChaseWorld, ghost: Ghost) -> tuple[int, Front]:
        """The step from which a ghost can do harm, and where it may be by then."""
        step = max(0, ghost.leaves - world.tick, ghost.flees_until - world.tick) // PACE
        front = front_at(ghost.tile, ghost.facing)
        if world.fleeing(ghost) and step <= HORIZON:
            for _ in range(math.ceil((step * PACE - ghost.wait) / ghost.pace)):
                front = self.mover.advance(front)
        return step, front

    def with_way_out(self, clear: Sequence[Tiles], refuges: Tiles) -> list[Tiles]:
        """Of the clear tiles, those from which a route stays clear to the end, or to a refuge."""
        safe = list(clear)
        for step in reversed(range(len(safe) - 1)):
            safe[step] &= self.mover.spread(safe[step + 1]) | refuges
        return safe

    def flood(self, start: Tiles, allowed: Sequence[Tiles], goals: Tiles = 0) -> list[Tiles]:
        """Where the player could be after each step, until a goal is met or no way is left."""
        waves = [start]
        for tiles in allowed[1:]:
            wave = self.mover.spread(waves[-1]) & tiles
            if not wave:
                break
            waves.append(wave)
            if wave & goals:
                break
        return waves

    def trace(self, waves: Sequence[Tiles], ends: Tiles) -> list[int]:
        """One route through the waves to one of the ends."""
        route = []
        for wave in waves[:0:-1]:
            route.append(next(unpack(wave & ends)))
            ends = self.mover.spread(1 << route[-1])
        return route[::-1]

    def graze(self, here: Tiles, safe: Sequence[Tiles], dots: Tiles, refuges: Tiles) -> list[int]:
        sparing = self.with_way_out(safe, refuges)
        keep = refuges & ~dots
        waves = self.flood(here, [tiles & ~keep for tiles in safe], dots)
        if len(waves) == 1:
            waves = self.flood(here, safe, refuges)
            return self.trace(waves, waves[-1] & refuges)
        # nearest approach
        near = dots
        while True:
            for step in range(1, len(waves)):
                if waves[step] & near:
                    return self.trace(waves[: step + 1], near)
            near |= self.mover.spread(near)

    def hold_out(self, here: Tiles, clear: Sequence[Tiles]) -> list[int]:
        options = [
            self.flood(1 << t, clear[1:]) for t in unpack(self.mover.spread(here) & clear[1])
        ]
        if not options:
            return []
        best = max(options, key=lambda w: (len(w), sum(x.bit_count() for x in w)))
        return self.trace([here, *best], best[-1])
