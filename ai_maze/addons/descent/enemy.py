"""What all of Descent's enemies share: walking a plan, being outwitted, and showing their mind."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ai_maze.addons.descent.terrain import MUD
from ai_maze.search.maze import MUD_COST
from final_mazeT import STROLL, Enemy, EnemyKind, Figure, Hunt, Thought, ticks

WANDER, CHASE, THINK, ATTACK = "wander", "chase", "think", "attack"
STUNNED, DIZZY = "stunned", "dizzy"
PAUSE = ticks(0.2)  # of an enemy that has found nothing to do
WITNESS_RANGE = 6  # a blunder further than this from a hero is none of their doing
WARY_TICKS = ticks(3)  # after a dizzy spell, the same trick fails for this long


class Thinker(Enemy):
    """An enemy that runs an algorithm. They pass through each other, so no plan is blocked."""

    boss = False
    tell = ""  # the kind of the marks by which it shows its plan without the X-ray

    def __init__(self, traits: EnemyKind, tile: int, chase_pace: int, sight: float) -> None:
        super().__init__(traits, tile, chase_pace, sight)
        self.mood = WANDER
        self.dizzy_until = self.wary_until = 0
        self.tricked = False  # by its own weakness, and not by a perk
        self.weights: Mapping[int, float] = {}
        self.forget()

    def forget(self) -> None:
        """Drop whatever it had planned."""
        self.path, self.target, self.weights = [], None, {}

    def act(self, world: Any) -> None:
        """Take a step, or set `wakes`."""
        raise NotImplementedError

    def arrive(self, world: Any) -> None:
        """It has come to the end of a step."""

    def notice_mud(self, world: Any, tiles: list[int]) -> None:
        """These tiles have just turned muddy."""

    def hear(self, world: Any, tile: int, loud: bool) -> None:
        """There was a noise."""

    def marks(self, world: Any) -> list[int]:
        """Where its tell shows."""
        return []

    def think(self, hunt: Hunt) -> None:
        self.quarry = hunt.quarry_for(self)
        self.traits.chase(self, hunt)
        if not self.wait and self.wakes <= hunt.tick:
            self.wakes = hunt.tick + PAUSE

    def stun(self, until: int) -> None:
        self.stunned_until = self.wakes = max(until, self.stunned_until)
        self.mood = WANDER
        self.forget()

    def sees(self, world: Hunt) -> bool:
        return world.distance_to(self, self.quarry) <= self.sight

    def alert(self, world: Hunt, mood: str = CHASE) -> None:
        if self.mood == WANDER:
            world.emit(f"{self.kind} call", self.tile)
        self.mood = mood

    def blunder(self, world: Any) -> None:
        """It has fallen for the trick, if a hero is there to take the credit."""
        near = world.grid.manhattan(self.tile, self.quarry.tile) <= WITNESS_RANGE
        if near and world.tick >= self.wary_until:
            world.outwit(self)

    def plan(self, path: list[int]) -> None:
        self.path, self.target = path[::-1], path[-1] if path else None

    def follow(self, world: Hunt, pace: int = 0) -> None:
        if not (self.path and self.path[-1] in world.grid.neighbours[self.tile]):
            self.path = []
        elif not self.has_double(world, self.path[-1]):
            self.step(world, self.path.pop(), pace or self.chase_pace)

    def has_double(self, world: Hunt, tile: int) -> bool:
        """Two of a kind on one tile would think alike from then on, and look like one."""
        return any(e.tile == tile and e.wait and e.kind == self.kind for e in world.enemies)

    def step(self, world: Hunt, tile: int, pace: int) -> None:
        cost = MUD_COST if world.tiles.get(tile) == MUD else 1  # just what the solvers reckon
        self.start(tile, world.grid.direction(self.tile, tile), pace * cost)

    def roam(self, world: Hunt) -> None:
        """A stroll that turns back only at a dead end."""
        self.mood, self.path, self.target = WANDER, [], None
        grid = world.grid
        ways, behind = grid.neighbours[self.tile], grid.beside(self.tile, self.facing.opposite)
        onward = [tile for tile in ways if tile != behind] or list(ways)
        if (ahead := grid.beside(self.tile, self.facing)) is not None:
            onward += [ahead, ahead]
        if onward:
            self.step(world, world.rng.choice(onward), round(self.chase_pace * STROLL))

    def state_at(self, tick: int) -> str:
        if tick < self.stunned_until:
            return DIZZY if tick < self.dizzy_until else STUNNED
        return self.mood

    def thought(self, hunt: Hunt, figure: Figure) -> Thought:
        aim = self.traits.aim * (self.mood != WANDER)
        return Thought(figure, self.target, self.path[::-1], 0, aim, self.weights)


def take_turn(enemy: Any, world: Hunt) -> None:
    enemy.act(world)


def by_order(tiles: Mapping[int, object]) -> dict[int, float]:
    """Weights that grow with the order in which a search visited the tiles."""
    return {tile: place / len(tiles) for place, tile in enumerate(tiles, start=1)}
