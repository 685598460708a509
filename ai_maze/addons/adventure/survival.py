"""Survival: named waves that build up, peak and rest, in an arena that changes under them."""

from __future__ import annotations

import math
from collections import deque
from dataclasses import replace
from functools import lru_cache

from ai_maze.addons.adventure.enemies import HUNTER
from ai_maze.addons.adventure.floor import Floor
from ai_maze.addons.adventure.kinds import COIN, GEM, STAR
from ai_maze.addons.adventure.levels import Feature
from ai_maze.addons.adventure.rules import WALKING_SPEED, Adventure, Medal, more
from ai_maze.addons.adventure.waves import SPIKES, wave_for
from ai_maze.simulation.reviving import Reviving
from final_mazeT import (
    ENEMIES,
    TICK_RATE,
    Enemy,
    EnemyKind,
    Hunt,
    Setup,
    Status,
    SurvivalWorld,
    ticks,
)

PLACES = ("circus", "glacier", "volcano", "sweets", "tomb")
WAVES_A_PLACE = 3
WAVE_TICKS, REST_TICKS = ticks(25), ticks(4)  # as in the game's own Survival
PEAK_AT = ticks(11)  # the second half of a wave comes all at once
SPEED_UP = 0.06  # a wave
CLEARANCE = 6  # tiles between a burrow and any hero
STAR_EVERY = 4  # waves
TRAIL = 6  # coins
PAR, GEM_GOAL = 90, 3  # seconds; gems


@lru_cache(maxsize=4)
def off_centre(width: int, height: int) -> list[tuple[float, float]]:
    """Where each tile is, from -1 to 1 each way."""
    return [
        (2 * x / (width - 1) - 1, 2 * y / (height - 1) - 1)
        for y in range(height)
        for x in range(width)
    ]


@lru_cache(maxsize=128)
def nearest_first(width: int, height: int, spot: tuple[float, float]) -> list[int]:
    places = off_centre(width, height)
    return sorted(range(len(places)), key=lambda tile: math.dist(places[tile], spot))


def close_in(enemy: Enemy, hunt: Hunt) -> None:
    """A hunter's own step. With no wall in the box between it and its hero, it needs no search."""
    here, target, width = enemy.tile, enemy.quarry.tile, hunt.grid.width
    across, down = target % width - here % width, target // width - here // width
    corner = here + min(0, across) + min(0, down) * width
    for row in range(corner, corner + abs(down) * width + 1, width):
        if 1 in hunt.grid.walls[row : row + abs(across) + 1]:
            HUNTER.chase(enemy, hunt)
            return
    ways = [
        way * step for gap, step in ((down, width), (across, 1)) if (way := (gap > 0) - (gap < 0))
    ]
    if nearer := [here + way for way in ways if here + way not in hunt.claimed]:
        enemy.target = target
        hunt.walk(enemy, hunt.rng.choice(nearer), enemy.chase_pace)
    else:
        enemy.target, enemy.wakes = target, hunt.tick + enemy.chase_pace // 2


ARENA_HUNTER = replace(HUNTER, chase=close_in)


class SurvivalAdventure(Reviving, Adventure, SurvivalWorld):
    severity = 0.15  # a run gets harder by itself, and a good one should be long

    def __init__(self, seed: int, setup: Setup) -> None:
        self.hits_before = self.clean_waves = 0
        self.arrivals: deque[tuple[int, EnemyKind, tuple[float, float]]] = deque()  # by tick
        super().__init__(seed, setup)
        self.change_floor()
        self.stage = replace(self.stage, scenery={"places": self.itinerary()})

    def itinerary(self) -> list[tuple[int, str]]:
        """The tick from which the arena is in each place. It moves during a rest."""
        first, stops = self.level - 1, []
        for wave in range(first, first + WAVES_A_PLACE * len(PLACES) * 2):
            if wave == first or not wave % WAVES_A_PLACE:
                tick = max(0, (wave - first) * (WAVE_TICKS + REST_TICKS) - REST_TICKS // 2)
                stops.append((tick, PLACES[wave // WAVES_A_PLACE % len(PLACES)]))
        return stops

    # A wave

    def start_wave(self) -> None:
        director, self.director = self.director, self.pressure
        super().start_wave()
        self.director, self.wave, self.hits_before = director, wave_for(self.level), self.hits
        self.peak_at = self.tick + PEAK_AT
        kinds = self.line_up()
        early = len(kinds) // 2
        for turn, kind in enumerate(kinds):
            spot = self.wave.formation(turn % (early + 1), early + 1)
            delay = PEAK_AT * turn // (2 * early) if turn < early else PEAK_AT + 6 * (turn - early)
            self.arrivals.append((self.tick + delay, kind, spot))
        self.announce(self.wave.name)
        if not self.setup.layout:
            self.lay_trail()

    def line_up(self) -> list[EnemyKind]:
        usual = [k for k in ENEMIES.values() if k.from_level <= self.level for _ in range(k.share)]
        usual = [ARENA_HUNTER if kind is HUNTER else kind for kind in usual]
        kinds = [usual[turn % len(usual)] for turn in range(self.wave_size)]
        if special := self.wave.special:
            count = min(len(kinds), self.pressure.enemy_count(self.wave.specials))
            for turn in range(count):
                kinds[turn * len(kinds) // count] = special
        return kinds

    def reinforce(self) -> None:
        while self.arrivals and self.tick >= self.arrivals[0][0]:
            _, kind, spot = self.arrivals.popleft()
            if (tile := self.free_tile_near(spot)) is not None:
                self.dig_up(kind, tile, WALKING_SPEED * (1 + SPEED_UP * (self.level - 1)))
        if self.tick == self.peak_at:
            self.start_peak()
        if self.resting and self.phase_ends - self.tick == REST_TICKS // 2 - 1:
            self.change_floor()

    def free_tile_near(self, spot: tuple[float, float]) -> int | None:
        grid, burrows = self.grid, (tile for mark in self.floor.marks for tile in mark.tiles)
        taken = {*burrows, *self.claimed, *self.tiles}
        for tile in nearest_first(grid.width, grid.height, spot):
            free = not grid.walls[tile] and tile not in taken
            if free and all(grid.manhattan(tile, hero.tile) >= CLEARANCE for hero in self.playing):
                return tile
        return None

    def start_peak(self) -> None:
        """The most danger, and the best reason to run into it."""
        self.announce("Here they come!")
        self.emit("peak", self.playing[0].tile)
        if not self.setup.layout:
            self.scatter(GEM.name, 1)
            self.scatter(STAR.name, not self.level % STAR_EVERY)

    def clear_wave(self) -> None:
        director, clean = self.director, self.hits == self.hits_before
        super().clear_wave()
        self.clean_waves += clean
        if not clean:  # scraping through is no reason to make it harder
            self.director = director
        self.items = {
            t: name for t, name in self.items.items() if name not in (GEM.name, STAR.name)
        }
        self.arrivals.clear()
        self.floor = Floor()
        harder = self.director.difficulty > director.difficulty
        self.praise = "Untouched! The director steps it up." if harder else "Wave cleared!"

    def reward(self, points: int) -> None:
        super().reward(round(points * self.director.difficulty))

    # The arena

    def change_floor(self) -> None:
        wave = wave_for(self.level + self.resting)
        places = off_centre(self.grid.width, self.grid.height)
        tiles = [tile for tile in self.grid.floor if wave.pattern(*places[tile])]
        if wave.ground is SPIKES:
            self.floor.lay_spikes(tiles, self.tick)
        else:
            self.floor.lay(wave.ground, tiles)

    def lay_trail(self) -> None:
        """A row of coins, for a chain. Those that are left over from the last one go."""
        coins = [tile for tile, name in self.items.items() if name == COIN.name]
        for tile in coins[COIN.in_arena :]:
            del self.items[tile]
        for first in self.free_tiles(8):
            row = range(first, first + TRAIL)
            if not any(self.grid.walls[tile] or tile in self.items for tile in row):
                self.items |= dict.fromkeys(row, COIN.name)
                return

    def scatter(self, kind: str, count: int) -> None:
        lying = sum(name == kind for name in self.items.values())
        super().scatter(kind, 0 if kind == COIN.name and lying >= COIN.in_arena else count)

    # How it is seen

    def novelty(self) -> Feature | None:
        return wave_for(self.level + 1).new if self.resting else None

    def medals(self) -> tuple[Medal, ...]:
        short, missed = PAR - self.seconds, GEM_GOAL - self.gems
        return (
            Medal("Time", short <= 0, f"Last {PAR} s", f"{math.ceil(short)} s longer"),
            Medal("Treasure", missed <= 0, f"{GEM_GOAL} gems", "".join(more(missed, "gem"))),
            Medal("Untouched", self.clean_waves > 0, "A clean wave", "A wave with no hit"),
        )

    def results(self) -> dict[str, str]:
        return super().results() | {"Gems": str(self.gems)}

    def status(self) -> Status:
        status, left = super().status(), math.ceil((self.phase_ends - self.tick) / TICK_RATE)
        if self.resting:
            coming = wave_for(self.level + 1).name
            return status._replace(banner=f"{self.praise}  Next: {coming}, in {left}")
        headline = f"Wave {self.level}: {self.wave.name}  ·  {left} s"
        return status._replace(headline=headline, tense=self.tick >= self.peak_at)
