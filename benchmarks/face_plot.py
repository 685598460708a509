"""The trade-off between players accepted and strangers accepted, one panel for each set."""

from __future__ import annotations

import math
from collections.abc import Mapping

import cv2
import numpy as np

from benchmarks.face_protocol import Scores
from face_auth import THRESHOLD, Array

WIDTH, HEIGHT = 440, 400
LEFT, TOP, RIGHT, BOTTOM = 64, 44, 416, 336
FEWEST = 0.1  # The percentage of strangers at the left edge.
INK, GRID = (40, 40, 40), (225, 225, 225)
COLOURS = ((160, 90, 0), (0, 80, 190), (100, 100, 100))


def place(strangers: float, accepted: float) -> tuple[int, int]:
    across = math.log(max(strangers, FEWEST) / FEWEST) / math.log(100 / FEWEST)
    return round(LEFT + across * (RIGHT - LEFT)), round(BOTTOM - accepted / 100 * (BOTTOM - TOP))


def write(image: Array, text: str, x: int, y: int, colour: tuple[int, ...] = INK) -> None:
    """Text centred on a point."""
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, 0.5, 1)
    corner = (x - width // 2, y + height // 2)
    cv2.putText(image, text, corner, cv2.FONT_HERSHEY_SIMPLEX, 0.5, colour, 1, cv2.LINE_AA)


def axes(title: str) -> Array:
    image = np.full((HEIGHT, WIDTH, 3), 255, np.uint8)
    for accepted in range(0, 101, 20):
        cv2.line(image, place(FEWEST, accepted), place(100, accepted), GRID)
        write(image, f"{accepted}%", LEFT - 28, place(FEWEST, accepted)[1])
    for strangers in (0.1, 1, 10, 100):
        cv2.line(image, place(strangers, 0), place(strangers, 100), GRID)
        write(image, f"{strangers}%", place(strangers, 0)[0], BOTTOM + 18)
    write(image, f"{title}: players' frames accepted", (LEFT + RIGHT) // 2, TOP - 24)
    write(image, "strangers' frames accepted", (LEFT + RIGHT) // 2, BOTTOM + 44)
    return image


def panel(title: str, curves: Mapping[str, Scores]) -> Array:
    """Lines differ in weight as well as colour. A dot marks the first one's own threshold."""
    image = axes(title)
    for row, ((name, scores), colour) in enumerate(zip(curves.items(), COLOURS, strict=True)):
        weight, y = len(COLOURS) - row, BOTTOM - 70 + 22 * row
        points = [
            place(strangers, scores.rates(scores.threshold_for(strangers))["accepted"])
            for strangers in np.geomspace(FEWEST, 90, 60)
        ]
        cv2.polylines(image, [np.array(points, np.int32)], False, colour, weight, cv2.LINE_AA)
        cv2.line(image, (RIGHT - 140, y), (RIGHT - 100, y), colour, weight, cv2.LINE_AA)
        write(image, name, RIGHT - 55, y, colour)
    shipped = next(iter(curves.values())).rates(THRESHOLD)
    x, y = place(shipped["strangers"], shipped["accepted"])
    cv2.circle(image, (x, y), 6, INK, cv2.FILLED, cv2.LINE_AA)
    write(image, str(THRESHOLD), x + 26, y + 14)
    return image


def plot(sets: Mapping[str, Mapping[str, Scores]]) -> bytes:
    """A PNG."""
    image = np.hstack([panel(title, curves) for title, curves in sets.items()])
    return cv2.imencode(".png", image, (cv2.IMWRITE_PNG_COMPRESSION, 9))[1].tobytes()
