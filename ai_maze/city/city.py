"""A city as it is played and kept. docs/formats/cities.md describes the file."""

from __future__ import annotations

from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import cached_property

from ai_maze.city.places import Place

Tile = tuple[int, int]

BLOCK, PARK, WATER, STREET, MAIN_ROAD = "#", "*", "~", ".", "="
FLOOR = STREET + MAIN_ROAD
CREDIT = "© OpenStreetMap contributors"


def neighbours(tile: Tile, floor: Container[Tile]) -> list[Tile]:
    x, y = tile
    return [near for near in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)) if near in floor]


def is_junction(tile: Tile, floor: Container[Tile]) -> bool:
    return len(neighbours(tile, floor)) > 2


@dataclass(frozen=True)
class City:
    name: str
    centre: Place
    north: float  # degrees, clockwise from the top of the map
    tiles: tuple[str, ...]
    street_names: Mapping[Tile, str]

    @property
    def columns(self) -> int:
        return len(self.tiles[0])

    @property
    def rows(self) -> int:
        return len(self.tiles)

    @cached_property
    def floor(self) -> frozenset[Tile]:
        rows = enumerate(self.tiles)
        return frozenset((x, y) for y, row in rows for x, tile in enumerate(row) if tile in FLOOR)

    @cached_property
    def junctions(self) -> list[Tile]:
        return sorted(tile for tile in self.floor if is_junction(tile, self.floor))
