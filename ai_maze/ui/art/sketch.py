"""Shapes with a dark outline, as in a child's drawing. Units are half tiles, as for any `Pen`."""

from __future__ import annotations

import math

import pygame
from pygame import Rect

from ai_maze.ui.drawing import Pen
from ai_maze.ui.theme import INK, WHITE, Colour, Point, blend

ALARM, ORANGE, STEEL, BONE = (255, 60, 60), (255, 150, 50), (186, 198, 216), (255, 238, 200)
LINE = 0.1
SHADOW = (0, 0, 0, 70)


def darker(colour: Colour, share: float = 0.3) -> Colour:
    return blend(colour, INK, share)


def lighter(colour: Colour, share: float = 0.3) -> Colour:
    return blend(colour, WHITE, share)


def area(pen: Pen, x: float, y: float, across: float, down: float) -> Rect:
    """From a middle and two radii."""
    return Rect(pen.at(x - across, y - down), (2 * across * pen.unit, 2 * down * pen.unit))


def oval(pen: Pen, colour: Colour, x: float, y: float, across: float, down: float) -> None:
    pygame.draw.ellipse(pen.surface, colour, area(pen, x, y, across, down))


def box(
    pen: Pen, colour: Colour, x: float, y: float, across: float, down: float, corner: float = 0
) -> None:
    place = area(pen, x, y, across, down)
    pygame.draw.rect(pen.surface, colour, place, border_radius=round(corner * pen.unit))


def line(pen: Pen, colour: Colour, width: float, *points: Point) -> None:
    """As `Pen.stroke`, but quicker. That one keeps its pixels, by which the sighted bot plays."""
    places = [pen.at(*point) for point in points]
    pygame.draw.lines(pen.surface, colour, False, places, math.ceil(width * pen.unit))
    for x, y in points:
        pen.disc(colour, x, y, width / 2)


def blob(pen: Pen, colour: Colour, x: float, y: float, across: float, down: float = 0) -> None:
    oval(pen, INK, x, y, across + LINE, (down or across) + LINE)
    oval(pen, colour, x, y, across, down or across)


def slab(
    pen: Pen, colour: Colour, x: float, y: float, across: float, down: float, corner: float = 0.2
) -> None:
    box(pen, INK, x, y, across + LINE, down + LINE, corner + LINE)
    box(pen, colour, x, y, across, down, corner)


def patch(pen: Pen, colour: Colour, *points: Point) -> None:
    line(pen, INK, 2.2 * LINE, *points, points[0])
    pen.shape(colour, *points)


def star_points(points: int, outer: float, inner: float, x: float = 0, y: float = 0) -> list[Point]:
    corners = ((n * math.pi / points, inner if n % 2 else outer) for n in range(2 * points))
    return [
        (x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle, radius in corners
    ]


def arc(x: float, y: float, across: float, down: float) -> list[Point]:
    """A smile or, with `down` negative, a frown."""
    return [
        (x + across * math.cos(n * math.pi / 6), y + down * math.sin(n * math.pi / 6))
        for n in range(7)
    ]


def shadow(pen: Pen, across: float = 0.8, y: float = 0.8) -> None:
    pygame.draw.ellipse(pen.surface, SHADOW, area(pen, 0, y, across, 0.26))
