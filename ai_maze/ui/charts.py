"""Line charts, for screens and for saved pictures."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from final_mazeT import MUTED, RAISED, SMALL, TEXT, Colour, Point, text

MOST_MARKERS = 40


class Series(NamedTuple):
    label: str
    values: Sequence[float]
    colour: Colour


def line_chart(
    surface: Surface,
    area: Rect,
    title: str,
    series: Sequence[Series],
    top: float | None = None,
    across: tuple[str, str] = ("", ""),
) -> None:
    """Plot from 0 to `top`, or to a round number above the data. `across` labels the two ends.

    Lines differ in their markers too, so that colour is not needed to tell them apart.
    """
    top = top or round_above(max((max(line.values, default=0) for line in series), default=0))
    plot = Rect(area.x + 52, area.y + 34, area.width - 60, area.height - 44 - 14 * any(across))
    text(surface, title, area.topleft, SMALL, TEXT)
    for share in (0, 0.5, 1):
        y = plot.bottom - share * plot.height
        pygame.draw.line(surface, RAISED, (plot.left, y), (plot.right, y))
        text(surface, short_number(share * top), (plot.left - 8, y), SMALL, MUTED, "midright")
    text(surface, across[0], (plot.left, plot.bottom + 8), SMALL, MUTED)
    text(surface, across[1], (plot.right, plot.bottom + 8), SMALL, MUTED, "topright")
    legend, longest = area.right, max((len(line.values) for line in series), default=0)
    for style, line in reversed(list(enumerate(series))):
        draw_line(surface, plot, line, top, style, plot.width / max(1, longest - 1))
        if len(series) > 1:
            legend = text(surface, line.label, (legend, area.y), SMALL, MUTED, "topright").left - 24
            marker(surface, line.colour, (legend + 14, area.y + 7), style)


def draw_line(
    surface: Surface, plot: Rect, line: Series, top: float, style: int, step: float
) -> None:
    points = [
        (plot.left + index * step, plot.bottom - min(1, value / top) * plot.height)
        for index, value in enumerate(line.values)
    ]
    if len(points) > 1:
        pygame.draw.lines(surface, line.colour, False, points, 2)
    for point in points[:: -1 - len(points) // MOST_MARKERS]:
        marker(surface, line.colour, point, style)


def marker(surface: Surface, colour: Colour, at: Point, style: int) -> None:
    x, y = at
    if style % 3 == 0:
        pygame.draw.circle(surface, colour, at, 4)
    elif style % 3 == 1:
        pygame.draw.rect(surface, colour, (x - 4, y - 4, 9, 9), 2)
    else:
        pygame.draw.polygon(surface, colour, [(x, y - 5), (x + 5, y + 4), (x - 5, y + 4)])


def round_above(value: float) -> float:
    if value <= 0:
        return 1
    power = math.pow(10, math.floor(math.log10(value)))
    return next(step * power for step in (1, 2, 3, 4, 6, 8, 10) if step * power >= value)


def short_number(value: float) -> str:
    return f"{value / 1000:g}k" if value >= 10_000 else f"{value:g}"


def png(surface: Surface) -> bytes:
    buffer = io.BytesIO()
    pygame.image.save(surface, buffer, "picture.png")
    return buffer.getvalue()
