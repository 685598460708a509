"""Night Out: the brighter a hero's light, the further they see, and the further they are seen."""

from __future__ import annotations

from ai_maze.addons.adventure import levels
from ai_maze.addons.adventure.enemies import Creature
from ai_maze.addons.adventure.kinds import BEAM, BUSH, LAMP, LIT_LAMP
from ai_maze.addons.adventure.maze import MazeAdventure, Phase
from ai_maze.addons.adventure.rules import more
from final_mazeT import (
    GIVE_UP_MARGIN,
    UNREACHABLE,
    Action,
    Enemy,
    Hero,
    Meter,
    Setup,
    State,
    lerp,
    ticks,
)

LANTERN, SHADING = "Lantern", "shading"  # a meter, and a hero's state
BURN_TICKS = ticks(16)
DIMMEST, BRIGHTEST = 2.8, 5.6  # how far a lantern shines, and so is seen, in tiles
SHADED, SHADING_TICKS = 2.0, ticks(0.3)  # the same, once its hero has stood still for so long
LAMP_LIGHT = 3.6
SEEN_IN_LAMPLIGHT = 9
EARSHOT, ALARM_RANGE = 10, 16
ALARM_TICKS, ECHO = ticks(4), ticks(0.8)
LAMP_POINTS, UNSEEN_POINTS = 50, 400


def lantern_reach(oil: float, shaded: bool = False) -> float:
    return SHADED if shaded else lerp(DIMMEST, BRIGHTEST, oil)


class NightAdventure(MazeAdventure):
    campaign = levels.DARK
    floor_per_hunter, hunter_speed = 110, 1.15  # they see little, so there are more, and quicker
    landmarks = (LAMP.name, BUSH.name)

    def __init__(self, seed: int, setup: Setup) -> None:
        self.filled: dict[Hero, int] = {}  # the tick at which each lantern last was
        self.moved: dict[Hero, int] = {}  # and at which each hero last did
        self.lit: list[int] = []
        self.alarm_ends = self.noise_ends = self.sightings = 0
        super().__init__(seed, setup)
        self.ambushes *= 2  # for the owls to call

    # Light

    def oil(self, hero: Hero) -> float:
        return max(0, 1 - (self.tick - self.filled.get(hero, 0)) / BURN_TICKS)

    def shades(self, hero: Hero) -> bool:
        return self.tick - self.moved.get(hero, self.tick) >= SHADING_TICKS

    def light_lamp(self, hero: Hero) -> None:
        self.filled[hero] = self.tick
        if hero.tile not in self.lit:
            self.lit.append(hero.tile)
            self.floor.lay(LIT_LAMP, [hero.tile])
            self.earn(hero, LAMP_POINTS)
            self.emit("kindle", hero.tile)

    def seen_from(self, hero: Hero) -> float:
        """How near an enemy must be to notice a hero."""
        if self.tick < self.alarm_ends:
            return ALARM_RANGE
        if any(self.grid.manhattan(lamp, hero.tile) <= LAMP_LIGHT for lamp in self.lit):
            return SEEN_IN_LAMPLIGHT
        return lantern_reach(self.oil(hero), self.shades(hero))

    def hidden(self, hero: Hero) -> bool:
        return self.underfoot(hero) == BUSH.name

    def distance_to(self, enemy: Enemy, hero: Hero) -> int:
        distance = super().distance_to(enemy, hero)
        if distance > self.seen_from(hero) + GIVE_UP_MARGIN * enemy.hunting:
            return UNREACHABLE
        alarmed = self.tick < self.alarm_ends and not isinstance(enemy, Creature)
        return min(distance, max(SEEN_IN_LAMPLIGHT // 2, int(enemy.sight))) if alarmed else distance

    # Noise

    def advance(self, action: Action) -> None:
        super().advance(action)
        for hero in self.playing:
            if hero.wait:
                self.moved[hero] = self.tick
            if self.tick >= self.alarm_ends and self.underfoot(hero) == BEAM.name:
                self.alarm_ends = self.tick + ALARM_TICKS
                self.sightings += 1
                self.announce("An owl has seen you. Hide!")
                self.emit("alarm", hero.tile)
                self.ambush(hero)

    def stun_around(self, hero: Hero) -> None:
        self.make_noise(hero.tile)
        super().stun_around(hero)

    def make_noise(self, tile: int) -> None:
        if self.tick >= self.noise_ends:
            self.noise_ends = self.tick + ECHO
            self.emit("noise", tile)
            self.call_to(tile, EARSHOT)

    def call_to(self, tile: int, reach: int) -> None:
        """Enemies that have nothing better to do come to look."""
        for enemy in self.enemies:
            idle = not (enemy.hunting or isinstance(enemy, Creature))
            if idle and self.grid.manhattan(enemy.tile, tile) <= reach:
                enemy.state, enemy.route = State.WANDER, []
                enemy.head_for(tile, self.grid)

    def start_peak(self) -> None:
        super().start_peak()
        self.announce("They are searching for you...")
        self.call_to(self.playing[0].tile, ALARM_RANGE)

    def enter(self, phase: Phase) -> None:
        super().enter(phase)
        if phase is Phase.REST:
            self.alarm_ends = 0

    # Stealth pays

    def emit(self, kind: str, tile: int) -> None:
        super().emit(kind, tile)
        if kind == "alert":
            self.sightings += any(e.tile == tile and not e.traits.sight for e in self.enemies)

    def bonus(self) -> float:
        return super().bonus() + UNSEEN_POINTS / (1 + self.sightings)

    def treasure(self) -> tuple[str, list[str]]:
        unlit = sum(name == LAMP.name for name in self.floor.ground.values())
        return "Gems, lamps", super().treasure()[1] + more(unlit, "lamp")

    def results(self) -> dict[str, str]:
        seen = str(self.sightings) if self.sightings else "Never!"
        return {"Efficiency": f"{self.efficiency:.0%}", "Times seen": seen}

    def state_of(self, hero: Hero) -> str:
        state = super().state_of(hero)
        return SHADING if state in ("", "happy", "scared") and self.shades(hero) else state

    def meters(self, hero: Hero) -> tuple[Meter, ...]:
        return *super().meters(hero), Meter(LANTERN, self.oil(hero))
