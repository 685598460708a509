"""The rules of City Escape: gather the supplies, then reach the helicopter."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import partial

from ai_maze.addons.city.city import City
from ai_maze.addons.city.saved_cities import built_in_city
from ai_maze.addons.city.zombies import RUNNER, ZOMBIE
from ai_maze.addons.city.zones import ZONE_TICKS, SafeZone, Sheltering
from final_mazeT import (
    EXIT_POINTS,
    ITEMS,
    PLAYER_PACE,
    SPEED_POINTS,
    TICK_RATE,
    Action,
    Direction,
    Hero,
    ItemKind,
    Meter,
    Setup,
    Snapshot,
    Stage,
    Status,
    clamp,
    distance_field,
    register,
    ticks,
)

FLOOR_PER_SUPPLY, FEWEST_SUPPLIES, MOST_SUPPLIES = 150, 3, 6
FLOOR_PER_PICK_UP = 330  # of each kind
SPREAD = 7  # spots that are tried for each thing; the loneliest is taken
SUPPLY_POINTS, HEART_POINTS, BOOST_POINTS = 150, 100, 25
NEWS_TICKS = ticks(3)

BOOSTS = {"speed": ticks(8), "invisibility": ticks(6)}
BOOST_LABELS = {"speed": "Speed", "invisibility": "Unseen"}
FAST_PACE = 6

ZONES = 3

JUNCTIONS_PER_ZOMBIE = 7  # not floor: a town with few ways round can bear only a few
JUNCTIONS_PER_RECRUIT = 80  # more wake with each supply
RUNNER_EVERY = 4
SPAWN_RADIUS = 18  # just out of sight, if the city is large enough


def boost(kind: str, world: CityWorld, hero: Hero) -> None:
    hero.boosts[kind] = world.tick + BOOSTS[kind]


def gather(world: CityWorld, hero: Hero) -> None:
    world.gathered += 1
    world.wake(JUNCTIONS_PER_RECRUIT)
    if world.gathered == world.wanted:
        world.emit("evacuation", world.helipad)
        world.announce("The helicopter is here. Run!")


SUPPLY = register(ItemKind("supply", SUPPLY_POINTS, effect=gather))
for name in BOOSTS:
    register(ItemKind(name, BOOST_POINTS, effect=partial(boost, name)))


class CityWorld(Sheltering):
    def __init__(self, seed: int, setup: Setup, city: City | None = None) -> None:
        super().__init__(seed, setup)
        self.city = city or built_in_city()
        self.steered: dict[Hero, Direction] = {}  # the last move of each that took effect
        self.news, self.news_until = "", 0
        self.set_out()
        self.par = self.nearest_first_tour() * PLAYER_PACE
        self.wake(JUNCTIONS_PER_ZOMBIE)

    # Setting out

    def set_out(self) -> None:
        grid = self.city.grid
        junctions = [grid.tile(x, y) for x, y in self.city.junctions]
        # The far ends of long dead ends make dull errands.
        lively = sorted(grid.floor, key=distance_field(grid, *junctions).__getitem__)
        lively = lively[: len(lively) * 2 // 3]
        taken = [self.rng.choice(junctions)]

        def place(spots: Sequence[int], away_from: Sequence[int]) -> int:
            free = [t for t in spots if t not in taken] or [t for t in lively if t not in taken]
            tried = self.rng.choices(free, k=SPREAD)
            taken.append(max(tried, key=lambda t: min(grid.manhattan(t, a) for a in away_from)))
            return taken[-1]

        self.place_heroes(taken[0])
        self.helipad = place(junctions, taken)
        self.stage = Stage(grid, self.helipad, scenery=self.city.to_document())
        self.wanted = int(
            clamp(len(grid.floor) // FLOOR_PER_SUPPLY, FEWEST_SUPPLIES, MOST_SUPPLIES)
        )
        self.items = {place(lively, taken): SUPPLY.name for _ in range(self.wanted)}
        self.gathered = 0
        self.zones = [SafeZone(place(junctions, taken)) for _ in range(ZONES)]
        for kind in ("heart", *BOOSTS) * math.ceil(len(grid.floor) / FLOOR_PER_PICK_UP):
            self.items[place(lively, taken)] = kind

    def nearest_first_tour(self) -> int:
        """The steps of an undisturbed run that always goes for the nearest supply."""
        here, left, steps = self.heroes[0].tile, self.supplies(), 0
        while left:
            distances = self.grid.field_to(here)
            here = min(left, key=distances.__getitem__)
            left.remove(here)
            steps += distances[here]
        return steps + self.grid.field_to(here)[self.helipad]

    def wake(self, junctions_each: int) -> None:
        spots = self.spawn_spots(SPAWN_RADIUS) or self.spawn_spots()
        count = self.director.enemy_count(len(self.city.junctions) / junctions_each)
        for tile in self.rng.sample(spots, min(count, len(spots))):
            self.add_zombie(tile)

    def add_zombie(self, tile: int) -> None:
        runs = len(self.enemies) % RUNNER_EVERY == RUNNER_EVERY - 1
        self.add_enemy(RUNNER if runs else ZOMBIE, tile)

    # Following the street

    def meaning(self, hero: Hero, move: Direction | None) -> Direction | None:
        """A key that stays down means "onwards" wherever it would stop or reverse the hero."""
        if move is None or move is not self.steered.get(hero):
            return move
        if hero.wait:
            return None
        reverses = move is hero.facing.opposite and hero.source != hero.tile
        if not reverses and self.grid.beside(hero.tile, move) is not None:
            return move
        exits = [self.grid.direction(hero.tile, t) for t in self.grid.neighbours[hero.tile]]
        onwards = [way for way in exits if way is not hero.facing.opposite]
        if len(onwards) == 1:
            return onwards[0]
        return hero.facing if hero.facing in onwards else move

    def can_go(self, direction: Direction, seat: int = 0) -> bool:
        meant = self.meaning(self.heroes[seat], direction)
        return meant is not None and super().can_go(meant, seat)

    def move_hero(self, hero: Hero, move: Direction | None) -> None:
        meant = self.meaning(hero, move)
        if move and self.can_go(move, hero.seat):
            self.steered[hero] = move
        super().move_hero(hero, meant)

    # A tick

    def advance(self, action: Action) -> None:
        for hero in self.heroes:
            if hero.boosts:
                hero.boosts = {kind: end for kind, end in hero.boosts.items() if end > self.tick}
        if self.tend_zones():
            self.announce("The safe zone is recharging")
        super().advance(action)

    def end_step(self, hero: Hero) -> None:
        super().end_step(hero)
        if hero.tile != self.helipad:
            return
        if self.gathered < self.wanted:
            self.announce(f"Find the supplies first: {self.wanted - self.gathered} to go")
        else:
            speed = min(1.0, self.par / self.tick)
            hero.score += round(EXIT_POINTS + SPEED_POINTS * speed + HEART_POINTS * hero.hearts)
            hero.escaped = True
            self.retire(hero)

    def announce(self, news: str) -> None:
        self.news, self.news_until = news, self.tick + NEWS_TICKS

    def supplies(self) -> list[int]:
        return [tile for tile, kind in self.items.items() if ITEMS[kind] is SUPPLY]

    def goals(self, hero: Hero) -> tuple[int, ...]:
        return tuple(self.supplies()) or (self.helipad,)

    def pace_of(self, hero: Hero) -> int:
        return FAST_PACE if "speed" in hero.boosts else PLAYER_PACE

    def hidden(self, hero: Hero) -> bool:
        return hero in self.shelters or "invisibility" in hero.boosts

    # What it looks like

    def state_of(self, hero: Hero) -> str:
        if "invisibility" in hero.boosts:
            return "invisible"
        return super().state_of(hero) or "dash" * ("speed" in hero.boosts)

    def snapshot(self, lag: float = 0) -> Snapshot:
        snapshot = super().snapshot(lag)
        places = {zone.tile: zone.item for zone in self.zones}
        places[self.helipad] = "helicopter" if self.gathered == self.wanted else "helipad"
        return snapshot._replace(items={**places, **snapshot.items})

    def status(self) -> Status:
        status, done = super().status(), self.gathered == self.wanted
        return status._replace(
            headline="To the helicopter!" if done else f"Supplies {self.gathered} of {self.wanted}",
            banner=self.news if self.tick < self.news_until else "",
        )

    def meters(self, hero: Hero) -> tuple[Meter, ...]:
        return (*super().meters(hero), *self.timers(hero))

    def timers(self, hero: Hero) -> Iterator[Meter]:
        running = [(BOOST_LABELS[k], end - self.tick, BOOSTS[k]) for k, end in hero.boosts.items()]
        if hero in self.shelters:
            running.append(("Safe", self.shelters[hero].charge, ZONE_TICKS))
        for label, left, full in running:
            yield Meter(f"{label} {math.ceil(left / TICK_RATE)}s", left / full)
