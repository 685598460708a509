"""Safe zones: floodlights that hide a hero from the zombies until their charge runs out."""

from __future__ import annotations

import math
from dataclasses import dataclass

from final_mazeT import Hero, Hunt, Setup, ticks

ZONE_RADIUS = 2  # tiles, as the crow flies
ZONE_TICKS = ticks(6)
ZONE_RECHARGE = 3  # ticks of rest for each tick of shelter
ZONE_LEVELS = 12  # the steps in which a snapshot tells a zone's charge


@dataclass(eq=False)
class SafeZone:
    """Floodlights that drain while they shelter a hero. Once flat, they need a full charge."""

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


class Sheltering(Hunt):
    """A world with safe zones."""

    def __init__(self, seed: int, setup: Setup) -> None:
        super().__init__(seed, setup)
        self.zones: list[SafeZone] = []
        self.shelters: dict[Hero, SafeZone] = {}

    def tend_zones(self) -> bool:
        """Drain those in use and charge the others. Says whether one has just gone flat."""
        before = self.shelters
        self.shelters = {hero: zone for hero in self.playing if (zone := self.zone_over(hero))}
        for zone in self.zones:
            if zone in self.shelters.values():
                zone.drain()
            elif self.tick % ZONE_RECHARGE == 0:
                zone.recharge()
        for hero, zone in self.shelters.items():
            if hero not in before:
                self.emit("shelter", zone.tile)
        flat = [zone for zone in before.values() if not zone.lit]
        for zone in flat:
            self.emit("blackout", zone.tile)
        return bool(flat)

    def zone_over(self, hero: Hero) -> SafeZone | None:
        here = hero.position(self.grid)
        for zone in self.zones:
            if zone.lit and math.dist(self.grid.xy(zone.tile), here) <= ZONE_RADIUS:
                return zone
        return None

    def hidden(self, hero: Hero) -> bool:
        return hero in self.shelters
