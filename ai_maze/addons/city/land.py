"""What lies between the streets: parks, lakes, rivers and the sea. It changes only the look."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ai_maze.addons.city.city import BLOCK, FLOOR, PARK, WATER
from ai_maze.addons.city.geometry import COLUMNS, ROWS, Frame, Mask, Points, Segments
from ai_maze.addons.city.ways import Kind, Way

RIVER_HALF_WIDTH = 1.5  # in tiles
SEA_WIDTH = 12  # an extract's coast stops short, so the sea is trusted only this far from it


def land_use(ways: Sequence[Way], frame: Frame) -> NDArray[np.str_]:
    """A letter for each tile, by row and column."""
    tiles = np.arange(COLUMNS) + 1j * np.arange(ROWS)[:, None]
    land = np.full(tiles.shape, BLOCK)
    for kind, letter in ((Kind.PARK, PARK), (Kind.LAKE, WATER)):
        for way in ways:
            if way.kind is kind and way.points[0] == way.points[-1]:
                land[_inside(tiles, frame.to_tiles(np.array(way.points)))] = letter

    def distance_to(kind: Kind) -> tuple[NDArray[np.float64], Mask]:
        return _nearest(tiles, Segments.of([w for w in ways if w.kind is kind]).on_map(frame))

    land[distance_to(Kind.RIVER)[0] <= RIVER_HALF_WIDTH] = WATER
    distance, on_right = distance_to(Kind.COAST)
    land[on_right & (distance <= SEA_WIDTH)] = WATER  # coasts are drawn with the sea on the right
    return land


def close_slivers(land: NDArray[np.str_]) -> None:
    """Snapping moves a street off the edge of its park. Give the strip between to the park."""
    for turns in range(4):
        view = np.rot90(land, turns)
        view[1:-1][(view[:-2] == PARK) & (view[1:-1] == BLOCK) & np.isin(view[2:], [*FLOOR])] = PARK


def _inside(tiles: Points, outline: Points) -> Mask:
    """The even-odd rule: each edge flips the tiles to its left."""
    inside = np.zeros(tiles.shape, bool)
    if outline.real.max() < 0 or outline.real.min() > COLUMNS:
        return inside
    rows = np.clip(np.ceil(outline.imag), 0, ROWS).astype(int)
    for i in np.flatnonzero(rows[:-1] != rows[1:]):
        start, span = outline[i], outline[i + 1] - outline[i]
        crossed = slice(*sorted(rows[i : i + 2]))
        offsets = tiles[crossed] - start
        inside[crossed] ^= offsets.real < offsets.imag * span.real / span.imag
    return inside


def _nearest(tiles: Points, lines: Segments) -> tuple[NDArray[np.float64], Mask]:
    """Each tile's distance to the nearest line, and whether it lies on that line's right."""
    nearest, on_right = np.full(tiles.shape, np.inf), np.zeros(tiles.shape, bool)
    for start, end in zip(lines.starts, lines.ends, strict=True):
        if start != end:
            relative = (tiles - start) / (end - start)
            # Stopping short of a corner makes the side that faces the tile the nearer one.
            inset = min(0.5, 0.01 / abs(end - start))
            foot = np.clip(relative.real, inset, 1 - inset)
            distance = np.abs(relative - foot) * abs(end - start)
            on_right = np.where(distance < nearest, relative.imag > 0, on_right)
            nearest = np.minimum(nearest, distance)
    return nearest, on_right
