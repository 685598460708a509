"""Eyes, mouths and the signs over a head, which tell a state without its colour."""

from __future__ import annotations

from ai_maze.ui.art.sketch import arc, blob, box, line, oval, patch, star_points
from ai_maze.ui.drawing import Pen
from ai_maze.ui.theme import GOLD, INK, WHITE
from final_mazeT import Direction

SIDES = (-1, 1)
DAZED = (140, 146, 170)


def open_eyes(pen: Pen, way: Direction, y: float, size: float = 0.26, pupil: float = 0.14) -> None:
    for side in SIDES:
        x = side * size * 1.15 + way.dx * 0.15
        pen.disc(INK, x, y + way.dy * 0.08, size + 0.05)
        pen.disc(WHITE, x, y + way.dy * 0.08, size)
        pen.disc(INK, x + way.dx * 0.09, y + way.dy * 0.17, pupil)


def shut_eyes(pen: Pen, y: float, curve: float) -> None:
    for side in SIDES:
        line(pen, INK, 0.11, *arc(side * 0.32, y, 0.18, curve))


def crossed_eyes(pen: Pen, y: float) -> None:
    for x in (-0.32, 0.32):
        for slant in (-0.15, 0.15):
            line(pen, INK, 0.11, (x - 0.15, y - slant), (x + 0.15, y + slant))


def fangs(pen: Pen, x: float, y: float, gape: float) -> None:
    box(pen, INK, x, y + gape / 2, 0.36, gape, 0.14)
    for side in SIDES:
        top = y - gape / 2
        pen.shape(WHITE, (x + side * 0.05, top), (x + side * 0.31, top), (x + side * 0.18, y + 0.2))


def face(pen: Pen, way: Direction, state: str, y: float = -0.08) -> None:
    x = way.dx * 0.15
    if state == "stunned":
        crossed_eyes(pen, y)
        oval(pen, INK, 0, y + 0.46, 0.14, 0.1)
        return
    open_eyes(pen, way, y)
    if state in ("chase", "attack"):
        for side in SIDES:
            line(pen, INK, 0.17, (x + side * 0.56, y - 0.38), (x + side * 0.1, y - 0.16))
        fangs(pen, x, y + 0.46, 0.22 if state == "attack" else 0.12)
    else:
        line(pen, INK, 0.1, (x - 0.16, y + 0.48), (x + 0.16, y + 0.48))


def sign(pen: Pen, state: str) -> None:
    if state == "chase":
        patch(pen, WHITE, (0.72, -1.46), (1.04, -1.42), (0.82, -0.98))
        blob(pen, WHITE, 0.78, -0.76, 0.1)
    elif state == "stunned":
        for x, y in ((-0.6, -1.0), (0, -1.25), (0.6, -1.0)):
            patch(pen, GOLD, *star_points(4, 0.26, 0.1, x, y))
