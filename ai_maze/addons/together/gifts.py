"""The things that racers find in boxes, and use on themselves or on each other."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from final_mazeT import (
    TOUCH,
    Direction,
    Enemy,
    EnemyKind,
    Grid,
    Hero,
    ItemKind,
    Meter,
    State,
    TileKind,
    descend,
    register,
    ticks,
)

Race = Any  # a RaceWorld, whose module imports this one

# A racer's boosts, which are also its states and the events that begin them
ROCKETING, FLYING, MUDDLED, FROZEN, SLIPPED = "dash", "flying", "muddled", "frozen", "slipped"
STOPPED = (FROZEN, SLIPPED)

ROCKET_TICKS, WING_TICKS, MUDDLE_TICKS = ticks(0.9), ticks(4), ticks(2.5)
FREEZE_TICKS, SLIP_TICKS = ticks(1.3), ticks(1)
HOPS = 1
SNOWBALL_PACE = 3

BOX = register(ItemKind("gift box", mark="?"))
NO_GIFT = Meter("No gift", 0.0)


class Gift(NamedTuple):
    name: str
    does: str
    use: Callable[[Race, Hero], object]


def light_rocket(race: Race, hero: Hero) -> None:
    hero.boosts[ROCKETING] = race.tick + ROCKET_TICKS


def spread_wings(race: Race, hero: Hero) -> None:
    hero.boosts[FLYING], race.hops[hero] = race.tick + WING_TICKS, HOPS


def hop_from(grid: Grid, tile: int, direction: Direction) -> int | None:
    """The floor two tiles away, if there is any."""
    x, y = grid.xy(tile)
    x, y = x + 2 * direction.dx, y + 2 * direction.dy
    inside = 0 <= x < grid.width and 0 <= y < grid.height
    return grid.tile(x, y) if inside and not grid.walls[grid.tile(x, y)] else None


def muddle_rival(race: Race, hero: Hero) -> None:
    if rival := race.rival_of(hero):
        race.hit(rival, MUDDLED, MUDDLE_TICKS)


def drop_banana(race: Race, hero: Hero) -> None:
    race.tiles[hero.source] = PEEL.name


def slip(race: Race, hero: Hero) -> None:
    del race.tiles[hero.tile]
    race.hit(hero, SLIPPED, SLIP_TICKS)


PEEL = register(TileKind("banana", effect=slip))


def roll(ball: Enemy, race: Race) -> None:
    ball.target = ball.quarry.tile
    for tile in descend(race.grid, race.grid.field_to(ball.target), ball.tile, 1):
        ball.start(tile, race.grid.direction(ball.tile, tile), SNOWBALL_PACE)


class Snowball(Enemy):
    """It rolls down its quarry's distance field, and passes everyone else."""

    def __init__(self, tile: int, quarry: Hero) -> None:
        super().__init__(EnemyKind("snowball", roll, from_level=math.inf), tile, SNOWBALL_PACE, 0)
        self.quarry, self.state, self.spent = quarry, State.CHASE, False

    def think(self, race: Race) -> None:
        self.spent = self.tile == self.quarry.tile or race.gap(self, self.quarry) < TOUCH
        if self.spent:
            race.hit(self.quarry, FROZEN, FREEZE_TICKS)
        else:
            self.move(race)


def throw_snowball(race: Race, hero: Hero) -> None:
    if rival := race.rival_of(hero):
        race.enemies.append(Snowball(hero.tile, rival))


ROCKET = Gift("rocket", "finds the way for you", light_rocket)
WINGS = Gift("wings", "hop over one wall", spread_wings)
SNOWBALL = Gift("snowball", "freezes the leader", throw_snowball)
MUDDLE = Gift("muddle", "flips the leader's keys", muddle_rival)
BANANA = Gift("banana", "trips who comes next", drop_banana)
GIFTS = (ROCKET, WINGS, SNOWBALL, MUDDLE, BANANA)
