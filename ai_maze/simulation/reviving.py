"""The rule of every co-op game: a fallen hero crawls on, until a partner helps them up."""

from __future__ import annotations

from final_mazeT import Action, Hero, Hunt, Meter, Setup, ticks

CRAWL_PACE = ticks(0.3)
REVIVE_REACH = 1.5  # tiles
REVIVE_TICKS = ticks(1.5)
REVIVE_GROWTH = ticks(0.75)  # for each earlier fall, so that no team lasts for ever
GRACE_TICKS = ticks(2.5)
REVIVE_POINTS = 100
DOWN_STATE, REVIVE_METER = "down", "Revive"


class Reviving(Hunt):
    """List it before a world's other bases. With one hero it changes nothing.

    Enemies ignore a fallen hero, who picks nothing up but can still crawl and stun.
    """

    def __init__(self, seed: int, setup: Setup) -> None:
        self.tended = [0] * setup.heroes  # the ticks that partners have spent beside each
        self.revivals = [0] * setup.heroes
        super().__init__(seed, setup)

    @property
    def fallen(self) -> list[Hero]:
        return [hero for hero in self.heroes if hero.hearts <= 0 and not hero.escaped]

    @property
    def choosing(self) -> bool:
        """Whether the team is choosing or learning, which a bot leaves to the people."""
        return False

    def place_heroes(self, *starts: int) -> None:
        """Side by side, by lot, where there is one start for a team: each must find their own."""
        if len(starts) == 1 < len(self.heroes):
            taken, near = {self.exit, *self.tiles, *self.items}, [*starts]
            for tile in near:
                free = [t for t in self.grid.neighbours[tile] if t not in taken and t not in near]
                near += free[: len(self.heroes) - len(near)]
            starts = tuple(self.rng.sample(near, len(near)))
        super().place_heroes(*starts)

    def advance(self, action: Action) -> None:
        super().advance(action)
        if len(self.playing) < len(self.heroes) and not self.over:
            for hero in self.fallen:
                self.crawl(hero)
                self.tend(hero)

    def crawl(self, hero: Hero) -> None:
        move, attack, _ = hero.action
        hero.dash_tiles = 0
        if attack and self.tick >= hero.may_stun_from:
            self.stun_around(hero)
        if hero.wait:
            if move is hero.facing.opposite:
                hero.turn_back()
        elif move and (tile := self.next_tile(hero.tile, move, hero.seat)) is not None:
            hero.start(tile, move, CRAWL_PACE)
        else:
            hero.stand()
        hero.wait = max(0, hero.wait - 1)

    def tend(self, hero: Hero) -> None:
        """Time spent beside a fallen hero is never lost, so a helper may dodge and come back."""
        helpers = [other for other in self.playing if self.gap(other, hero) <= REVIVE_REACH]
        self.tended[hero.seat] += len(helpers)
        if self.revival_of(hero) >= 1:
            for helper in helpers:
                helper.score += REVIVE_POINTS
            self.revivals[hero.seat] += 1
            self.revive(hero)

    def revival_of(self, hero: Hero) -> float:
        return self.tended[hero.seat] / (REVIVE_TICKS + REVIVE_GROWTH * self.revivals[hero.seat])

    def revive(self, hero: Hero) -> None:
        hero.hearts, hero.safe_until = 1, self.tick + GRACE_TICKS
        self.tended[hero.seat] = 0
        self.playing = [other for other in self.heroes if other is hero or other in self.playing]
        self.emit("heart", hero.tile)

    def goals(self, hero: Hero) -> tuple[int, ...]:
        """The fallen head for those who stand and, with no other goal, those head for them."""
        if len(self.playing) == len(self.heroes):
            return super().goals(hero)
        if hero.hearts <= 0:
            return tuple(other.tile for other in self.playing)
        return super().goals(hero) or tuple(other.tile for other in self.fallen)

    def meters(self, hero: Hero) -> tuple[Meter, ...]:
        meters = super().meters(hero)
        if hero.hearts > 0 or self.over:
            return meters
        return *meters[:1], Meter(REVIVE_METER, self.revival_of(hero))
