"""The rules of City Escape: gather the supplies, then reach the helicopter."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ai_maze.city.atlas import built_in_city
from ai_maze.city.city import City
from ai_maze.city.zombies import Zombie
from final_mazeT import (
    COIN_POINTS,
    EXIT_POINTS,
    PLAYER_PACE,
    SPEED_POINTS,
    TICK_RATE,
    UNREACHABLE,
    Action,
    Actor,
    Direction,
    Enemy,
    Hunt,
    Meter,
    Setup,
    Snapshot,
    Stage,
    Status,
    clamp,
    distance_field,
    ticks,
)

FLOOR_PER_SUPPLY, FEWEST_SUPPLIES, MOST_SUPPLIES = 150, 3, 6
FLOOR_PER_PICK_UP = 330  # of each kind
SPREAD = 7  # spots that are tried for each thing; the loneliest is taken
SUPPLY_POINTS, HEART_POINTS = 150, 100
NEWS_TICKS = ticks(3)

BOOSTS = {"speed": ticks(8), "invisibility": ticks(6)}
BOOST_LABELS = {"speed": "Speed", "invisibility": "Unseen"}
FAST_PACE = 6

ZONES = 3
ZONE_RADIUS = 2  # tiles, as the crow flies
ZONE_TICKS = ticks(6)
ZONE_RECHARGE = 3  # ticks of rest for each tick of shelter
ZONE_LEVELS = 12  # the steps in which a snapshot tells a zone's charge

JUNCTIONS_PER_ZOMBIE = 7  # not floor: a town with few ways round can bear only a few
JUNCTIONS_PER_RECRUIT = 80  # more wake with each supply
ZOMBIE_SPEED, RUNNER_SPEED = 3.2, 4.4  # tiles a second, in a chase at difficulty 1
RUNNER_EVERY = 4
SPAWN_RADIUS = 18  # just out of sight, if the city is large enough


@dataclass
class SafeZone:
    """Floodlights that drain while they shelter the player. Once flat, they need a full charge."""

    tile: int
    charge: int = ZONE_TICKS
    lit: bool = True

    def drain(self) -> None:
        self.charge -= 1
        self.lit = self.charge > 0

    def recharge(self) -> None:
        self.charge = min(ZONE_TICKS, self.charge + 1)
        self.lit = self.lit or self.charge == ZONE_TICKS

    @property
    def item(self) -> str:
        return zone_item(self.lit, self.charge * ZONE_LEVELS // ZONE_TICKS)


def zone_item(lit: bool, level: int) -> str:
    return f"{'zone' if lit else 'flat zone'} {level}"


class CityWorld(Hunt):
    def __init__(self, seed: int, setup: Setup, city: City | None = None) -> None:
        super().__init__(seed, setup)
        self.city = city or built_in_city()
        self.boosts: dict[str, int] = {}  # the tick at which each ends
        self.shelter: SafeZone | None = None
        self.steered: Direction | None = None  # the last move that took effect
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

        self.player = Actor("player", taken[0])
        self.helipad = place(junctions, taken)
        self.stage = Stage(grid, self.helipad, scenery=self.city.to_document())
        self.wanted = int(
            clamp(len(grid.floor) // FLOOR_PER_SUPPLY, FEWEST_SUPPLIES, MOST_SUPPLIES)
        )
        self.items = {place(lively, taken): "supply" for _ in range(self.wanted)}
        self.gathered = 0
        self.zones = [SafeZone(place(junctions, taken)) for _ in range(ZONES)]
        for kind in ("heart", *BOOSTS) * math.ceil(len(grid.floor) / FLOOR_PER_PICK_UP):
            self.items[place(lively, taken)] = kind

    def nearest_first_tour(self) -> int:
        """The steps of an undisturbed run that always goes for the nearest supply."""
        here, left, steps = self.player.tile, self.goals, 0
        while left:
            distances = self.field_to(here)
            here = min(left, key=distances.__getitem__)
            left.remove(here)
            steps += distances[here]
        return steps + self.field_to(here)[self.helipad]

    def wake(self, junctions_each: int) -> None:
        grid, here = self.grid, self.player.tile
        spots = [tile for tile in grid.floor if self.may_spawn_on(tile)]
        spots = [tile for tile in spots if grid.manhattan(tile, here) >= SPAWN_RADIUS] or spots
        count = self.director.enemy_count(len(self.city.junctions) / junctions_each)
        for tile in self.rng.sample(spots, min(count, len(spots))):
            self.add_zombie(tile)

    def add_zombie(self, tile: int) -> None:
        runs = len(self.enemies) % RUNNER_EVERY == RUNNER_EVERY - 1
        kind, speed = ("runner", RUNNER_SPEED) if runs else ("zombie", ZOMBIE_SPEED)
        self.add(Zombie(tile, self.director.enemy_pace(speed), self.director.hunter_sight, kind))

    # Following the street

    def meaning(self, move: Direction | None) -> Direction | None:
        """A key that stays down means "onwards" wherever it would stop or reverse the player."""
        player = self.player
        if move is None or move is not self.steered:
            return move
        if player.wait:
            return None
        reverses = move is player.facing.opposite and player.source != player.tile
        if not reverses and self.grid.beside(player.tile, move) is not None:
            return move
        exits = [self.grid.direction(player.tile, t) for t in self.grid.neighbours[player.tile]]
        onwards = [way for way in exits if way is not player.facing.opposite]
        if len(onwards) == 1:
            return onwards[0]
        return player.facing if player.facing in onwards else move

    def can_go(self, direction: Direction) -> bool:
        meant = self.meaning(direction)
        return meant is not None and super().can_go(meant)

    def move_player(self, move: Direction | None) -> None:
        meant = self.meaning(move)
        if move and self.can_go(move):
            self.steered = move
        super().move_player(meant)

    # A tick

    def advance(self, action: Action) -> None:
        self.boosts = {kind: ends for kind, ends in self.boosts.items() if ends > self.tick}
        self.tend_zones()
        super().advance(action)

    def tend_zones(self) -> None:
        here, before = self.player.position(self.grid), self.shelter
        near = (z for z in self.zones if math.dist(self.grid.xy(z.tile), here) <= ZONE_RADIUS)
        self.shelter = next((zone for zone in near if zone.lit), None)
        for zone in self.zones:
            if zone is self.shelter:
                zone.drain()
            elif self.tick % ZONE_RECHARGE == 0:
                zone.recharge()
        if self.shelter and not before:
            self.emit("shelter", self.shelter.tile)
        if before and not before.lit:
            self.emit("blackout", before.tile)
            self.announce("The safe zone is recharging")

    def arrive(self, tile: int) -> None:
        super().arrive(tile)
        if tile != self.helipad:
            return
        if self.gathered < self.wanted:
            self.announce(f"Find the supplies first: {self.wanted - self.gathered} to go")
        else:
            speed = min(1.0, self.par / self.tick)
            self.score += round(EXIT_POINTS + SPEED_POINTS * speed + HEART_POINTS * self.hearts)
            self.win()

    def collect(self, kind: str) -> None:
        super().collect(kind)
        if kind in BOOSTS:
            self.boosts[kind] = self.tick + BOOSTS[kind]
            self.score += COIN_POINTS
        elif kind == "supply":
            self.gathered += 1
            self.score += SUPPLY_POINTS
            self.wake(JUNCTIONS_PER_RECRUIT)
            if self.gathered == self.wanted:
                self.emit("evacuation", self.helipad)
                self.announce("The helicopter is here. Run!")

    def announce(self, news: str) -> None:
        self.news, self.news_until = news, self.tick + NEWS_TICKS

    @property
    def goals(self) -> list[int]:
        return [tile for tile, kind in self.items.items() if kind == "supply"] or [self.helipad]

    def player_pace(self) -> int:
        return FAST_PACE if "speed" in self.boosts else PLAYER_PACE

    @property
    def unseen(self) -> bool:
        return self.shelter is not None or "invisibility" in self.boosts

    @property
    def protected(self) -> bool:
        return self.unseen or super().protected

    def distance_to_player(self, enemy: Enemy) -> int:
        return UNREACHABLE if self.unseen else super().distance_to_player(enemy)

    # What it looks like

    def snapshot(self, lag: float = 0) -> Snapshot:
        snapshot = super().snapshot(lag)
        places = {zone.tile: zone.item for zone in self.zones}
        places[self.helipad] = "helicopter" if self.gathered == self.wanted else "helipad"
        boosted = "dash" if "speed" in self.boosts else ""
        state = "invisible" if "invisibility" in self.boosts else snapshot.player.state or boosted
        player = snapshot.player._replace(state=state)
        return snapshot._replace(player=player, items={**places, **snapshot.items})

    def status(self) -> Status:
        status, done = super().status(), self.gathered == self.wanted
        return status._replace(
            headline="To the helicopter!" if done else f"Supplies {self.gathered} of {self.wanted}",
            meters=(*status.meters, *self.timers()),
            banner=self.news if self.tick < self.news_until else "",
        )

    def timers(self) -> Iterator[Meter]:
        running = [(BOOST_LABELS[k], end - self.tick, BOOSTS[k]) for k, end in self.boosts.items()]
        if self.shelter:
            running.append(("Safe", self.shelter.charge, ZONE_TICKS))
        for label, left, full in running:
            yield Meter(f"{label} {math.ceil(left / TICK_RATE)}s", left / full)
