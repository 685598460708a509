"""Asking for the start and the goal of a maze whose file does not give them."""

from __future__ import annotations

from collections.abc import Callable

import pygame
from pygame import Rect, Surface

from ai_maze.addons.lab.board import Board
from ai_maze.addons.lab.course_files.draft import Draft
from ai_maze.addons.lab.editor import Editor
from ai_maze.addons.lab.lanes import marker
from ai_maze.addons.lab.study import Study
from ai_maze.addons.lab.viewport import PALETTE, terrain
from ai_maze.search.maze import Maze
from ai_maze.ui.drawing import text
from ai_maze.ui.scenes import ARROWS, Scene, Shell, pressed
from ai_maze.ui.theme import BODY, GOLD, MARGIN, MUTED, WIDTH

STAGE = Rect(MARGIN, 124, WIDTH - 2 * MARGIN, 548)
MOST_OUTLINED = 200


class EndsScene(Scene):
    help = "Click an open cell, or use the arrows and Enter     Wheel, +, -: zoom     Esc: cancel"

    def __init__(
        self, shell: Shell, draft: Draft, name: str, use: Callable[[Maze], object]
    ) -> None:
        super().__init__(shell)
        self.draft, self.name, self.use = draft, name, use
        self.unplaced, self.chosen = draft.unplaced, dict[str, int]()
        self.board = Board(draft.maze, [], STAGE, tabled=False)
        self.editor = Editor(Study(draft.maze, name), self.board)
        self.editor.pick = self.choose

    @property
    def end(self) -> str:
        return next(end for end in self.unplaced if end not in self.chosen)

    @property
    def placed(self) -> dict[str, int]:
        marked = {"start": self.draft.starts, "goal": self.draft.goals}
        return {e: cells[0] for e, cells in marked.items() if e not in self.unplaced} | self.chosen

    def choose(self, cell: int | None) -> None:
        if cell is not None and cell not in self.placed.values():
            self.chosen[self.end] = cell
            if len(self.chosen) == len(self.unplaced):
                self.shell.pop()
                self.use(self.draft.finished(**self.chosen))

    def handle(self, event: pygame.event.Event) -> None:
        if pressed(event, pygame.K_ESCAPE):
            self.back()
        elif pressed(event, *ARROWS) and not self.editor.by_keys:
            self.editor.toggle_keys()
        else:
            self.editor.handle(event)

    def draw(self, screen: Surface) -> None:
        self.title = f"Click the {self.end}"
        super().draw(screen)
        board, maze = self.board, self.draft.maze
        why = f"{self.name} marks {self.unplaced[self.end]}."
        text(screen, why, (MARGIN, 88), BODY, MUTED, width=STAGE.width)
        surface = screen.subsurface(board.frames[0])
        surface.fill(PALETTE.floor, board.view.cells(maze)[1].clip(surface.get_rect()))
        surface.blits(terrain(maze, board.view), False)
        for cell in (self.draft.starts if self.end == "start" else self.draft.goals)[
            :MOST_OUTLINED
        ]:
            board.outline(screen, cell, GOLD)
        for end, cell in self.placed.items():
            surface.blit(*marker(maze, board.view, end, cell))
        board.draw_cursor(screen)
