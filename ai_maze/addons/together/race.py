"""The rules of a round of Race."""

from __future__ import annotations

import math
from collections import defaultdict

from ai_maze.addons.together import handicap
from ai_maze.addons.together.gifts import (
    BOX,
    FLYING,
    FROZEN,
    GIFTS,
    MUDDLED,
    NO_GIFT,
    ROCKETING,
    SLIPPED,
    STOPPED,
    Gift,
    Snowball,
    hop_from,
)
from ai_maze.simulation.rounds import Round, called, help_meter
from final_mazeT import (
    PLAYER_PACE,
    TICK_RATE,
    Action,
    Actor,
    Direction,
    Figure,
    Hero,
    Hunt,
    ItemKind,
    Meter,
    Setup,
    Snapshot,
    Stage,
    Status,
    carve_maze,
    descend,
    open_loops,
    ticks,
)

COURSE = (39, 19)
PLACES = ("garden", "sweets", "forest", "castle", "volcano")  # round by round
LOOPS = 0.08
FIRST_BOX, BOX_GAP, LAST_BOX = 6, 22, 12  # steps from the start, apart, and from the exit
BOX_RETURNS = ticks(0.3)
ROCKET_PACE, HOP_PACE = 4, ticks(0.25)
SAFE_TICKS = ticks(1)  # after a hit has worn off
ROUND_TICKS, LAST_CALL = ticks(75), ticks(12)  # the others have so long after the winner
PLACE_POINTS = (10, 6, 3, 1)
NEVER = ticks(3600)


class RaceWorld(Round, Hunt):
    """First to the exit. The stun button uses the gift that a hero holds."""

    def __init__(self, seed: int, setup: Setup) -> None:
        super().__init__(seed, setup)
        if setup.layout:
            self.lay_out()
        else:
            self.generate()
        self.to_exit = self.grid.field_to(self.goals(self.heroes[0])[0])
        self.held: dict[Hero, Gift] = {}
        self.hops: dict[Hero, int] = {}  # over walls, that each has left
        self.opened: set[tuple[Hero, int]] = set()  # boxes, by their steps to the exit
        self.returning: dict[int, int] = {}  # boxes, by tile: the tick at which each is back
        self.help = {hero: handicap.Help() for hero in self.heroes}
        self.arrivals: list[Hero] = []
        self.ends = ROUND_TICKS
        for hero in self.heroes:
            hero.hearts, hero.may_stun_from = 0, NEVER
            if self.director.on and self.totals[hero.seat] < max(self.totals):
                self.hand(hero, handicap.FIRST_GIFT)

    def generate(self) -> None:
        width, height = COURSE
        grid = open_loops(carve_maze(width, height, self.rng), self.rng, LOOPS)
        way_out = grid.tile(self.rng.choice((1, width - 2)), self.rng.randrange(1, height, 2))
        self.stage = Stage(grid, way_out, scenery={"place": PLACES[(self.level - 1) % len(PLACES)]})
        by_steps: dict[int, list[int]] = defaultdict(list)
        for tile in grid.floor:
            by_steps[grid.field_to(way_out)[tile]].append(tile)
        length = max(steps for steps, tiles in by_steps.items() if len(tiles) >= len(self.heroes))
        self.place_heroes(*self.rng.sample(by_steps[length], len(self.heroes)))
        # Every way to the exit passes each number of steps from it, so all meet as many boxes.
        rows = range(length - FIRST_BOX, LAST_BOX, -BOX_GAP)
        self.items = {tile: BOX.name for steps in rows for tile in by_steps[steps]}

    def advance(self, action: Action) -> None:
        if self.director.on:
            self.direct()
        super().advance(action)
        for tile in [tile for tile, tick in self.returning.items() if tick <= self.tick]:
            self.items[tile] = BOX.name
            del self.returning[tile]
        if self.tick >= self.ends or not self.playing:
            self.award_places()

    def direct(self) -> None:
        """Before anyone moves, so that the order of the moves favours nobody."""
        leaders_steps = self.leaders_steps
        for hero in self.playing:
            own = self.help[hero]
            own.update(self.steps_left(hero), leaders_steps, self.tick)
            if hero not in self.held and own.earns_gift():
                self.hand(hero, self.rng.choice(own.gifts))
                self.emit(BOX.name, hero.tile)

    # Where everyone stands

    def steps_left(self, hero: Hero) -> int:
        return self.to_exit[hero.tile]

    @property
    def leaders_steps(self) -> int:
        return min(map(self.steps_left, self.heroes))

    def place_of(self, hero: Hero) -> int:
        """From 0. Those who are equally far from the exit share a place."""
        if hero.escaped:
            return self.arrivals.index(hero)
        return sum(o.escaped or self.steps_left(o) < self.steps_left(hero) for o in self.heroes)

    def rival_of(self, hero: Hero) -> Hero | None:
        """Whoever is nearest to the exit, of the others who are still racing."""
        others = [other for other in self.playing if other is not hero]
        self.rng.shuffle(others)
        return min(others, key=self.steps_left, default=None)

    def arrive(self, hero: Hero) -> None:
        """Heroes move in an order drawn by lot, which settles a dead heat."""
        hero.escaped = True
        hero.boosts.clear()
        hero.stand()
        self.held.pop(hero, None)
        self.arrivals.append(hero)
        self.playing = [other for other in self.playing if other is not hero]
        self.ends = min(self.ends, self.tick + LAST_CALL)
        self.emit("win" if len(self.arrivals) == 1 else "home", hero.tile)

    def award_places(self) -> None:
        if not self.arrivals:
            self.finish((), "nobody made it")
            return
        for hero in self.heroes:
            hero.score = PLACE_POINTS[self.place_of(hero)]
        self.finish(self.arrivals[:1], f"{called(self.arrivals[0])} got there first")

    # Moving

    def has(self, hero: Hero, boost: str) -> bool:
        return self.tick < hero.boosts.get(boost, 0)

    def is_stopped(self, hero: Hero) -> bool:
        return self.has(hero, FROZEN) or self.has(hero, SLIPPED)

    def can_go(self, direction: Direction, seat: int = 0) -> bool:
        hero = self.heroes[seat]
        meant = direction.opposite if self.has(hero, MUDDLED) else direction
        return not self.is_stopped(hero) and super().can_go(meant, seat)

    def next_tile(self, tile: int, direction: Direction, seat: int = 0) -> int | None:
        ahead = super().next_tile(tile, direction, seat)
        if ahead is not None or not self.has(self.heroes[seat], FLYING):
            return ahead
        return hop_from(self.grid, tile, direction)

    def move_hero(self, hero: Hero, move: Direction | None) -> None:
        if self.steps_left(hero) <= handicap.LAST_STRETCH:
            hero.boosts.pop(ROCKETING, None)
        if self.is_stopped(hero):
            move = None
        elif self.has(hero, ROCKETING):
            move = None if hero.wait else self.grid.direction(hero.tile, self.way_out(hero, 1)[0])
        elif move and self.has(hero, MUDDLED):
            move = move.opposite
        super().move_hero(hero, move)

    def start_step(self, hero: Hero, move: Direction | None) -> None:
        super().start_step(hero, move)
        if self.is_hopping(hero):
            hero.pace = hero.wait = HOP_PACE
            self.hops[hero] -= 1
            if not self.hops[hero]:
                del hero.boosts[FLYING]
            self.emit("hop", hero.source)

    def is_hopping(self, actor: Actor) -> bool:
        return self.grid.manhattan(actor.source, actor.tile) > 1

    def pace_of(self, hero: Hero) -> int:
        return ROCKET_PACE if self.has(hero, ROCKETING) else self.help[hero].pace

    def way_out(self, hero: Hero, steps: int = NEVER) -> list[int]:
        return descend(self.grid, self.to_exit, hero.tile, steps)

    def end_step(self, hero: Hero) -> None:
        super().end_step(hero)
        if hero.tile == self.exit:
            self.arrive(hero)

    # Gifts

    def pick_up(self, hero: Hero) -> ItemKind:
        """Each row of boxes gives each hero one gift, if their hands are free."""
        row = hero, self.steps_left(hero)
        if hero not in self.held and row not in self.opened:
            self.opened.add(row)
            self.returning[hero.tile] = self.tick + BOX_RETURNS
            self.hand(hero, self.rng.choice(GIFTS))
            super().pick_up(hero)
        return BOX

    def hand(self, hero: Hero, gift: Gift) -> None:
        self.held[hero], hero.may_stun_from = gift, 0

    def stun_around(self, hero: Hero) -> None:
        if not self.is_stopped(hero):
            gift, hero.may_stun_from = self.held.pop(hero), NEVER
            gift.use(self, hero)
            self.emit(gift.name, hero.tile)

    def hit(self, hero: Hero, boost: str, duration: int) -> None:
        """One mishap at a time, with a moment's peace after it. Help and rockets shield."""
        shielded = self.has(hero, ROCKETING) or self.help[hero].strength
        if shielded or hero.escaped or self.tick < hero.safe_until:
            self.emit("missed", hero.tile)
        else:
            hero.boosts[boost] = self.tick + duration
            hero.safe_until = self.tick + duration + SAFE_TICKS
            self.emit(boost, hero.tile)

    def move_enemies(self) -> None:
        super().move_enemies()
        self.enemies = [e for e in self.enemies if not (isinstance(e, Snowball) and e.spent)]

    # How it is seen

    def state_of(self, hero: Hero) -> str:
        if not hero.boosts:
            return "won" * hero.escaped
        boosts = (*STOPPED, ROCKETING, MUDDLED, FLYING)
        return next((boost for boost in boosts if self.has(hero, boost)), "")

    def figure(self, actor: Actor, state: str, lag: float = 0) -> Figure:
        figure = super().figure(actor, state, lag)
        if not self.is_hopping(actor):
            return figure
        x, y = self.grid.xy(actor.tile)
        return figure._replace(x=2 * figure.x - x, y=2 * figure.y - y, state=FLYING)

    def snapshot(self, lag: float = 0) -> Snapshot:
        """The director's trails are only to be looked at, so they are not among the tiles."""
        snapshot = super().snapshot(lag)
        trails = {
            tile: handicap.trail_kind(hero.seat)
            for hero in self.playing
            if self.help[hero].strength
            for tile in self.way_out(hero, handicap.TRAIL_STEPS)
        }
        return snapshot._replace(tiles={**trails, **snapshot.tiles})

    def meters(self, hero: Hero) -> tuple[Meter, ...]:
        gift = Meter(self.held[hero].name.title(), 1) if hero in self.held else NO_GIFT
        return gift, *help_meter(PLAYER_PACE, self.help[hero].pace)

    def status(self) -> Status:
        left = math.ceil((self.ends - self.tick) / TICK_RATE)
        headline = f"Round {self.level}  ·  {left} s left"
        banner = f"{called(self.arrivals[0])} wins!" if self.arrivals else ""
        tense = self.leaders_steps < BOX_GAP
        return super().status()._replace(headline=headline, banner=banner, tense=tense)
