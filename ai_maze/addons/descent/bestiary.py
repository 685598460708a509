"""The bestiary: a page for each enemy that the player has met, and a way into the lab."""

from __future__ import annotations

from functools import cache, partial

import pygame
from pygame import Rect, Surface

from ai_maze.addon import Visit
from ai_maze.addons.descent.art.cards import portrait
from ai_maze.addons.descent.mode import DESCENT
from ai_maze.addons.descent.pages import EnemyPage
from ai_maze.addons.descent.perks import PERKS
from ai_maze.addons.descent.practice import home_floor, lab_maze
from ai_maze.addons.descent.progress import Progress
from ai_maze.addons.descent.species import SPECIES
from ai_maze.ui.drawing import panel, paragraph, stamp, text
from ai_maze.ui.scenes import Button, Scene, arrange
from ai_maze.ui.theme import BODY, GOLD, GOOD, INK, MARGIN, MUTED, OUTLINE, SMALL, TEXT

FIRST_ENTRY = Rect(MARGIN, 96, 232, 62)
PAGE = Rect(556, 28, 668, 640)
NOTE = Rect(MARGIN, 606, 474, 0)


@cache
def silhouette(name: str) -> Surface:
    shape = pygame.mask.from_surface(portrait(name, 38))
    return shape.to_surface(setcolor=(*OUTLINE, 255), unsetcolor=(0, 0, 0, 0))


class Entry(Button):
    def __init__(self, bestiary: Bestiary, name: str) -> None:
        self.name, self.met = name, name in bestiary.progress.met
        self.understood = name in bestiary.progress.understood
        super().__init__(SPECIES[name].title if self.met else "?", partial(bestiary.explain, name))

    def draw_content(self, screen: Surface, inside: Rect, selected: bool) -> None:
        picture = portrait(self.name, 38) if self.met else silhouette(self.name)
        stamp(screen, picture, (inside.x + 22, inside.centery + 2))
        status = "Met" if self.met else f"Floor {home_floor(self.name)}"
        status, colour = ("Understood", GOOD) if self.understood else (status, MUTED)
        text(screen, self.label, (inside.x + 60, inside.y + 11), BODY, TEXT)
        text(screen, status, (inside.x + 60, inside.y + 36), SMALL, colour)


class Bestiary(Scene):
    title = "Bestiary"
    help = "Arrows or mouse: choose     Enter: its room in the Search Lab     Esc: back"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.game)
        self.visit, self.progress = visit, Progress.of(visit.game.stats)
        self.page: EnemyPage | None = None
        entries = [Entry(self, name) for name in sorted(SPECIES, key=home_floor)]
        widgets = [*entries, Button("Back", self.back, aside="Esc")]
        arrange(widgets, FIRST_ENTRY, columns=2)
        self.set_menu(widgets)
        self.shown = entries[0]

    def explain(self, name: str) -> None:
        if name in self.progress.met:
            species = SPECIES[name]
            title = f"The {species.title}'s room"
            self.visit.catalog.explain(self.visit, lab_maze(name), title, species.solver)

    def draw_content(self, screen: Surface) -> None:
        if isinstance(self.menu.selected, Entry):
            self.shown = self.menu.selected
        name, inside = self.shown.name, PAGE.inflate(-48, -48)
        panel(screen, PAGE, INK)
        if not self.shown.met:
            words = f"Something waits on floor {home_floor(name)}."
            text(screen, words, PAGE.center, BODY, MUTED, "center")
            return
        if not self.page or self.page.name != name:
            self.page = EnemyPage(self.visit.game, DESCENT, name)
        self.page.draw(screen, inside)
        for perk in PERKS.values():
            if perk.needs == name:
                how = (
                    "You have unlocked" if self.shown.understood else "Trick and smash it to unlock"
                )
                paragraph(screen, f"{how} the perk {perk.name}. {perk.about}", NOTE, SMALL, GOLD)
