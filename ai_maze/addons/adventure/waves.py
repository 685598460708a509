"""Survival's waves: who comes, from where, and what the arena's floor becomes."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from ai_maze.addons.adventure import enemies, kinds, levels
from ai_maze.addons.adventure.levels import Feature
from final_mazeT import EnemyKind, TileKind

# Places are measured from the arena's middle, with its walls at -1 and 1.
Formation = Callable[[int, int], tuple[float, float]]  # is given a number, and out of how many
Pattern = Callable[[float, float], bool]


def spread(number: int, count: int) -> float:
    return 2 * (number + 0.5) / count - 1


def scattered(number: int, count: int) -> tuple[float, float]:
    return math.sin(2.4 * number + 1), math.cos(2.4 * number + 1)


def from_both_sides(number: int, count: int) -> tuple[float, float]:
    return (-1) ** number, spread(number, count)


def from_the_left(number: int, count: int) -> tuple[float, float]:
    return -1, spread(number, count)


def from_above(number: int, count: int) -> tuple[float, float]:
    return spread(number, count), -1


def in_a_ring(number: int, count: int) -> tuple[float, float]:
    angle = math.pi * spread(number, count)
    return 0.6 * math.sin(angle), 0.9 * math.cos(angle)


def from_the_corners(number: int, count: int) -> tuple[float, float]:
    return (-1) ** number, (-1) ** (number // 2)


def nowhere(x: float, y: float) -> bool:
    return False


def two_pools(x: float, y: float) -> bool:
    return math.hypot((abs(x) - 0.5) * 2, y) < 0.36


def two_fences(x: float, y: float) -> bool:
    return 0.37 < abs(x) < 0.43 and abs(y) > 0.15


def the_middle(x: float, y: float) -> bool:
    return math.hypot(2 * x, y) < 0.42


def the_corners(x: float, y: float) -> bool:
    return abs(x) * 2 + abs(y) > 2.3


def a_moat(x: float, y: float) -> bool:
    return 0.62 < math.hypot(1.6 * x, y) < 0.76


class Wave(NamedTuple):
    name: str
    formation: Formation
    special: EnemyKind | None = None  # comes along with the usual enemies
    specials: int = 0
    pattern: Pattern = nowhere
    ground: TileKind = kinds.BOG
    new: Feature | None = None

    @property
    def look(self) -> str:
        """The kind whose picture stands for it."""
        return self.new.look if self.new else (self.special or enemies.HUNTER).name


SPIKES = kinds.SPIKES_DOWN
WAVES = (
    Wave("The Welcome", scattered),
    Wave("The Pincer", from_both_sides, pattern=two_pools, new=levels.BOGS),
    Wave("The Stampede", from_the_left, enemies.RAM, 3, new=levels.RAMS),
    Wave("Gold Rush", from_the_corners, enemies.MAGPIE, 3, the_middle, new=levels.MAGPIES),
    Wave("The Ring", in_a_ring, pattern=two_fences, ground=SPIKES, new=levels.SPIKES),
    Wave("Iron March", from_both_sides, enemies.KNIGHT, 4, the_corners, new=levels.KNIGHTS),
    Wave("Hailstorm", from_above, enemies.PUFFER, 2, two_pools, new=levels.PUFFERS),
    Wave("The Haunting", in_a_ring, enemies.SPOOK, 3, the_corners, SPIKES, levels.SPOOKS),
    Wave("The King's Court", from_above, enemies.KING, 1, a_moat, new=levels.KING),
)
FORMATIONS = (in_a_ring, from_the_corners, from_both_sides, from_above, from_the_left)


def wave_for(level: int) -> Wave:
    """After the first round, each wave's enemies come in another's shape, on a third's floor."""
    rounds, turn = divmod(level - 1, len(WAVES))
    if not rounds:
        return WAVES[turn]
    crowds = [wave for wave in WAVES if wave.special]
    floors = [wave for wave in WAVES if wave.pattern is not nowhere]
    wave, floor = crowds[level % len(crowds)], floors[level % len(floors)]
    return wave._replace(
        name=f"{wave.name} {(level - len(WAVES) - 1) // len(crowds) + 2}",
        formation=FORMATIONS[level % len(FORMATIONS)],
        specials=wave.specials + rounds,
        pattern=floor.pattern,
        ground=floor.ground,
        new=None,
    )
