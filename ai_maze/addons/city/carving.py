"""Turns streets into a maze: one connected piece, with corridors one tile wide.

Streets snap to cells, which are the tiles whose column and row are both odd, and the tile
between two cells is carved where a street joins them. No square of four tiles can be all floor.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ai_maze.addons.city.city import (
    CREDIT,
    FEWEST_TILES,
    MAIN_ROAD,
    OWN_CREDIT,
    STREET,
    City,
    Place,
    Tile,
    is_junction,
    neighbours,
)
from ai_maze.addons.city.geometry import (
    COLUMNS,
    ROWS,
    Frame,
    Segments,
    best_frame,
    rich_places,
    to_place,
)
from ai_maze.addons.city.land import close_slivers, land_use
from ai_maze.addons.city.street_map import StreetMap
from ai_maze.addons.city.ways import ROADS, STREETS, Kind, Way
from ai_maze.storage.errors import UserError

SPARSE_BELOW = 800  # floor tiles; with fewer, service roads are carved too
MARGIN = 3  # tiles of scenery kept around the outermost streets
# Metres by which the best centre is moved, first coarsely and then finely, to gain more street.
NUDGES = [[step * complex(x, y) for x in (0, -1, 1) for y in (0, -1, 1)] for step in (150, 50)]

Floor = dict[Tile, Way]


@dataclass(frozen=True)
class Carving:
    """A city, with the frame that lays the real streets over its tiles."""

    city: City
    frame: Frame
    left_out: Counter[str]  # how many roads, by the reason


def carve_city(name: str, street_map: StreetMap, centre: Place | None = None) -> Carving:
    """The maze around `centre`, or around whichever part of the ways makes the largest one."""
    roads = [way for way in street_map.ways if way.kind in ROADS]
    roads.sort(key=lambda way: (bool(way.name), way.kind.value, way.name))
    everything = Segments.of(roads)
    streets = everything.where(np.array([way.kind in STREETS for way in roads])[everything.owners])

    centres = [centre] if centre else rich_places(streets if len(streets.owners) else everything)
    for segments in (streets, everything):
        floor, frame = _largest_maze(segments, roads, centres)
        for nudges in () if centre else NUDGES:
            nearby = [to_place(nudge, frame.centre) for nudge in nudges]
            floor, frame = _largest_maze(segments, roads, nearby)
        if len(floor) >= SPARSE_BELOW:
            break
    if len(floor) < FEWEST_TILES or not any(is_junction(tile, floor) for tile in floor):
        raise _too_few_streets(len(floor), centre, everything)
    left_out = _left_out(roads, everything.on_map(frame), floor, segments is everything)
    return Carving(*_finish(name, floor, frame, street_map), left_out)


def _left_out(roads: Sequence[Way], seen: Segments, floor: Floor, service: bool) -> Counter[str]:
    """Why roads are not in the maze. `service` is whether service roads were carved."""
    pieces = zip(seen.starts.tolist(), seen.ends.tolist(), seen.owners.tolist(), strict=True)
    on_map, carved = set(seen.owners.tolist()), set()
    for start, end, owner in pieces:
        if not floor.keys().isdisjoint((_cell_at(start), *_tiles_along(start, end))):
            carved.add(owner)
    reasons: Counter[str] = Counter()
    for number, road in enumerate(roads):
        if number not in on_map:
            reasons["beyond the map's edge"] += 1
        elif road.kind not in STREETS and not service:
            reasons["service roads"] += 1
        elif number not in carved:
            reasons["not joined to the rest"] += 1
    return reasons


def _largest_maze(
    segments: Segments, roads: Sequence[Way], centres: Sequence[Place]
) -> tuple[Floor, Frame]:
    frames = [best_frame(segments, centre) for centre in centres]
    mazes = [(_carve(segments.on_map(frame), roads), frame) for frame in frames]
    return max(mazes, key=lambda maze: len(maze[0]))


def _too_few_streets(tiles: int, centre: Place | None, roads: Segments) -> UserError:
    amount = "too few connected streets for a maze" if tiles else "no streets"
    if centre is None:
        return UserError(f"The map has {amount}. Export a larger or more built-up area.")
    richest = rich_places(roads)[0]
    cure = f"Try a place in town, such as {richest}."
    return UserError(f"There are {amount} around {centre.in_words}. {cure}")


def _carve(segments: Segments, roads: Sequence[Way]) -> Floor:
    """Carve in the order of `roads`, so that the last and most important one keeps a tile."""
    floor: Floor = {}
    pieces = segments.starts.tolist(), segments.ends.tolist(), segments.owners.tolist()
    for start, end, owner in zip(*pieces, strict=True):
        for tile in _tiles_along(start, end):
            floor[tile] = roads[owner]
    return _without_stubs(_without_eddies(_largest_part(floor)))


def _cell_at(point: complex) -> Tile:
    return math.floor(point.real / 2) * 2 + 1, math.floor(point.imag / 2) * 2 + 1


def _tiles_along(start: complex, end: complex) -> Iterator[Tile]:
    """Walk from cell to cell, each time taking the step that stays nearer to the real line."""
    (x, y), (last_x, last_y) = _cell_at(start), _cell_at(end)
    step_x, step_y = (1 if last_x > x else -1), (1 if last_y > y else -1)

    def stray(to_x: int, to_y: int) -> float:
        return abs(((complex(to_x, to_y) - start) / (end - start)).imag)

    while (x, y) != (last_x, last_y):
        across = y == last_y or (
            x != last_x and stray(x + 2 * step_x, y) < stray(x, y + 2 * step_y)
        )
        dx, dy = (step_x, 0) if across else (0, step_y)
        yield from ((x + dx * steps, y + dy * steps) for steps in range(3))
        x, y = x + 2 * dx, y + 2 * dy


def _largest_part(floor: Floor) -> Floor:
    part_of: dict[Tile, Tile] = {}
    for first in floor:
        frontier = [first]
        while frontier:
            if (tile := frontier.pop()) not in part_of:
                part_of[tile] = first
                frontier += neighbours(tile, floor)
    sizes = Counter(part_of.values())
    largest = max(sizes, key=lambda part: (sizes[part], part), default=None)
    return {tile: way for tile, way in floor.items() if part_of[tile] == largest}


def _without_eddies(floor: Floor) -> Floor:
    """Drop a corner whose twin is one cell away, so a slanting dual carriageway is one street."""
    for tile in sorted(floor):
        if tile in floor and len(exits := neighbours(tile, floor)) == 2:
            (x, y), ((ax, ay), (bx, by)) = tile, exits
            dx, dy = ax + bx - 2 * x, ay + by - 2 * y
            if dx and dy and (x + 2 * dx, y + dy) in floor and (x + dx, y + 2 * dy) in floor:
                del floor[tile], floor[exits[0]], floor[exits[1]]
    return floor


def _without_stubs(floor: Floor) -> Floor:
    """Drop dead ends one cell long: most come from snapping, and each costs a key press."""
    for tile in sorted(floor):
        if tile in floor and len(exits := neighbours(tile, floor)) == 1:
            (x, y), (link_x, link_y) = tile, exits[0]
            if is_junction((2 * link_x - x, 2 * link_y - y), floor):
                del floor[tile], floor[exits[0]]
    return floor


def _finish(name: str, floor: Floor, frame: Frame, street_map: StreetMap) -> tuple[City, Frame]:
    """Add the scenery, and crop the map to its streets."""
    letters = land_use(street_map.ways, frame)
    for (x, y), way in floor.items():
        letters[y, x] = MAIN_ROAD if way.kind is Kind.MAIN_ROAD else STREET
    close_slivers(letters)
    xs, ys = zip(*floor, strict=True)
    left, right = max(0, min(xs) - MARGIN), min(COLUMNS, max(xs) + MARGIN + 1)
    top, bottom = max(0, min(ys) - MARGIN), min(ROWS, max(ys) + MARGIN + 1)
    tiles = tuple("".join(row) for row in letters[top:bottom, left:right])
    names = {(x - left, y - top): way.name for (x, y), way in sorted(floor.items()) if way.name}
    credit = OWN_CREDIT if street_map.untagged else CREDIT
    city = City(name, frame.centre, frame.north, tiles, names, credit)
    return city, Frame(frame.centre, frame.north, frame.shift - complex(left, top))
