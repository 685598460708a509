"""A whole run: lessons, floors, bosses and camps, one room after another."""

from __future__ import annotations

from collections import Counter
from copy import deepcopy
from dataclasses import astuple, replace
from functools import partial
from itertools import cycle

from ai_maze.addons.descent import camp, floors, terrain
from ai_maze.addons.descent.bosses import LIVES, Boss, Overseer
from ai_maze.addons.descent.enemy import Thinker
from ai_maze.addons.descent.floors import ZONES
from ai_maze.addons.descent.perks import CHARACTERS, PERKS
from ai_maze.addons.descent.rooms import ARENAS, LESSONS, placed
from ai_maze.addons.descent.rules import DIZZY_TICKS, RING_IT, SPOT, RoomWorld
from ai_maze.addons.descent.run import FLOORS, Notes, Run, RunSetup
from ai_maze.addons.descent.species import SPECIES
from ai_maze.addons.descent.terrain import COLUMNS, ROWS, Plan, read_plan
from final_mazeT import (
    Action,
    Director,
    Hero,
    Meter,
    Setup,
    Snapshot,
    Status,
    ticks,
)

FLOOR_POINTS, BOSS_POINTS, HEART_POINTS = 500, 2000, 1000
ZONE_HASTE, DEPTH_HASTE = 0.09, 0.06  # enemies' speed, for each zone and each harder descent
LESSON_PATIENCE = ticks(40)  # after which a lesson's stairs open anyway
HINT_DELAY = ticks(25)  # after which a boss's room shows where to stand
ARRIVAL_TICKS = ticks(1.2)  # for which a newcomer is harmless
BEAM_GAP = ticks(8)
THROES, THROE_GAP = 5, ticks(0.3)  # of a boss that has lost its last life
STRUGGLE = 2  # hits on one floor that the director takes as a death


class DescentWorld(RoomWorld):
    """Its level is the floor. `checkpoint` is the run as it should be saved."""

    time_limit = ticks(3600)

    def __init__(self, seed: int, setup: Setup) -> None:
        planned = setup if isinstance(setup, RunSetup) else None
        run = deepcopy(planned.run) if planned else Run(min(setup.level, FLOORS))
        super().__init__(seed, setup, run, (COLUMNS, ROWS))
        self.strangers = list(planned.strangers) if planned else []
        self.met: set[str] = set()
        if not run.adapts:
            self.director = Director(on=False)
        elif run.director and self.director.on:
            skill, difficulty, deaths, clears = run.director
            self.director = Director(skill, difficulty, int(deaths), int(clears)).within()
        if not run.hearts:
            character = CHARACTERS[run.hero]
            run.hearts, run.perks = [character.hearts], [*character.perks, *run.perks]
        for hero, hearts in zip(self.heroes, cycle(run.hearts)):
            hero.hearts = hearts
        self.score, self.tick = run.score, run.ticks
        self.next_room()

    # From room to room

    def next_room(self) -> None:
        run = self.run
        self.level, self.hits = run.floor, 0
        self.perks = [PERKS[name] for name in run.perks]
        self.rng = floors.dice(self.seed, run.floor)
        self.boss: Boss | None = None
        self.reserves: list[str] = []
        self.sign = ""  # the enemy that the room's sign is about
        coming = [] if run.camping else floors.CROWDS[run.floor].split()
        self.lesson = next(
            (name for name in SPECIES if name in coming and name in self.strangers), ""
        )
        self.dizzy_ticks = LESSON_PATIENCE if self.lesson else DIZZY_TICKS
        self.save()
        if run.camping:
            self.enter_camp()
        elif self.lesson:
            self.enter_lesson()
        elif run.at_boss:
            self.enter_arena()
        else:
            self.enter_floor()
        self.emit("arrive", self.plan.start)

    def save(self) -> None:
        self.run.hearts = [max(1, hero.hearts) for hero in self.heroes]
        self.run.score, self.run.ticks = self.score, self.tick
        self.run.director = list(astuple(self.director)[:4])
        self.checkpoint = deepcopy(self.run)

    @property
    def choosing(self) -> bool:
        return self.run.camping or bool(self.lesson)

    @property
    def zone(self) -> floors.Zone:
        return ZONES[self.run.zone]

    def populate(self, plan: Plan, patience: int) -> None:
        self.enter(plan, patience)
        for name, tile in plan.enemies:
            self.bring(name, tile)

    def bring(self, name: str, tile: int) -> Thinker:
        if not self.lesson:
            self.met.add(name)
        haste = 1 + ZONE_HASTE * self.run.zone + DEPTH_HASTE * self.run.depth
        return self.summon(SPECIES[name].kind, tile, haste)

    def enter_floor(self) -> None:
        plan = floors.generate(self.run, self.director, self.rng)
        self.populate(plan, ticks(7))
        self.reserves = [name for name, _ in plan.enemies]
        if self.zone.beams:
            self.after(2 * BEAM_GAP, self.fire_beam)

    def fire_beam(self) -> None:
        """The director takes a hand from afar, more often the harder it has set the game."""
        kind = SPECIES[self.zone.boss].kind
        overseer = Overseer(kind, self.plan.stairs, 1, 0)
        overseer.quarry = self.rng.choice(self.playing)
        overseer.aim_beam(self)
        self.after(round(BEAM_GAP / self.director.difficulty), self.fire_beam)

    def enter_arena(self) -> None:
        name = self.zone.boss
        plan = read_plan(placed(ARENAS[name]), self.zone.wall, name)
        self.sign = name
        self.populate(plan, ticks(30))
        (boss,) = self.enemies
        assert isinstance(boss, Boss)
        self.boss, self.reserves = boss, floors.crowd(self.run, self.director)
        self.lives = LIVES
        if self.run.rich:
            self.drop_coins(boss.tile, floors.COINS)
            self.items[plan.spots[0]] = terrain.HEART

    def enter_lesson(self) -> None:
        """Nothing is won or lost in it: a hit starts it again, and perks are left outside."""
        plan = read_plan(placed(LESSONS[self.lesson].rows), self.zone.wall, self.lesson)
        self.sign, self.perks = self.lesson, []
        self.populate(plan, ticks(20))
        if self.hits > 1:
            self.open_stairs()
        self.after(LESSON_PATIENCE, self.open_stairs)

    def enter_camp(self) -> None:
        self.enter(camp.pitch_camp(self.seed, self.run, self.zone.wall))
        self.tiles[camp.RICH_STAIRS] = terrain.SHUT_STAIRS
        self.spots = camp.PEDESTALS[1:2]
        if self.run.chosen:
            self.open_routes()

    def open_routes(self) -> None:
        self.open_stairs()
        self.tiles[camp.RICH_STAIRS] = terrain.STAIRS

    def leave(self, hero: Hero) -> None:
        run = self.run
        if self.lesson:
            self.strangers.remove(self.lesson)
        elif run.camping:
            run.camping, run.rich = False, hero.tile == camp.RICH_STAIRS
        else:
            self.clear_floor(hero)
        if not self.over:
            self.next_room()

    def clear_floor(self, hero: Hero) -> None:
        run = self.run
        hero.score += FLOOR_POINTS * (1 + run.depth) * (1 + run.rich)
        if run.floor == FLOORS:
            hero.score += HEART_POINTS * sum(each.hearts for each in self.heroes)
            self.win()
            return
        if self.hits >= STRUGGLE:
            self.director = self.director.after_death()
        elif not self.hits and run.at_boss:
            self.director = self.director.after_clear()
        for fallen in [each for each in self.heroes if not each.hearts]:
            self.revive(fallen)
        run.floor, run.camping, run.shuffles = run.floor + 1, True, 0
        run.chosen = run.healed = False

    # In a room

    def advance(self, action: Action) -> None:
        super().advance(action)
        if self.boss and self.boss.lives < self.lives and not self.over:
            self.lives = self.boss.lives
            if self.lives:
                share = len(self.reserves) // self.lives or 1
                for name in self.reserves[:share]:
                    self.reinforce(name)
                del self.reserves[:share]
            else:
                self.topple(self.boss)

    def is_ready(self, hero: Hero) -> bool:
        if self.lesson and self.spots:
            return self.next_steps().get(hero.tile) == SPOT
        return super().is_ready(hero)

    def next_steps(self) -> dict[int, str]:
        """In a lesson: the bell, if there is one to ring, and then the place to stand."""
        if any(enemy.tricked for enemy in self.enemies):
            return {}
        bells = [tile for tile, kind in self.tiles.items() if kind == terrain.BELL]
        silent = dict.fromkeys(set(bells) - self.ringing, RING_IT)
        return silent or dict.fromkeys(self.spots, SPOT)

    def reinforce(self, name: str) -> None:
        for tile in floors.lairs(self.grid, [hero.tile for hero in self.playing], self.rng, 1):
            self.bring(name, tile).stun(self.tick + ARRIVAL_TICKS)
            self.emit("spawn", tile)

    def topple(self, boss: Boss) -> None:
        for enemy in self.enemies:
            self.emit("smash", enemy.tile)
        self.enemies = [boss]
        self.timers.clear()
        self.clear(terrain.WARNING, list(self.tiles))
        for throe in range(1, THROES):
            self.after(throe * THROE_GAP, partial(self.emit, "boss hurt", boss.tile))
        self.after(THROES * THROE_GAP, partial(self.fell, boss))

    def fell(self, boss: Boss) -> None:
        self.understood.add(boss.kind)
        self.boss, self.enemies = None, []
        self.decoy, self.sign = None, ""
        for hero in self.playing:
            hero.score += BOSS_POINTS // len(self.playing)
        self.drop_coins(boss.tile, 8)
        self.items[boss.tile] = terrain.HEART
        self.emit("boss falls", boss.tile)
        self.say(f"The {SPECIES[boss.kind].title} falls!", 3)
        self.open_stairs()

    def take_key(self, hero: Hero) -> None:
        """Each key that is found brings back one of the enemies that have been smashed."""
        super().take_key(hero)
        if missing := Counter(self.reserves) - Counter(enemy.kind for enemy in self.enemies):
            self.reinforce(next(iter(missing)))

    def gain_key(self, hero: Hero, tile: int) -> None:
        super().gain_key(hero, tile)
        if not (self.keys or self.sign):
            self.say("The stairs are open!")

    def smash(self, enemy: Thinker, hero: Hero) -> None:
        if isinstance(enemy, Overseer):
            enemy.struck(self)
        elif self.lesson:
            self.understood.add(enemy.kind)
            self.enemies, self.sign, self.spots, self.keys, self.items = [], "", [], [], {}
            self.emit("smash", enemy.tile)
            self.say(f"You understand the {SPECIES[enemy.kind].title}! Take the stairs.", 60)
            self.open_stairs()
        else:
            super().smash(enemy, hero)

    def hurt(self, hero: Hero, enemy: Thinker) -> None:  # type: ignore[override]
        if self.lesson and not hero.dashing:
            self.hits += 1
            self.enter_lesson()
            self.emit("again", hero.tile)
            return
        hearts = hero.hearts
        super().hurt(hero, enemy)
        if hero.hearts < hearts:
            self.hits += 1
        kept = self.checkpoint  # leaving and coming back must not undo a hit
        left = [max(1, min(a, b.hearts)) for a, b in zip(kept.hearts, self.heroes, strict=True)]
        run = self.run
        self.checkpoint = replace(
            kept,
            hearts=left,
            coins=min(kept.coins, run.coins),
            bubble=run.bubble,
            perks=list(run.perks),
            locked=list(run.locked),
        )

    def touch(self, hero: Hero) -> None:
        kind = self.items[hero.tile]
        if kind in camp.ON_OFFER:
            self.take_perk(hero)
        elif kind in camp.WARES:
            self.buy(hero, camp.WARES[kind])
        else:
            super().touch(hero)

    def take_perk(self, hero: Hero) -> None:
        perk = camp.ON_OFFER[self.items[hero.tile]]
        self.run.perks.append(perk.name)
        self.perks.append(perk)
        self.run.chosen = True
        self.items = camp.stock(self.seed, self.run)
        self.emit("perk", hero.tile)
        self.say(f"{perk.name} is yours. Now choose your way down.", 60)
        self.open_routes()
        self.save()

    def buy(self, hero: Hero, ware: camp.Ware) -> None:
        run = self.run
        if (useless := not ware.useful(run, hero)) or run.coins < ware.price:
            self.emit(f"no use for {ware.title}" if useless else "too dear", hero.tile)
            self.emit("refused", hero.tile)
            return
        run.coins -= ware.price
        ware.give(run, hero)
        self.items = camp.stock(self.seed, run)
        if not run.chosen:  # the banner would cover the perks' cards
            self.banner_until = 0
        self.emit("bought", hero.tile)
        self.save()

    def enter(self, plan: Plan, patience: int = 0) -> None:
        super().enter(plan, patience)
        self.banner_until = 0

    # How it is seen

    def wanted(self) -> list[int]:
        return self.boss.wanted(self) if self.boss else super().wanted()

    def markings(self) -> dict[int, str]:
        stuck = self.boss and self.tick > self.starts + HINT_DELAY
        hints = self.next_steps() if self.sign and self.lesson else {}
        if stuck:
            hints = dict.fromkeys(self.wanted(), SPOT)
        notes = enumerate(self.notes().words(), start=COLUMNS * ROWS)
        return hints | super().markings() | dict(notes)

    def notes(self) -> Notes:
        run = self.run
        dark = self.zone.dark and not (run.camping or self.lesson)
        lives = self.boss.lives if self.boss else 0
        counts = run.floor, run.coins, len(self.keys), run.camping, dark, lives
        return Notes(*counts, self.sign, tuple(perk.name for perk in self.perks))

    def meters(self, hero: Hero) -> tuple[Meter, ...]:
        own = super().meters(hero)
        return (*own, *self.boss.meters()) if self.boss and not hero.seat else own

    def status(self) -> Status:
        run = self.run
        place = "Camp" if run.camping else "Practice" if self.lesson else f"Floor {run.floor}"
        coins = f"{run.coins} coin{'s' * (run.coins != 1)}"
        return super().status()._replace(headline=f"{place}  ·  {coins}")

    def snapshot(self, lag: float = 0) -> Snapshot:
        snapshot = super().snapshot(lag)
        first = snapshot.player._replace(kind=self.run.hero)
        return snapshot if self.heroes[1:] else snapshot._replace(heroes=(first,))

    def adaptation(self) -> str:
        eased = not self.won and self.director.difficulty < self.setup.director.difficulty
        return "The director will make your next run a little gentler." * eased

    def results(self) -> dict[str, str]:
        return {"Floor": f"{self.level} of {FLOORS}", "Seed": str(self.seed)}
