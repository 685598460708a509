"""Lost in a Maze: a guarded way out, treasure off it, a par, and a director who sets the pace."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import replace
from enum import Enum
from functools import partial

from ai_maze.addons.adventure import levels
from ai_maze.addons.adventure.enemies import BLOCKER, HUNTER, Creature
from ai_maze.addons.adventure.kinds import COIN, GATE, GEM, KEY
from ai_maze.addons.adventure.placing import Site
from ai_maze.addons.adventure.rules import (
    CHAIN_TICKS,
    SCARY_RANGE,
    WALKING_SPEED,
    Adventure,
    Medal,
    more,
)
from final_mazeT import (
    ENEMIES,
    EXIT_POINTS,
    ITEMS,
    PLAYER_PACE,
    TICK_RATE,
    TILES,
    UNREACHABLE,
    Action,
    Enemy,
    Hero,
    MazeWorld,
    Meter,
    Recipe,
    Setup,
    Stage,
    Status,
    carve_maze,
    descend,
    open_loops,
    ticks,
)

FIRST_SIZE, GROWTH = (21, 11), (4, 2)
GROWS_AT = (2, 4, 7, 10)  # levels; after the last, a maze would no longer fit the screen
SPEED_UP, FASTEST = 0.01, 1.5  # of enemies, with each level
LEVELS_A_THREAT = 15  # every so many levels there is one more of each threat
PAR_SLACK, PAR_SECONDS = 1.5, 3  # times a run with nothing in the way, and on top of that
PAR_POINTS, UNTOUCHED_POINTS = 300, 200
STAMINA, WINDED = 18, ticks(4)  # steps of a chase, after which a chaser gives up for so long
AMBUSH_FROM = 4  # every so many levels, a level may have one more ambush
AMBUSH_GAP, AMBUSH_LEAD = 11, 14  # the fewest and the most steps ahead of the hero


class Phase(Enum):
    """The director's pacing. Its value is its seconds, and how far hunters see in it."""

    BUILD_UP = (8, 1.0)
    PEAK = (5, 2.0)
    REST = (5, 0.0)


NEXT_PHASE = {Phase.BUILD_UP: Phase.PEAK, Phase.PEAK: Phase.REST, Phase.REST: Phase.BUILD_UP}


class MazeAdventure(Adventure, MazeWorld):
    campaign = levels.DAY
    floor_per_hunter, hunter_speed = 150, 1.0
    landmarks: tuple[str, ...] = ()  # tiles that are as well worth a detour as a pick-up

    def __init__(self, seed: int, setup: Setup) -> None:
        self.plan = self.campaign.plan(setup.level)
        self.key: int | None = None  # where it lies, while the exit is locked
        self.detour = 0  # the steps that going round the knights adds
        self.steps_run: Counter[Enemy] = Counter()
        self.winded_until: Counter[Enemy] = Counter()
        super().__init__(seed, setup)
        self.stage = replace(self.stage, scenery={"place": self.plan.place})
        if self.key is not None:
            onwards = self.to_exit[self.key]
            self.route = (self.key, *self.route)
            self.to_exit = [steps + onwards for steps in self.grid.field_to(self.key)]
            self.optimal = self.to_exit[self.player.tile]
        running = (self.optimal + self.detour) * PLAYER_PACE / TICK_RATE
        self.par = math.ceil(PAR_SLACK * running + PAR_SECONDS)
        self.all_gems = sum(name == GEM.name for name in self.items.values())
        self.ambushes = setup.level // AMBUSH_FROM if not setup.layout else 0
        self.phase, self.phase_ends = Phase.BUILD_UP, ticks(Phase.BUILD_UP.value[0])

    # Setting out

    def generate(self, recipe: Recipe) -> None:
        growth = sum(self.level >= level for level in GROWS_AT) + recipe.head_start
        width, height = FIRST_SIZE[0] + growth * GROWTH[0], FIRST_SIZE[1] + growth * GROWTH[1]
        grid = open_loops(carve_maze(width, height, self.rng), self.rng)
        way_out = grid.tile(width - 2, height - 2)
        self.stage = Stage(grid, way_out, recipe.fog)
        self.place_heroes(grid.tile(1, 1))
        speed = WALKING_SPEED * min(FASTEST, recipe.speed + SPEED_UP * (self.level - 1))
        site = Site(self, way_out, levels.KEY in self.plan.features, speed)
        self.furnish(site, recipe)
        self.add_roamers(site, recipe)
        self.scatter_rows()
        self.detour = len(site.way_round(site.beats)) - len(site.way)

    def furnish(self, site: Site, recipe: Recipe) -> None:
        if len(site.stops) > 1:
            self.key, way_out = site.stops
            self.items[self.key] = KEY.name
            self.floor.lay(GATE, [way_out])
        site.hide_gems(min(3, 1 + self.level // 4))
        site.lay_trails(2 + self.level // 6)
        for feature in reversed(self.plan.features):  # the newest has first choice of the floor
            usual = 1 + min(self.level, 45) // LEVELS_A_THREAT + (feature in self.plan.leads)
            if feature.place:
                feature.place(site, self.pressure.enemy_count(usual * recipe.enemies))

    def add_roamers(self, site: Site, recipe: Recipe) -> None:
        """Hunters, and in turn with them any kind that another add-on brings."""
        kinds = [k for k in ENEMIES.values() if k.from_level <= self.level and k is not BLOCKER]
        usual = len(self.grid.floor) / self.floor_per_hunter * recipe.enemies
        count = self.pressure.enemy_count(usual)
        spots = [tile for tile in self.spawn_spots() if tile not in site.beats]
        for turn, tile in enumerate(self.rng.sample(spots, max(count, len(kinds)))):
            self.add_enemy(kinds[turn % len(kinds)], tile, site.speed * self.hunter_speed)

    def scatter_rows(self) -> None:
        """Hearts, and whatever else in the tables asks for a share of the floor."""
        self.tiles, floor = self.floor.update(0), len(self.grid.floor)
        for name, item in ITEMS.items():
            if item is not COIN:
                self.scatter(name, item.spare + (item.floor_each and floor // item.floor_each))
        for ground in TILES.values():
            self.floor.lay(
                ground, self.free_tiles(ground.floor_each and floor // ground.floor_each)
            )
        self.tiles = {}

    # The way out

    def goals(self, hero: Hero) -> tuple[int, ...]:
        return super().goals(hero) if self.key is None else (self.key,)

    def way_ahead(self, hero: Hero) -> list[int]:
        return descend(self.grid, self.grid.field_to(self.goals(hero)[0]), hero.tile, AMBUSH_LEAD)

    def unlock(self) -> None:
        self.key, self.to_exit = None, self.grid.field_to(self.route[-1])
        self.floor.lift(self.route[-1])
        self.announce("The gate is open!")

    def efficiency_of(self, hero: Hero) -> float:
        return self.optimal / (self.optimal + len(hero.wrong_steps))

    def end_step(self, hero: Hero) -> None:
        rewarded = hero.tile in self.items or self.tiles.get(hero.tile) in self.landmarks
        super().end_step(hero)
        if rewarded:
            self.forgive(hero)

    def try_to_catch(self, enemy: Creature) -> None:
        super().try_to_catch(enemy)
        if enemy not in self.enemies:
            self.forgive(min(self.playing, key=partial(self.gap, enemy)))

    def forgive(self, hero: Hero) -> None:
        """No step that led straight to a reward was a wrong one."""
        trail, to_reward = hero.trail, self.grid.field_to(hero.trail[-1])
        first = len(trail) - 1
        while first and to_reward[trail[first - 1]] > to_reward[trail[first]]:
            first -= 1
        hero.wrong_steps[:] = [step for step in hero.wrong_steps if step <= first]
        self.wrong = len(self.player.wrong_steps)

    def chased_at(self, tile: int) -> bool:
        """Near any threat, no move is wrong."""
        near = self.grid.manhattan
        traps = (other for other, name in self.tiles.items() if TILES[name].danger)
        threats = (*traps, *(enemy.tile for enemy in self.enemies))
        return any(near(other, tile) <= SCARY_RANGE for other in threats)

    def escape(self, hero: Hero) -> None:
        if self.key is not None:
            self.emit("locked", hero.tile)
            self.announce("Locked. Fetch the key!")
            return
        self.earn(hero, self.efficiency_of(hero) * EXIT_POINTS + self.bonus())
        hero.escaped = True
        self.retire(hero)

    def bonus(self) -> float:
        """Under par the bonus is whole, and by twice par it has gone."""
        pace = min(1, max(0, 2 - self.seconds / self.par))
        return PAR_POINTS * pace + UNTOUCHED_POINTS * (not self.hits)

    def treasure(self) -> tuple[str, list[str]]:
        """What the medal asks for, and what of that is still missing."""
        return "Every gem", more(self.all_gems - self.gems, "gem")

    def medals(self) -> tuple[Medal, ...]:
        late, (treasure, missed) = self.seconds - self.par, self.treasure()
        hits = f"{self.hits} hit{'s' * (self.hits > 1)} fewer"
        rows = (
            ("Time", late <= 0, f"Out in {self.par} s", f"{late:.1f} s quicker"),
            ("Treasure", not missed, treasure, " and ".join(missed)),
            ("Untouched", not self.hits, "Lose no heart", hits),
        )
        return tuple(Medal(name, self.won and done, goal, lack) for name, done, goal, lack in rows)

    # Chasers tire, so a loop shakes them off

    def walk(self, enemy: Enemy, tile: int, pace: int) -> None:
        super().walk(enemy, tile, pace)
        if enemy.hunting and not isinstance(enemy, Creature):
            self.steps_run[enemy] += 1
            if self.steps_run[enemy] % STAMINA == 0:
                self.winded_until[enemy] = self.tick + WINDED
                self.emit("winded", tile)

    def distance_to(self, enemy: Enemy, hero: Hero) -> int:
        winded = self.tick < self.winded_until[enemy]
        return UNREACHABLE if winded else super().distance_to(enemy, hero)

    # The director's pacing

    def advance(self, action: Action) -> None:
        super().advance(action)
        if self.director.on and not self.over and self.tick >= self.phase_ends:
            self.enter(NEXT_PHASE[self.phase])

    def wound(self, hero: Hero, cause: str) -> None:
        super().wound(hero, cause)
        if self.director.on and not self.over:
            self.enter(Phase.REST)

    def enter(self, phase: Phase) -> None:
        seconds, sight = phase.value
        self.phase, self.phase_ends = phase, self.tick + ticks(seconds)
        for enemy in self.enemies:
            if not enemy.traits.sight:
                enemy.sight = sight * self.pressure.hunter_sight
        if phase is Phase.PEAK:
            self.start_peak()
        elif phase is Phase.REST:
            self.announce("The hunters have lost you, for now")

    def start_peak(self) -> None:
        hero = self.playing[0]
        self.announce("Here they come!")
        self.emit("peak", hero.tile)
        self.ambush(hero)

    def ambush(self, hero: Hero) -> None:
        """A hunter digs its way up, well ahead of a hero."""
        spots = [tile for tile in self.way_ahead(hero)[AMBUSH_GAP:] if tile not in self.tiles]
        if self.ambushes and spots:
            self.ambushes -= 1
            self.dig_up(HUNTER, spots[-1], WALKING_SPEED * self.hunter_speed)

    # How it is seen

    def novelty(self) -> levels.Feature | None:
        return None if self.tick or self.setup.layout else self.plan.new

    def meters(self, hero: Hero) -> tuple[Meter, ...]:
        _, ends = self.chains.get(hero, (0, 0))
        chain = Meter(f"Chain ×{self.multiplier(hero)}", max(0, ends - self.tick - 1) / CHAIN_TICKS)
        return *super().meters(hero), chain

    def status(self) -> Status:
        status = super().status()
        headline = f"{status.headline}  ·  Par {self.par} s  ·  Gems {self.gems}/{self.all_gems}"
        tense = self.phase is Phase.PEAK or (status.tense and self.phase is not Phase.REST)
        return status._replace(headline=headline, tense=tense)
