"""The zombies. Near a hero they search with A*; far away they only step towards the scent."""

from __future__ import annotations

import math
from collections import Counter

from ai_maze.addons.city.zones import Sheltering
from final_mazeT import (
    GIVE_UP_MARGIN,
    STROLL,
    UNREACHABLE,
    Enemy,
    EnemyKind,
    Hunt,
    State,
    register,
)

BOREDOM = 6  # each earlier visit makes a turning look this many tiles worse
MEMORY = 80  # turnings
DAZZLE_RANGE = 6  # steps from a sheltered player within which the floodlights drive it back


class Zombie(Enemy):
    """It keeps the hunter's chase and lunge, but never patrols: it always knows roughly where."""

    def __init__(self, traits: EnemyKind, tile: int, chase_pace: int, sight: float) -> None:
        super().__init__(traits, tile, chase_pace, sight)
        self.behind = tile
        self.taken: Counter[int] = Counter()  # how often it has chosen each turning
        self.astray: int | None = None  # where it drifts to while it has lost the scent

    def next_state(self, distance: int, tick: int) -> State:
        state = super().next_state(distance, tick)
        if state is not State.WANDER and state is not State.PATROL:
            return state
        # A way round a block may lead out of range. Giving up there would bring it straight back.
        return (
            State.CHASE
            if self.state is State.CHASE and self.path and distance < UNREACHABLE
            else State.WANDER
        )

    def stun(self, until: int) -> None:
        super().stun(until)
        self.wakes = until  # in a narrow street it has to stand still for the player to slip past

    def move(self, hunt: Hunt) -> None:
        left = self.tile
        if self.state is State.WANDER:
            assert isinstance(hunt, Sheltering)
            self.shamble(hunt)
        else:
            super().move(hunt)
        if self.tile != left:
            self.behind = left

    def shamble(self, world: Sheltering) -> None:
        if not world.hidden(self.quarry):
            self.astray = None
        elif self.astray is None:
            self.astray = world.far_tile(self.quarry.tile)
        self.target = target = self.quarry.tile if self.astray is None else self.astray
        pace = round(self.chase_pace * STROLL)
        if ways := self.ways_on(world):
            world.walk(self, self.most_promising(ways, target, world), pace)
        else:
            self.wakes = world.tick + pace

    def ways_on(self, world: Sheltering) -> list[int]:
        """It turns back only when it must, which is what takes it all the way out of a dead end."""
        free = world.free_beside(self.tile)
        for zone in world.shelters.values():
            steps = world.grid.field_to(zone.tile)
            if steps[self.tile] < DAZZLE_RANGE:
                return [tile for tile in free if steps[tile] > steps[self.tile]]
        return [tile for tile in free if tile != self.behind] or free

    def most_promising(self, ways: list[int], target: int, world: Sheltering) -> int:
        """The turning that points at the target, unless it has been tried too often."""
        if len(ways) == 1:
            return ways[0]
        if len(self.taken) > MEMORY:
            self.taken.clear()
        manhattan = world.grid.manhattan
        best = min(ways, key=lambda way: manhattan(way, target) + BOREDOM * self.taken[way])
        self.taken[best] += 1
        return best


def track(zombie: Enemy, hunt: Hunt) -> None:
    """A* to a hero who is near; from further off, what is left of the last path."""
    hero = zombie.quarry
    near = hunt.distance_to(zombie, hero) <= zombie.sight + GIVE_UP_MARGIN
    if near and (zombie.target != hero.tile or not zombie.path):
        zombie.head_for(hero.tile, hunt.grid)
    if zombie.path and zombie.path[-1] not in hunt.claimed:
        hunt.walk(zombie, zombie.path.pop(), zombie.chase_pace)
    else:
        zombie.wakes = hunt.tick + zombie.chase_pace // 2
        zombie.path = zombie.path if near else []  # or two old paths could block each other


ZOMBIE = register(EnemyKind("zombie", track, from_level=math.inf, body=Zombie))
RUNNER = register(EnemyKind("runner", track, from_level=math.inf, speed=1.375, body=Zombie))
