"""What one hero may know, and the bots that play from nothing else."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from final_mazeT import IDLE, Action, Actor, Controller, Direction, Grid, Hero, Meter, World


class SeenHero(NamedTuple):
    """A hero in an observation. The first five fields are those of an `Actor`."""

    tile: int
    source: int
    facing: Direction
    wait: int
    pace: int
    hearts: int
    score: int
    can_stun: bool
    can_dash: bool
    state: str
    hidden: bool  # from enemies


class SeenEnemy(NamedTuple):
    tile: int
    source: int
    facing: Direction
    wait: int
    pace: int
    kind: str
    state: str
    harmless_for: int  # ticks

    @property
    def harmful(self) -> bool:
        return not self.harmless_for


class Observation(NamedTuple):
    """All that one hero may know. It holds no seed, and nothing that the world itself uses."""

    tick: int
    grid: Grid
    me: SeenHero
    others: tuple[SeenHero, ...]
    enemies: tuple[SeenEnemy, ...]
    items: Mapping[int, str]  # their kinds, by tile
    tiles: Mapping[int, str]
    goals: tuple[int, ...]  # where to head for now; none in a mode that is only outlasted
    meters: tuple[Meter, ...]

    def position(self, actor: Any) -> tuple[float, float]:
        """Where a hero or an enemy is, in tiles, part of the way through its step."""
        return Actor.position(actor, self.grid)


# Bots look many times a second, so observing skips the named tuples' slow constructors.
make = tuple.__new__


def observe(world: World, seat: int = 0, grid: Grid | None = None) -> Observation:
    """`grid` is a copy of the world's. Whoever looks often keeps one, along with its searches."""
    heroes = [seen_hero(world, hero) for hero in world.heroes]
    enemies = [
        make(SeenEnemy, (e.tile, e.source, e.facing, e.wait, e.pace, e.kind, state, harmless))
        for e, (state, harmless) in zip(world.enemies, world.enemy_states())  # noqa: B905 (speed)
    ]
    hero, me = world.heroes[seat], heroes.pop(seat)
    items, tiles = MappingProxyType(world.items.copy()), MappingProxyType(world.tiles.copy())
    actors = (world.tick, grid or world.grid.copy(), me, tuple(heroes), tuple(enemies))
    return make(Observation, (*actors, items, tiles, world.goals(hero), world.meters(hero)))


def seen_hero(world: World, hero: Hero) -> SeenHero:
    can_stun = world.tick >= hero.may_stun_from and "stun" in world.actions
    can_dash = world.tick >= hero.may_dash_from and "dash" in world.actions
    step = (hero.tile, hero.source, hero.facing, hero.wait, hero.pace)
    rest = (hero.hearts, hero.score, can_stun, can_dash, world.state_of(hero), world.hidden(hero))
    return make(SeenHero, step + rest)


class Bot(Controller):
    """A controller that plays from observations alone."""

    meanwhile = IDLE  # what it does on the ticks when it does not look
    _grids: tuple[Grid | None, Grid | None] = (None, None)  # the world's, and its own copy

    def act(self, world: World) -> Action:
        if not self.looks(world.tick, world.heroes[self.seat].wait):
            return self.meanwhile
        if self._grids[0] is not world.grid:
            self._grids = world.grid, world.grid.copy()
        return self.decide(observe(world, self.seat, self._grids[1]))

    def looks(self, tick: int, wait: int) -> bool:
        """Whether it wants an observation, with `wait` ticks of its hero's step to go."""
        return not wait

    @abstractmethod
    def decide(self, seen: Observation) -> Action: ...
