"""The rules that the three modes share: greed, traps, and what the director's mood is worth."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ai_maze.addons.adventure.enemies import ATTACK, Creature
from ai_maze.addons.adventure.floor import Floor
from ai_maze.addons.adventure.kinds import BURROW, COIN, GEM, STAR, WOUNDS
from final_mazeT import (
    STUN_TICKS,
    TOUCH,
    Action,
    Director,
    Enemy,
    EnemyKind,
    Hero,
    Hunt,
    ItemKind,
    Setup,
    Status,
    lerp,
    ticks,
)

VARIANT = "Adventure"  # results are ranked only against those of the same variant
WALKING_SPEED = 3.2  # of an enemy, in tiles a second
CHAIN_TICKS = ticks(1.6)
CHAIN_STEP, LONGEST_CHAIN = 3, 4  # every third coin in a chain adds one to its multiplier
NEAR_MISS_GAP, NEAR_MISS_TICKS, NEAR_MISS_POINTS = 1.7, ticks(0.5), 75
BOWLING_POINTS = 100
KNOCK_OUT = ticks(3)
RECOVERY = ticks(1.5)
DIGGING, EMERGING = ticks(1.1), ticks(0.4)
SPARE_HEARTS_BELOW = (0.85, 0.6)  # difficulties
SCARY_RANGE = 4
CHEER = ticks(0.5)


class Medal(NamedTuple):
    name: str
    earned: bool
    goal: str
    advice: str  # what would have earned it


def more(count: int, thing: str) -> list[str]:
    """Words for what is missing, if anything is."""
    return [f"{count} more {thing}{'s' * (count > 1)}"] * (count > 0)


def spare_hearts(director: Director) -> int:
    return sum(director.difficulty < limit for limit in SPARE_HEARTS_BELOW)


class Adventure(Hunt):
    """Comes before one of the game's own worlds in a class's bases."""

    severity = 0.7  # how much of a difficulty above 1 is felt; one below it is felt in full

    def __init__(self, seed: int, setup: Setup) -> None:
        self.floor = Floor()
        self.chains: dict[Hero, tuple[int, int]] = {}  # its coins, and the tick at which it ends
        self.close_calls: dict[Enemy, tuple[Hero, int]] = {}  # and the tick at which each pays
        self.dodged: set[Enemy] = set()
        self.cheering: dict[Hero, int] = {}
        self.hits = self.gems = 0
        self.news, self.news_ends = "", 0
        super().__init__(seed, replace(setup, variant=setup.variant or VARIANT))
        self.floor.ground |= self.tiles
        self.tiles = self.floor.update(0)
        for hero in self.heroes:
            hero.hearts += spare_hearts(self.director)

    @abstractmethod
    def medals(self) -> tuple[Medal, ...]: ...

    @abstractmethod
    def novelty(self) -> Any:
        """The `Feature` to introduce just now, if any."""

    # The director

    @property
    def pressure(self) -> Director:
        """The director as it is felt: it lifts the weak more than it holds the strong back."""
        felt = min(self.director.difficulty, lerp(1, self.director.difficulty, self.severity))
        return replace(self.director, difficulty=felt)

    def add_enemy(self, kind: EnemyKind, tile: int, speed: float = WALKING_SPEED) -> Enemy:
        enemy = super().add_enemy(kind, tile, speed)
        enemy.chase_pace = self.pressure.enemy_pace(speed * kind.speed)
        enemy.sight = kind.sight or self.pressure.hunter_sight
        return enemy

    def earn(self, hero: Hero, points: float) -> None:
        """Harder play is worth more, so losing on purpose does not pay."""
        hero.score += round(points * self.director.difficulty)

    def adaptation(self) -> str:
        before, after = self.setup.director, self.director
        change = round(after.difficulty, 2) - round(before.difficulty, 2)
        hearts = spare_hearts(after) - spare_hearts(before)
        worth = f"Points count ×{after.difficulty:.2f}."
        if change > 0:
            gift = ", and one heart fewer" * (hearts < 0)
            return f"You won, so the director sends more, faster enemies{gift}. {worth}"
        gift = ", and a spare heart" * (hearts > 0)
        eased = f"That was tough, so the director sends fewer, slower enemies{gift}. {worth}"
        return eased if change else ""

    # A tick

    def advance(self, action: Action) -> None:
        super().advance(action)
        if self.floor.changed or self.tick >= self.floor.due:
            self.tiles = self.floor.update(self.tick)
        if self.over:
            return
        for enemy in self.enemies:  # a removal makes a new list
            if enemy.state is ATTACK and enemy.wait and enemy not in self.dodged:
                self.note_close_call(enemy)
            elif isinstance(enemy, Creature) and enemy.bounty:
                self.try_to_catch(enemy)
        if self.close_calls:
            self.pay_close_calls()
        if self.floor.wounds:
            self.spring_traps()

    def underfoot(self, hero: Hero) -> str:
        nearest = hero.source if 2 * hero.wait > hero.pace else hero.tile
        return self.tiles.get(nearest, "")

    def spring_traps(self) -> None:
        for hero in self.playing:
            cause = WOUNDS.get(self.underfoot(hero))
            if cause and self.tick >= hero.safe_until and not (hero.dashing or self.shines(hero)):
                self.wound(hero, cause)
        for enemy in self.enemies:
            trapped = not enemy.wait and self.tiles.get(enemy.tile) in WOUNDS
            if trapped and self.tick >= enemy.stunned_until + RECOVERY:
                self.knock_out(enemy, KNOCK_OUT)

    def wound(self, hero: Hero, cause: str) -> None:
        hero.hearts -= 1
        hero.safe_until = self.tick + RECOVERY
        self.hits += 1
        self.chains.pop(hero, None)
        self.close_calls = {e: call for e, call in self.close_calls.items() if call[0] is not hero}
        self.emit("hit", hero.tile)
        if not hero.hearts:
            self.retire(hero, cause)

    def hurt(self, hero: Hero, enemy: Enemy) -> None:
        if isinstance(enemy, Creature) and enemy.harmless:
            return
        if self.shines(hero):
            self.earn(hero, BOWLING_POINTS)
            self.emit("bowled", enemy.tile)
            self.remove(enemy)
            return
        enemy.stun(self.tick + RECOVERY)  # or it would sit on the hero and take the next heart too
        self.floor.erase(enemy)
        self.wound(hero, f"caught by a {enemy.kind}")

    def shines(self, hero: Hero) -> bool:
        return self.tick < hero.boosts.get(STAR.name, 0)

    def stun_around(self, hero: Hero) -> None:
        super().stun_around(hero)
        for enemy in self.enemies:
            if enemy.stunned_until == self.tick + STUN_TICKS:
                enemy.stunned_until += enemy.dozes if isinstance(enemy, Creature) else 0
                self.floor.erase(enemy)
            elif enemy.traits.armoured and self.gap(enemy, hero) < SCARY_RANGE:
                self.emit("clang", enemy.tile)

    def knock_out(self, enemy: Enemy, duration: int) -> None:
        if not enemy.traits.armoured:
            enemy.stun(self.tick + duration)
            self.floor.erase(enemy)
            self.emit("stun", enemy.tile)

    def dig_up(self, kind: EnemyKind, tile: int, speed: float) -> None:
        """Bring an enemy on, out of a burrow that shows first."""
        emerge = partial(self.emerge, kind, tile, speed)
        self.floor.mark(BURROW, [tile], self.tick + DIGGING, then=emerge)

    def emerge(self, kind: EnemyKind, tile: int, speed: float) -> None:
        if tile in self.claimed or any(tile in (h.tile, h.source) for h in self.playing):
            self.dig_up(kind, tile, speed)
            return
        enemy = self.add_enemy(kind, tile, speed)
        enemy.stun(self.tick + EMERGING)
        if isinstance(enemy, Creature):
            enemy.post = None
        self.emit("spawn", tile)

    def remove(self, enemy: Enemy) -> None:
        self.enemies = [other for other in self.enemies if other is not enemy]
        self.claimed -= {enemy.tile, enemy.source} if enemy.wait else {enemy.tile}
        self.floor.erase(enemy)

    def emit(self, kind: str, tile: int) -> None:
        """Each kind of enemy has a voice of its own."""
        super().emit(kind, tile)
        if kind in ("alert", "windup"):
            for enemy in self.enemies:
                if enemy.tile == tile:
                    super().emit(f"{enemy.kind} {kind}", tile)

    def announce(self, news: str, seconds: float = 1.5) -> None:
        self.news, self.news_ends = news, self.tick + ticks(seconds)

    # Greed

    def multiplier(self, hero: Hero) -> int:
        coins, ends = self.chains.get(hero, (0, 0))
        return min(LONGEST_CHAIN, 1 + coins // CHAIN_STEP) if self.tick < ends else 1

    def pick_up(self, hero: Hero) -> ItemKind:
        kind = super().pick_up(hero)
        hero.score -= kind.points
        self.earn(hero, kind.points * (self.multiplier(hero) if kind is COIN else 1))
        self.gems += kind is GEM
        self.cheering[hero] = self.tick + CHEER
        coins, ends = self.chains.get(hero, (0, 0))
        if kind.points:
            coins = coins + 1 if self.tick < ends else 1
            self.chains[hero] = coins, self.tick + CHAIN_TICKS
            self.emit(f"chain {min(coins, CHAIN_STEP * LONGEST_CHAIN)}", hero.tile)
        return kind

    def note_close_call(self, enemy: Enemy) -> None:
        """Each enemy pays once, or a player could stand beside one and dodge all day."""
        for hero in self.playing:
            if self.tick >= hero.safe_until and self.gap(enemy, hero) < NEAR_MISS_GAP:
                self.dodged.add(enemy)
                self.close_calls[enemy] = hero, self.tick + NEAR_MISS_TICKS

    def pay_close_calls(self) -> None:
        for enemy, (hero, due) in list(self.close_calls.items()):
            if self.tick >= due:
                del self.close_calls[enemy]
                self.earn(hero, NEAR_MISS_POINTS)
                self.emit("near miss", hero.tile)

    def try_to_catch(self, enemy: Creature) -> None:
        if hero := next((h for h in self.playing if self.gap(enemy, h) < TOUCH), None):
            self.earn(hero, enemy.bounty)
            self.cheering[hero] = self.tick + CHEER
            self.emit("purse", enemy.tile)
            self.remove(enemy)

    # How it is seen

    def is_scared(self, hero: Hero) -> bool:
        near, tile = self.grid.manhattan, hero.tile
        return any(e.hunting and near(e.tile, tile) <= SCARY_RANGE for e in self.enemies)

    def state_of(self, hero: Hero) -> str:
        if self.over:
            return "won" if self.won_by(hero) else "down"
        if plain := super().state_of(hero):
            return plain
        if self.shines(hero) or self.hidden(hero):
            return "hidden" if self.hidden(hero) else "star"
        if self.is_scared(hero):
            return "scared"
        return "happy" if self.tick < self.cheering.get(hero, 0) else ""

    def enemy_states(self) -> list[tuple[str, int]]:
        states = super().enemy_states()
        for index, enemy in enumerate(self.enemies):
            if isinstance(enemy, Creature) and enemy.harmless:
                states[index] = states[index][0], self.time_limit
        return states

    def status(self) -> Status:
        status = super().status()
        return status._replace(banner=self.news) if self.tick < self.news_ends else status
