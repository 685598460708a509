"""The lab's main screen."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pygame
from pygame import Rect, Surface

from ai_maze.addon import Visit
from ai_maze.addons.lab import library, table
from ai_maze.addons.lab.board import Board
from ai_maze.addons.lab.carve_scene import CarveScene, Plan
from ai_maze.addons.lab.controls import SENTENCE, SIDE, STAGE, Chip, PlayerScene, Shapes, shifted
from ai_maze.addons.lab.editor import ZOOM, Editor
from ai_maze.addons.lab.lanes import FROM_START, FRONTIER, ROUTE
from ai_maze.addons.lab.play import play
from ai_maze.addons.lab.roadmap import MOST_POINTS
from ai_maze.addons.lab.solver_table import SOLVERS
from ai_maze.addons.lab.study import MOST_RACERS, Study
from ai_maze.search.maze import MUD_COST, Maze
from ai_maze.storage.errors import UserError
from ai_maze.ui.drawing import bubble, panel, text
from ai_maze.ui.scenes import Widget, arrange
from ai_maze.ui.screens import confirm
from ai_maze.ui.sound import MENU_SONG
from ai_maze.ui.theme import BODY, GOLD, MUTED, SMALL, TEXT
from ai_maze.ui.widgets import Choice

SAMPLER = "random-sample"
POINT_COUNTS = [50 << doublings for doublings in range(11)]
DISTANCES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
TICK: Shapes = (((-7, 0), (-5, -2), (-2, 1), (5, -6), (7, -4), (-2, 5)),)
ZOOM_KEYS = dict.fromkeys((pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), ZOOM)
ZOOM_KEYS |= dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), 1 / ZOOM)
TOOLS = {
    "wall": ("W", "Drag to draw walls. Begin on a wall, or use the right button, to erase."),
    "mud": ("M", f"Drag to paint mud. A move into it costs {MUD_COST}, and any other move 1."),
    "erase": ("E", "Drag to erase walls and mud."),
    "pan": ("H", "Drag to move a zoomed maze about. The middle button always does."),
}
GLOSSARY = ("Hover over a cell to see", "g: the cost so far", "h: a guess at the rest", "f: g + h")
MOUSE_HELP = (
    "Space: play     Left, Right: step     Page Up, Down: speed     Up, Down, Enter: buttons"
    "     Wheel, +, -: zoom     Drag the start or the goal"
)
CURSOR_HELP = (
    "Arrows: move the cursor (Shift: further)     Enter: draw or erase     S: start here"
    "     G: goal here     +, -: zoom     Esc: done"
)


class LabScene(PlayerScene):
    title = "Search Lab"

    def __init__(self, visit: Visit, maze: Maze | None = None, name: str = "") -> None:
        super().__init__(visit.game)
        self.visit, self.plan = visit, Plan()
        self.study = Study(maze or self.plan.carve().maze, name or self.plan.name)
        self.board = Board(self.study.maze, self.study.solvers)
        self.editor = Editor(self.study, self.board)
        self.animate = not visit.game.stats.settings.reduced_motion  # the race that is on its way
        self.problem = ""
        self.keys |= {key: partial(self.board.zoom, factor) for key, factor in ZOOM_KEYS.items()}
        self.fixed = [*self.file_buttons(), *self.solver_buttons(), *self.tool_buttons()]
        self.build_menu()
        self.rest()

    # Buttons

    def chip(
        self,
        label: str,
        key: str,
        action: Callable[[], object],
        tip: str,
        lit: Callable[[], bool] = lambda: False,
    ) -> Chip:
        self.keys[ord(key.lower())] = action
        return Chip(label, action, key, tip, lit)

    def file_buttons(self) -> list[Chip]:
        chips = [
            self.chip("New", "N", self.carve, "Watch a maze being carved, or begin with a field."),
            self.chip("Load", "L", self.load, "Open a saved maze, or drop a file on the window."),
            self.chip("Save", "S", self.save, "Keep this maze under a name."),
            self.chip("PNG", "X", self.export, "Export a picture of this step, with the table."),
            self.chip("Play it", "T", self.play, "Try it in the game, where mud is plain floor."),
            Chip("Back", self.back, "Esc"),
        ]
        arrange(chips, Rect(STAGE.right - 6 * 104 + 6, 12, 98, 32), columns=6, gap=6)
        return chips

    def solver_buttons(self) -> list[Chip]:
        chips = []
        for row, (name, solver) in enumerate(SOLVERS.items()):
            entered, place = partial(self.is_entered, name), SIDE.move(0, 24 + 33 * row)
            key, title = str(row + 1), solver.title
            tip = f"Race up to {MOST_RACERS} side by side. Shift+{key} also ticks this box."
            alone = Chip(title, partial(self.watch, name), key, solver.about, entered)
            racing = Chip(f"Race {title}", partial(self.race, name), tip=tip, lit=entered)
            racing.icon = partial(self.tick, name)
            alone.rect = Rect(place.topleft, (186, place.height))
            racing.rect = Rect(place.right - 34, place.y, 34, place.height)
            chips += [alone, racing]
        return chips

    def tool_buttons(self) -> list[Chip]:
        editor = self.editor
        chips = [
            self.chip(
                tool.title(), key, partial(editor.choose, tool), tip, partial(self.is_tool, tool)
            )
            for tool, (key, tip) in TOOLS.items()
        ]
        chips += [
            self.chip("Undo", "Z", self.study.undo, "Take back the last change."),
            self.chip("Clear", "C", editor.clear, "Erase all the walls and mud."),
            self.chip(
                "Cursor",
                "K",
                editor.toggle_keys,
                "Inspect and edit cells with the keyboard.",
                lambda: editor.by_keys,
            ),
            self.chip("Fit", "F", self.board.fit, "Zoom out to the whole maze."),
        ]
        arrange(chips, Rect(SIDE.left, 376, 111, 30), columns=2, gap=4)
        return chips

    def sampling_buttons(self) -> list[Widget]:
        sampling = self.study.sampling
        points = {count: f"{count:,} points" for count in sorted({*POINT_COUNTS, sampling.points})}
        distances = {far: f"links up to {far:g}" for far in sorted({*DISTANCES, sampling.distance})}
        widgets: list[Widget] = [
            Choice("", points, sampling.points, lambda count: self.resample(points=count)),
            Choice("", distances, sampling.distance, lambda far: self.resample(distance=far)),
            self.chip("More points", "O", self.add_points, "Scatter twice as many points."),
            self.chip(
                "Scatter again",
                "R",
                lambda: self.resample(seed=self.study.sampling.seed + 1),
                "The same number of points, in other places.",
            ),
        ]
        arrange(widgets, Rect(SIDE.left, 548, SIDE.width, 32), gap=3)
        return widgets

    def build_menu(self) -> None:
        extras = self.sampling_buttons() if SAMPLER in self.study.solvers else []
        self.set_menu([*self.transport, *self.fixed, *extras])
        self.stale = True

    def is_entered(self, solver: str) -> bool:
        return solver in self.study.solvers

    def is_tool(self, tool: str) -> bool:
        return tool == self.editor.tool

    def tick(self, solver: str) -> Shapes:
        return TICK if self.is_entered(solver) else ()

    # What they do

    def watch(self, solver: str) -> None:
        self.study.solvers = [solver]
        self.replay()

    def race(self, solver: str) -> None:
        self.study.toggle(solver)
        self.replay()

    def replay(self) -> None:
        self.animate = True
        self.playback.load(self.playback.steps, play=True)

    def resample(self, **changes: Any) -> None:
        if SAMPLER in self.study.solvers:
            self.study.sampling = self.study.sampling._replace(**changes)

    def add_points(self) -> None:
        self.resample(points=min(2 * self.study.sampling.points, MOST_POINTS))

    def open(self, maze: Maze, name: str) -> None:
        if self.study.unsaved:
            self.shell.notify(f"{self.study.name} was not saved. Undo (Z) brings it back.")
        self.study.open(maze, name)
        self.editor.by_keys = False
        self.replay()

    def carve(self) -> None:
        self.shell.push(CarveScene(self.shell, self.plan, self.open))

    def load(self) -> None:
        self.shell.push(library.LoadScene(self.shell, self.visit.folders.mazes, self.open))

    def save(self) -> None:
        self.shell.push(library.SaveScene(self.visit, self.study))

    def play(self) -> None:
        play(self.visit.game, self.study.maze, self.study.name)

    def export(self) -> None:
        if self.board.race:
            library.export_picture(self.visit, self.study.name, self.board.race, self.playback.step)

    def back(self) -> None:
        if self.study.unsaved:
            confirm(
                self.shell,
                "Leave the lab?",
                "Your changes to this maze are not saved.",
                "Leave without saving",
                self.shell.pop,
            )
        else:
            super().back()

    # The scene

    def enter(self) -> None:
        super().enter()
        self.shell.sound.song = MENU_SONG
        self.editor.drag = ""

    def close(self) -> None:
        self.study.close()

    def handle(self, event: pygame.event.Event) -> None:
        before = self.editor.by_keys, self.board.pointed
        if event.type == pygame.DROPFILE:
            library.load(self.shell, Path(event.file), self.open)
        elif self.scrubbing or not self.editor.handle(event):
            super().handle(event)
        self.stale |= before != (self.editor.by_keys, self.board.pointed)

    def press(self, event: pygame.event.Event) -> bool:
        # By its place, since Shift changes what a digit key types.
        row = getattr(event, "scancode", 0) - pygame.KSCAN_1
        row = row if 0 <= row < len(SOLVERS) else event.key - pygame.K_1
        if not 0 <= row < len(SOLVERS):
            return super().press(event)
        (self.race if shifted(event) else self.watch)(list(SOLVERS)[row])
        return True

    def update(self, seconds: float) -> None:
        study, board = self.study, self.board
        if study.changed:
            board.follow(study.maze, study.solvers)
            self.editor.by_keys &= board.pointer is not None
            self.problem = ""
            self.build_menu()
        self.take_result()
        if board.race:
            super().update(seconds)
        calm = self.visit.game.stats.settings.reduced_motion or self.playback.speed == math.inf
        board.seek(self.playback.step, math.inf if calm else seconds)

    def take_result(self) -> None:
        try:
            race = self.study.collect()
        except UserError as error:
            race, self.problem = None, str(error)
        if race:
            self.board.show(race)
            self.playback.load(max(run.steps for run in race.runs), self.animate)
            self.stale = True
        self.animate &= self.study.searching

    def advice(self) -> str:
        race = self.board.race
        if not race:
            return self.problem or "Searching..."
        if race.fewest_moves is None:
            return "There is no path from the start to the goal." * self.playback.finished
        if any(not run.path and run.steps <= self.playback.step for run in race.runs):
            return "The random points do not connect. Press O for more points."
        return ""

    def draw_content(self, screen: Surface) -> None:
        study, maze = self.study, self.study.maze
        name = text(
            screen,
            study.name,
            (STAGE.left, 29),
            BODY,
            TEXT,
            "midleft",
            170 if study.unsaved else 230,
        )
        about = f"{maze.columns}×{maze.rows} {maze.unit}" + ", not saved" * study.unsaved
        text(screen, about, (name.right + 10, 30), SMALL, MUTED, "midleft")
        solver = SOLVERS[self.board.solvers[self.board.pointed]]
        tip = getattr(self.menu.selected, "tip", "") or f"{solver.title}: {solver.about}"
        text(screen, tip, SENTENCE, SMALL, TEXT, width=STAGE.width)
        text(screen, "Watch one", (SIDE.left + 2, 62), SMALL, MUTED)
        text(screen, "Race", (SIDE.right, 62), SMALL, MUTED, "topright")
        text(screen, "Change the maze", (SIDE.left + 2, 356), SMALL, MUTED)
        self.draw_legend(screen)
        panel(screen, self.board.table)
        table.draw_headings(screen, self.board.table, maze.muddy)

    def draw_legend(self, screen: Surface) -> None:
        left = SIDE.left + 2
        for words, colour, height in (
            ("visited", FROM_START[1], 13),
            ("frontier", FRONTIER, 13),
            ("path", ROUTE, 4),
        ):
            screen.fill(colour, (left, 529 - height // 2, 13, height))
            left = text(screen, words, (left + 17, 530), SMALL, MUTED, "midleft").right + 10
        if SAMPLER not in self.study.solvers:
            ranks_by = SOLVERS[self.board.solvers[self.board.pointed]].ranks_by
            lines = (*GLOSSARY, f"A cell's number is its {ranks_by}.")
            for row, line in enumerate(lines):
                text(screen, line, (SIDE.left + 2, 556 + row * 22), SMALL, MUTED)

    def draw(self, screen: Surface) -> None:
        self.help = CURSOR_HELP if self.editor.by_keys else MOUSE_HELP
        super().draw(screen)
        self.board.draw(screen, self.playback.step, inspect=not self.editor.drag)
        if self.editor.by_keys:
            self.board.draw_cursor(screen)
        if advice := self.advice():
            bubble(screen, advice, (STAGE.centerx, self.board.area.bottom - 20), SMALL, GOLD)
