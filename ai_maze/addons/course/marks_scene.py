"""A file's marks, and the smallest maze on which it goes wrong."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect, Surface

from ai_maze.addon import Visit
from ai_maze.addons.course.editing import edit
from ai_maze.addons.course.lesson_scene import draw_tick
from ai_maze.addons.course.marks import Example, Marks
from ai_maze.search.maze import FLOOR, MUD, WALL, Maze
from ai_maze.ui.drawing import paint_exit, paint_player, panel, paragraph, sprite, stamp, text, wrap
from ai_maze.ui.scenes import Button, Scene, arrange
from ai_maze.ui.theme import (
    ACCENT,
    BAD,
    GOLD,
    GOOD,
    HUGE,
    INK,
    LARGE,
    MARGIN,
    MUTED,
    RAISED,
    SMALL,
    TEXT,
    Colour,
)
from final_mazeT import MAZE

LIST = Rect(MARGIN, 108, 400, 350)
DETAIL = Rect(LIST.right + 20, LIST.top, 748, 560)
GROUND = {FLOOR: RAISED, WALL: MAZE.palette.glow, MUD: (122, 84, 48)}
LARGEST_TILE = 84
MOST_LINES = 5  # of the remarks that have no example


class MarksScene(Scene):
    def __init__(
        self, visit: Visit, file: Path, title: str, marks: Marks, mark: Callable[[], object]
    ) -> None:
        super().__init__(visit.game)
        self.title, self.marks, self.mark = title, marks, mark
        buttons = [
            Button("Edit", partial(edit, visit.game, file)),
            Button("Mark it again", self.again),
            Button("Back", self.back, aside="Esc"),
        ]
        if marks.example:
            explain = partial(visit.catalog.explain, visit, marks.example.maze, title, str(file))
            buttons.insert(0, Button("Open this maze in the lab", explain))
        arrange(buttons, Rect(LIST.x, DETAIL.bottom + 8 - 52 * len(buttons), LIST.width, 44), gap=8)
        self.set_menu(buttons)

    def again(self) -> None:
        self.back()
        self.mark()

    def draw_content(self, screen: Surface) -> None:
        marks = self.marks
        panel(screen, LIST)
        total, full = f"{marks.total} / {marks.out_of}", marks.total == marks.out_of
        text(screen, total, (LIST.centerx, LIST.y + 60), HUGE, GOOD if full else GOLD, "center")
        for row, line in enumerate(marks.lines):
            y = LIST.y + 128 + 38 * row
            draw_tick(screen, (LIST.x + 32, y), line.marks == line.out_of)
            text(screen, line.title, (LIST.x + 56, y), anchor="midleft", width=270)
            share = f"{line.marks}/{line.out_of}"
            text(screen, share, (LIST.right - 24, y), colour=MUTED, anchor="midright")
        panel(screen, DETAIL)
        inside = DETAIL.inflate(-48, -48)
        if full:
            text(screen, "All correct. Well done!", inside.center, LARGE, GOOD, "center")
        elif marks.example:
            top = paragraph(screen, marks.remarks[0], inside, colour=TEXT) + 16
            others = wrap("\n".join(marks.remarks[1:]), SMALL, inside.width)[:MOST_LINES]
            foot = Rect(inside.x, inside.bottom - SMALL * len(others), inside.width, 0)
            paragraph(screen, "\n".join(others), foot.move(0, 12), SMALL, GOLD)
            draw_example(screen, Rect(inside.x, top, inside.width, foot.y - top), marks.example)
        else:
            paragraph(screen, "\n\n".join(marks.remarks), inside, colour=TEXT)


def draw_example(screen: Surface, area: Rect, example: Example) -> None:
    text(screen, "The smallest maze found on which it goes wrong", area.topleft, SMALL, ACCENT)
    key = "Blue is wall, and brown is mud, which costs 5."
    key += " Numbers are the order of expansion." * example.about_order
    text(screen, key, area.bottomleft, SMALL, MUTED, "bottomleft", area.width)
    sides = (
        ("Yours" if example.claimed else "Yours: no path", BAD, example.claimed, example.expanded),
        ("Right" if example.right else "Right: None", GOOD, example.right, example.right_expanded),
    )
    for index, (title, colour, path, order) in enumerate(sides):
        width = area.width // 2 - 12
        side = Rect(area.x + index * (width + 24), area.y + 70, width, area.height - 104)
        text(screen, title, (side.centerx, side.y - 20), LARGE, colour, "center")
        draw_maze(screen, side, example.maze, path, order if example.about_order else (), colour)


def draw_maze(
    screen: Surface,
    area: Rect,
    maze: Maze,
    path: Sequence[int],
    order: Sequence[int],
    colour: Colour,
) -> None:
    size = max(4, min(LARGEST_TILE, area.width // maze.columns, area.height // maze.rows))
    first = Rect(area.centerx - size * maze.columns // 2, area.y, size, size)
    tiles = [first.move(x * size, y * size) for x, y in map(maze.xy, range(maze.tiles.size))]
    for tile, kind in zip(tiles, maze.tiles.ravel().tolist(), strict=True):
        pygame.draw.rect(screen, GROUND[kind], tile.inflate(-3, -3), border_radius=size // 8)
    if len(path) > 1:
        pygame.draw.lines(
            screen, colour, False, [tiles[cell].center for cell in path], size // 9 + 1
        )
    for cell in path:
        pygame.draw.circle(screen, colour, tiles[cell].center, size / 9)
    for painter, cell in ((paint_exit, maze.goal), (paint_player, maze.start)):
        stamp(screen, sprite(painter, size * 2 // 3), tiles[cell].center)
    for turn, cell in enumerate(dict.fromkeys(order), start=1):
        corner = tiles[cell].move(14, 14).topleft
        pygame.draw.circle(screen, INK, corner, 11)
        text(screen, str(turn), (corner[0], corner[1] + 1), SMALL, GOLD, "center")
