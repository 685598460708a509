"""A floor that changes: spikes that keep a rhythm, and warnings that come and go."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ai_maze.addons.adventure.kinds import SPIKES_DOWN, SPIKES_RISING, SPIKES_UP, WOUNDS
from final_mazeT import TileKind, ticks

SPIKE_BEAT = ticks(0.1)
SPIKE_RHYTHM = (SPIKES_DOWN.name,) * 9 + (SPIKES_RISING.name,) * 6 + (SPIKES_UP.name,) * 13


class Mark(NamedTuple):
    tiles: dict[int, str]
    ends: int  # a tick
    owner: object
    then: Callable[[], object] | None


class Floor:
    """Marks show only on plain floor, so that none ever hides a trap."""

    def __init__(self) -> None:
        self.ground: dict[int, str] = {}
        self.spikes: dict[int, int] = {}  # the beat of the rhythm at which each stood at tick 0
        self.marks: list[Mark] = []
        self.changed = True
        self.due = 0.0  # the next tick at which it changes by itself
        self.wounds = False  # somewhere, just now

    def lay(self, kind: TileKind, tiles: Iterable[int]) -> None:
        self.ground |= dict.fromkeys(tiles, kind.name)
        self.changed = True

    def lift(self, tile: int) -> None:
        self.ground.pop(tile, None)
        self.changed = True

    def lay_spikes(self, tiles: Iterable[int], down_at: int) -> None:
        """They have just gone down at the tick `down_at`."""
        self.spikes |= dict.fromkeys(tiles, -(down_at // SPIKE_BEAT))
        self.changed = True

    def mark(
        self,
        kind: TileKind,
        tiles: Iterable[int],
        until: int,
        owner: object = None,
        then: Callable[[], object] | None = None,
    ) -> None:
        self.marks.append(Mark(dict.fromkeys(tiles, kind.name), until, owner, then))
        self.changed = True

    def erase(self, owner: object) -> None:
        self.marks = [mark for mark in self.marks if mark.owner is not owner]
        self.changed = True

    def update(self, tick: int) -> dict[int, str]:
        """The kind of every tile that is not plain. It stands until `changed`, or `due`."""
        ended = [mark for mark in self.marks if tick >= mark.ends]
        self.marks = [mark for mark in self.marks if tick < mark.ends]
        for mark in ended:
            if mark.then:
                mark.then()
        beat = tick // SPIKE_BEAT
        next_beat = (beat + 1) * SPIKE_BEAT if self.spikes else math.inf
        self.changed, self.due = False, min([next_beat, *(mark.ends for mark in self.marks)])
        marked = {tile: name for mark in self.marks for tile, name in mark.tiles.items()}
        spikes = {t: SPIKE_RHYTHM[(beat + n) % len(SPIKE_RHYTHM)] for t, n in self.spikes.items()}
        tiles = marked | self.ground | spikes
        self.wounds = not WOUNDS.keys().isdisjoint(tiles.values())
        return tiles
