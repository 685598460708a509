"""From degrees to the tiles of a map. Points are complex numbers, so turning is multiplying."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ai_maze.addons.city.city import TILE_METRES, Place
from ai_maze.addons.city.street_map import MapError
from ai_maze.addons.city.ways import Way

Points = NDArray[np.complex128]
Mask = NDArray[np.bool_]

METRES_PER_DEGREE = 111_195
COLUMNS, ROWS = 83, 63
MIDDLE = complex(COLUMNS // 2, ROWS // 2)
REACH_METRES = abs(complex(COLUMNS, ROWS)) / 2 * TILE_METRES  # to a corner, however the map turns
BEARING_SHARPNESS = 6  # a street 7° off a trial bearing counts half
MOST_PIECES, MOST_KM = 100_000, 500  # on one map; a dense town has a tenth as much

PLOT_METRES = 100  # the step of the search for the richest part
RICH_PLOTS = 4  # the radius within which streets count towards a plot's richness
CANDIDATES = 8


def to_metres(points: Points, centre: Place) -> Points:
    """East and south of the centre, as x and y run on a screen."""
    east = ((points.real - centre.lon + 180) % 360 - 180) * math.cos(math.radians(centre.lat))
    return np.asarray((east + 1j * (centre.lat - points.imag)) * METRES_PER_DEGREE)


def to_place(metres: complex, centre: Place) -> Place:
    degrees = metres / METRES_PER_DEGREE
    lon = centre.lon + degrees.real / math.cos(math.radians(centre.lat))
    return Place(round(centre.lat - degrees.imag, 5), round((lon + 180) % 360 - 180, 5))


@dataclass(frozen=True)
class Frame:
    """Where a map lies on the Earth. `north` is in degrees, clockwise from the top."""

    centre: Place
    north: float = 0.0
    shift: complex = 0j

    def to_tiles(self, points: Points) -> Points:
        turn = cmath.rect(1 / TILE_METRES, math.radians(self.north))
        return to_metres(points, self.centre) * turn + MIDDLE + self.shift


@dataclass(frozen=True)
class Segments:
    """The straight pieces of many ways, each with the number of its way."""

    starts: Points
    ends: Points
    owners: NDArray[np.intp]

    @classmethod
    def of(cls, ways: Sequence[Way]) -> Segments:
        starts = np.array([point for way in ways for point in way.points[:-1]], complex)
        ends = np.array([point for way in ways for point in way.points[1:]], complex)
        counts = np.array([len(way.points) - 1 for way in ways], np.intp)
        return cls(starts, ends, np.repeat(np.arange(len(ways)), counts))

    def where(self, wanted: Mask) -> Segments:
        return Segments(self.starts[wanted], self.ends[wanted], self.owners[wanted])

    def on_map(self, frame: Frame) -> Segments:
        """The parts that lie between the map's outermost cells, in tiles (Liang-Barsky)."""
        starts = frame.to_tiles(self.starts)
        spans = frame.to_tiles(self.ends) - starts
        enter, leave = np.zeros(len(starts)), np.ones(len(starts))
        for start, span, size in (
            (starts.real, spans.real, COLUMNS),
            (starts.imag, spans.imag, ROWS),
        ):
            span = np.where(span == 0, 1e-12, span)
            low, high = (0.5 - start) / span, (size - 1.5 - start) / span
            enter = np.maximum(enter, np.minimum(low, high))
            leave = np.minimum(leave, np.maximum(low, high))
        seen = enter < leave
        km = np.abs(spans * (leave - enter))[seen].sum() * TILE_METRES / 1000
        if seen.sum() > MOST_PIECES or km > MOST_KM:
            fault = (
                f"is over the limit of {MOST_KM} km or {MOST_PIECES:,} pieces of line on one map"
            )
            raise MapError(fault, "Export the streets alone.")
        return Segments(starts + enter * spans, starts + leave * spans, self.owners).where(seen)


def best_frame(streets: Segments, centre: Place) -> Frame:
    """Turn and nudge the map until as much street as possible runs along its rows and columns."""
    seen = streets.on_map(Frame(centre))
    north = round(-math.degrees(_dominant_bearing(seen.ends - seen.starts)), 1) + 0.0

    # A street on the border between two rows of cells would wobble from one to the other.
    seen = streets.on_map(Frame(centre, north))
    spans, middles = seen.ends - seen.starts, (seen.starts + seen.ends) / 2
    x = np.angle(np.sum(np.abs(spans.imag) * np.exp(1j * np.pi * (middles.real - 1))))
    y = np.angle(np.sum(np.abs(spans.real) * np.exp(1j * np.pi * (middles.imag - 1))))
    return Frame(centre, north, -complex(x, y) / math.pi)


def _dominant_bearing(spans: Points) -> float:
    """The length-weighted circular mean of 4θ, which makes all four arms of a grid agree.

    It is taken around the commonest bearing: the mean of two grids would suit neither.
    """
    arms = np.exp(4j * np.angle(spans))
    trials = np.exp(4j * np.radians(np.arange(90)))[:, None]
    weights = np.abs(spans) * np.exp(BEARING_SHARPNESS * (arms / trials).real)
    return float(np.angle(weights[weights.sum(axis=1).argmax()] @ arms)) / 4


def rich_places(streets: Segments) -> list[Place]:
    """A few places, well apart, with the most street around them; the richest comes first."""
    middling = complex(np.sort(streets.starts)[len(streets.starts) // 2])
    origin = Place(middling.imag, middling.real)
    starts, ends = to_metres(streets.starts, origin), to_metres(streets.ends, origin)
    middles = (starts + ends) / 2
    weights = np.clip(np.abs(ends - starts), 1e-6, RICH_PLOTS * PLOT_METRES)

    # Only plots with a street in them are held, so a file may span any distance.
    spots = np.round(middles / PLOT_METRES)
    plots, plot_of = np.unique(spots, return_inverse=True)
    richness = _sums_around(plots, np.bincount(plot_of, weights))

    places: list[Place] = []
    while len(places) < CANDIDATES and richness.max() > 0:
        best = plots[richness.argmax()]
        near = np.abs(spots - best) <= RICH_PLOTS
        places.append(to_place(complex(np.average(middles[near], weights=weights[near])), origin))
        richness[np.abs(plots - best) < RICH_PLOTS] = 0
    return places


def _sums_around(plots: Points, amounts: NDArray[np.generic]) -> NDArray[np.float64]:
    """For each of the sorted plots, the total within `RICH_PLOTS`, a column at a time."""
    running = np.concatenate([[0], np.cumsum(amounts)])
    sums = np.zeros(len(plots))
    for dx in range(-RICH_PLOTS, RICH_PLOTS + 1):
        dy = math.isqrt(RICH_PLOTS**2 - dx**2)
        sums += running[np.searchsorted(plots, plots + complex(dx, dy), "right")]
        sums -= running[np.searchsorted(plots, plots + complex(dx, -dy), "left")]
    return sums
