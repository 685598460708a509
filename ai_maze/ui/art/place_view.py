"""A stage, painted as the place that its scenery names."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import cached_property

from pygame import Rect, Surface

from ai_maze.ui.art.places import PLACES, Place, paint_place
from ai_maze.ui.art.sketch import darker
from ai_maze.ui.drawing import View, around
from ai_maze.ui.theme import FIELD, Palette
from final_mazeT import Figure, Snapshot, Stage

HOP = 0.13  # tiles


class PlaceView(View):
    def __init__(self, stage: Stage, palette: Palette, area: Rect = FIELD) -> None:
        self.place = self.place_at(stage, 0)
        super().__init__(stage, self.place.palette, area)
        self.backdrop = darker(self.place.palette.floor, 0.55)

    def place_at(self, stage: Stage, tick: int) -> Place:
        return PLACES[stage.scenery["place"]]

    @cached_property
    def ground(self) -> Surface:
        return paint_place(self.grid, self.place, self.size)

    @property
    def corner(self) -> tuple[int, int]:
        return self.left - self.size // 2, self.top - self.size // 2

    def lay(self, screen: Surface, ground: Surface) -> None:
        for strip in around(screen.blit(ground, self.corner), screen.get_clip()):
            screen.fill(self.backdrop, strip)

    def draw_ground(self, screen: Surface) -> None:
        self.lay(screen, self.ground)

    def draw_scene(self, screen: Surface, snapshot: Snapshot) -> None:
        self.draw_ground(screen)
        self.draw_things(screen, snapshot)

    def draw_things(self, screen: Surface, snapshot: Snapshot) -> None:
        self.draw_exit(screen)
        self.draw_items(screen, snapshot.tiles)
        bob = 0 if self.calm else round(self.size * 0.05 * math.sin(snapshot.tick / 9))
        self.top += bob
        self.draw_items(screen, snapshot.items)
        self.top -= bob
        self.draw_figures(screen, snapshot.enemies + snapshot.heroes)

    def draw_figures(self, screen: Surface, figures: Iterable[Figure]) -> None:
        """Everyone hops from tile to tile."""
        if not self.calm:
            figures = [
                tuple.__new__(
                    Figure, (kind, x, y - HOP * abs(math.sin(math.pi * (x + y))), way, state)
                )
                for kind, x, y, way, state in figures
            ]
        super().draw_figures(screen, figures)
