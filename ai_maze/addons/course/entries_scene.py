"""Choosing a tournament's mode and entrants. No file runs unless it is ticked here."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

import pygame
from pygame import Rect, Surface

from ai_maze.addon import Agent, Visit
from ai_maze.addons.course.grading import named_files
from ai_maze.addons.course.lesson_scene import draw_tick
from ai_maze.addons.course.lessons import LESSONS
from ai_maze.addons.course.tournament import Tournament
from ai_maze.addons.course.tournament_scene import TournamentScene
from ai_maze.addons.course.trials import opponents
from ai_maze.simulation.pupils.files import own_files
from ai_maze.storage.errors import UserError
from ai_maze.ui.drawing import paragraph
from ai_maze.ui.scenes import Button, Widget
from ai_maze.ui.screens import ListScene
from ai_maze.ui.theme import OUTLINE, SMALL
from ai_maze.ui.widgets import Choice
from final_mazeT import SURVIVAL

GAMES = {count: f"{count} each" for count in (3, 5, 10, 20, 50)}
TOO_SLOW_TO_ENTER = ("sighted",)  # it draws every frame that it plays
NOTE = (
    "Drop a folder of bots on this screen to enter them all. A bot is a program, and can do"
    " whatever any program can: tick only those that you trust."
)
NOTE_AREA = Rect(888, 520, 332, 0)
EXERCISES = {lesson.file_name for lesson in LESSONS if lesson.layout}  # each for its own maze
MOODLE_SUFFIX = re.compile(r"_\d+_assignsubmission.*")


def shown_names(paths: Mapping[Path, str]) -> dict[Path, str]:
    """For "Ann/week 3/bot.py", "Ann" or, if she has entered several, "Ann: bot"."""
    owners = {file: PurePosixPath(path).with_suffix("").parts[0] for file, path in paths.items()}
    entered = Counter(owners.values())
    return {
        file: MOODLE_SUFFIX.sub("", owner) + f": {file.stem}" * (entered[owner] > 1)
        for file, owner in owners.items()
    }


class TickBox(Button):
    ticked = False

    def draw_content(self, screen: Surface, inside: Rect, selected: bool) -> None:
        box = Rect(inside.x, inside.centery - 14, 28, 28)
        pygame.draw.rect(screen, OUTLINE, box, 2, border_radius=6)
        if self.ticked:
            draw_tick(screen, box.center, True)
        super().draw_content(screen, inside.inflate(-44, 0).move(22, 0), selected)


class EntriesScene(ListScene):
    def __init__(self, visit: Visit) -> None:
        self.visit, folders = visit, visit.folders
        players = sorted(folder.name for folder in folders.bots_of("").glob("*/"))
        self.files = shown_names(
            {
                file: f"{key.replace('_', ' ').title()}/{file.name}"
                for key in players
                for file in own_files(folders, key, "move")
                if file.name not in EXERCISES
            }
        )
        self.ticked: set[Path | str] = set()  # files, and the names of the game's own agents
        titles = {key: mode.title for key, mode in visit.catalog.modes.items()}
        self.mode = Choice("", titles, SURVIVAL.key, lambda _: self.refresh())
        self.games = Choice("Games", GAMES, 10, int)
        self.start = Button("Start", self.begin)
        actions = [self.start, self.mode, self.games, Button("Tick or clear all", self.tick_all)]
        super().__init__(visit.game, "Tournament", self.boxes, actions=actions)

    def entrants(self) -> dict[Path | str, Agent]:
        mode, agents = self.mode.value, self.visit.catalog.agents
        able = (a for a in agents if mode in a.modes or not a.modes)
        return {
            **{f: replace(Agent.from_program(f), name=name) for f, name in self.files.items()},
            **{agent.name: agent for agent in able if agent.name not in TOO_SLOW_TO_ENTER},
        }

    def chosen(self) -> list[Agent]:
        return [agent for source, agent in self.entrants().items() if source in self.ticked]

    def boxes(self) -> Sequence[Widget]:
        boxes = []
        for source, agent in self.entrants().items():
            aside = "" if source in self.files else "built in"
            boxes.append(TickBox(agent.name, partial(self.toggle, source), aside=aside))
            boxes[-1].ticked = source in self.ticked
        self.start.aside = f"{len(self.chosen())} ticked"
        return boxes

    def refresh(self) -> None:
        selected = self.menu.selected
        self.enter()
        if selected in self.menu.widgets:
            self.menu.index = self.menu.widgets.index(selected)

    def toggle(self, source: Path | str) -> None:
        self.ticked ^= {source}
        self.refresh()

    def tick_all(self) -> None:
        everyone = set(self.entrants())
        self.ticked = set() if everyone <= self.ticked else everyone
        self.refresh()

    def handle(self, event: pygame.event.Event) -> None:
        if event.type != pygame.DROPFILE:
            super().handle(event)
            return
        try:
            dropped = named_files([Path(event.file)], "move")
        except UserError as error:
            self.shell.notify(str(error))
            return
        self.files |= shown_names(dropped)
        self.ticked.update(dropped)
        self.refresh()

    def begin(self) -> None:
        if len(agents := self.chosen()) < 2:
            self.shell.notify("Tick at least two entrants.")
            return
        catalog, first = self.visit.catalog, self.visit.game.next_seed()
        mode, seeds = catalog.modes[self.mode.value], range(first, first + self.games.value)
        tournament = Tournament(mode, agents, seeds, opponents(catalog, mode))
        self.shell.push(TournamentScene(self.visit.game, tournament))

    def draw_content(self, screen: Surface) -> None:
        paragraph(screen, NOTE, NOTE_AREA, SMALL)
