"""The adventure's views: a place by day, in fog, by lantern, and as an arena."""

from __future__ import annotations

import math
import random
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property, lru_cache

import pygame
from pygame import Rect, Surface

from ai_maze.addons.adventure import kinds
from ai_maze.addons.adventure.art.faces import FACES
from ai_maze.addons.adventure.art.props import PROPS
from ai_maze.addons.adventure.night import LAMP_LIGHT, LANTERN, SHADING, lantern_reach
from ai_maze.ui.art.light import pool_of_light
from ai_maze.ui.art.place_view import PlaceView
from ai_maze.ui.art.places import PLACES, Place, paint_place
from ai_maze.ui.art.sketch import darker
from ai_maze.ui.drawing import View, canvas, sprite, stamp
from ai_maze.ui.theme import FIELD, INK, SEAT_COLOURS, WHITE, Palette, Point
from final_mazeT import MAZE, NIGHT, SURVIVAL, TILES, Figure, Snapshot, Stage, ticks

LOOKS = FACES | PROPS
LANDMARKS = (kinds.GEM.name, kinds.KEY.name)  # shown through fog and darkness, and off the screen
SMALL_TILE = 42  # pixels
MOST_TILES = 4000  # of a stage that is painted as a place
PAINTER, PAINTING_LEAD = ThreadPoolExecutor(1, "places"), ticks(1)
MOONLIGHT, CANDLELIGHT = (12, 14, 30), (255, 238, 200)
MIST, CLOUDS = (196, 205, 224), ((188, 198, 219), (205, 213, 230))


class DayView(PlaceView):
    painters = LOOKS
    smallest_tile, scrolling_tile = 34, 44

    def draw_things(self, screen: Surface, snapshot: Snapshot) -> None:
        burrows = [tile for tile in snapshot.items if snapshot.tiles.get(tile) == kinds.BURROW.name]
        if burrows:  # a pick-up must not hide one
            items = {tile: kind for tile, kind in snapshot.items.items() if tile not in burrows}
            snapshot = snapshot._replace(items=items)
        if self.size < SMALL_TILE:  # where a hero is easily lost in the crowd
            for hero, colour in zip(snapshot.heroes, SEAT_COLOURS, strict=False):
                at = self.to_screen(hero.x, hero.y)
                pygame.draw.circle(screen, colour, at, 0.8 * self.size, 2)
        super().draw_things(screen, snapshot)
        if self.scrolls:
            self.point_to_landmarks(screen, snapshot.items)

    def point_to_landmarks(self, screen: Surface, items: Mapping[int, str]) -> None:
        """Those that are off the screen show in a badge at its edge."""
        for tile, kind in items.items():
            if kind in LANDMARKS and not self.area.collidepoint(at := self.centre_of(tile)):
                badge = Rect(0, 0, 40, 40).move(at[0] - 20, at[1] - 20).clamp(self.area)
                pygame.draw.circle(screen, INK, badge.center, 19)
                pygame.draw.circle(screen, WHITE, badge.center, 19, 2)
                stamp(screen, sprite(LOOKS[kind], 26), badge.center)


class ArenaPlaceView(DayView):
    """The arena moves from place to place. Another thread paints each one shortly before."""

    smallest_tile = 1

    def __init__(self, stage: Stage, palette: Palette, area: Rect = FIELD) -> None:
        super().__init__(stage, palette, area)
        self.painting = lru_cache(2)(lambda *look: PAINTER.submit(paint_place, stage.grid, *look))

    def place_at(self, stage: Stage, tick: int) -> Place:
        return PLACES[[name for since, name in stage.scenery["places"] if since <= tick][-1]]

    def draw(self, screen: Surface, snapshot: Snapshot) -> None:
        if (place := self.place_at(self.stage, snapshot.tick)) is not self.place:
            self.place, self.palette = place, place.palette
            self.backdrop = darker(place.palette.floor, 0.55)
            self.ground = self.painting(place, self.size).result()
        if (coming := self.place_at(self.stage, snapshot.tick + PAINTING_LEAD)) is not place:
            self.painting(coming, self.size)
        super().draw(screen, snapshot)


@lru_cache(maxsize=2)
def gap_in_mist(radius: int) -> tuple[Surface, Surface]:
    """A mask to add, black in the middle, and a surface of its size to work on."""
    light, work = pool_of_light(radius, CLOUDS[-1])
    mask = canvas(*light.get_size())
    mask.fill(CLOUDS[-1])
    mask.blit(light, (0, 0), special_flags=pygame.BLEND_RGB_SUB)
    return mask, work


class FoggyPlaceView(DayView):
    """The mist lifts for good wherever a hero has been. Further off, enemies are only eyes."""

    sight: float = 6.5
    masking, merging = pygame.BLEND_RGB_ADD, pygame.BLEND_RGB_MIN
    EYES_SHOW = 10  # tiles

    def __init__(self, stage: Stage, palette: Palette, area: Rect = FIELD) -> None:
        super().__init__(stage, palette, area)
        self.backdrop = darker(self.backdrop, 0.6)
        self.lights: set[tuple[int, int]] = set()  # where the ground has been lit from
        self.seen: set[int] = set()  # the tiles that those show

    @cached_property
    def remembered(self) -> Surface:
        mist, rng = canvas(*self.ground.get_size()), random.Random(0)
        mist.fill(MIST)
        for tile in range(0, len(self.grid.walls), 11):
            x, y = (self.size * (along + rng.random()) for along in self.grid.xy(tile))
            colour = rng.choice(CLOUDS)
            for aside, radius in ((-0.7, 0.5), (0, 0.75), (0.7, 0.5)):
                pygame.draw.circle(mist, colour, (x + aside * self.size, y), radius * self.size)
        return mist

    def mask(self, radius: int) -> tuple[Surface, Surface]:
        return gap_in_mist(radius)

    def shine(self, onto: Surface, corner: Point, at: Point, reach: float) -> None:
        """Light the ground round a spot. `corner` is where the ground starts on that surface."""
        radius = round(reach * self.size / 8) * 8
        mask, work = self.mask(radius)
        x, y = (round((along + 0.5) * self.size) - radius for along in at)
        lit = work.blit(self.ground, (-x, -y))
        work.blit(mask, (0, 0), special_flags=self.masking)
        onto.blit(work, lit.move(corner[0] + x, corner[1] + y), lit, self.merging)

    def light_for_good(self, at: tuple[int, int], reach: float) -> None:
        if at not in self.lights:
            self.lights.add(at)
            self.shine(self.remembered, (0, 0), at, reach)
            xy = self.grid.xy
            self.seen.update([t for t in self.grid.floor if math.dist(xy(t), at) < reach - 0.7])

    def light_up(self, screen: Surface, snapshot: Snapshot) -> list[tuple[Point, float]]:
        """Draw the ground, and return where each hero is and how far they see."""
        for hero in snapshot.heroes:
            self.light_for_good((round(hero.x), round(hero.y)), self.sight)
        self.lay(screen, self.remembered)
        return [((hero.x, hero.y), self.sight) for hero in snapshot.heroes]

    def draw_scene(self, screen: Surface, snapshot: Snapshot) -> None:
        lanterns, xy = self.light_up(screen, snapshot), self.grid.xy

        def beyond(at: Point) -> float:
            return min([math.dist(at, hero) - reach for hero, reach in lanterns])

        def shows(tile: int, kind: str) -> bool:
            return tile in self.seen or self.glows(kind) or beyond(xy(tile)) < -0.4

        enemies = [
            enemy if self.is_lit(enemy) or far < 0 else enemy._replace(kind="glint")
            for enemy in snapshot.enemies
            if (far := beyond((enemy.x, enemy.y))) < self.EYES_SHOW - self.sight
            or enemy.state in ("chase", "attack")
            or self.is_lit(enemy)
        ]
        items = {tile: kind for tile, kind in snapshot.items.items() if shows(tile, kind)}
        tiles = {tile: kind for tile, kind in snapshot.tiles.items() if shows(tile, kind)}
        self.draw_things(
            screen, snapshot._replace(enemies=tuple(enemies), items=items, tiles=tiles)
        )

    def is_lit(self, enemy: Figure) -> bool:
        """One that is up on a wall is in the moonlight."""
        tile = self.grid.tile(round(enemy.x), round(enemy.y))
        return tile in self.seen or bool(self.grid.walls[tile])

    @staticmethod
    @cache
    def glows(kind: str) -> bool:
        signals = (kinds.LAMP, kinds.GATE, kinds.BEAM, kinds.GLIMMER, kinds.LANE, kinds.BOMB_MARK)
        return kind in LANDMARKS or TILES.get(kind) in (*signals, kinds.BLAST, kinds.BURROW)


class NightPlaceView(FoggyPlaceView):
    """Only lamps light the ground for good. Each hero carries a lantern, which burns down."""

    sight = lantern_reach(1)
    masking, merging = pygame.BLEND_RGB_MULT, pygame.BLEND_RGB_MAX
    smallest_tile = 38

    @cached_property
    def remembered(self) -> Surface:
        dim = canvas(*self.ground.get_size())
        dim.fill(MOONLIGHT)
        dim.blit(self.ground, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
        return dim

    def mask(self, radius: int) -> tuple[Surface, Surface]:
        return pool_of_light(radius, CANDLELIGHT)

    def light_up(self, screen: Surface, snapshot: Snapshot) -> list[tuple[Point, float]]:
        for tile, kind in snapshot.tiles.items():
            if kind == kinds.LIT_LAMP.name:
                self.light_for_good(self.grid.xy(tile), LAMP_LIGHT + 1)
        self.lay(screen, self.remembered)
        lanterns = [
            (
                (hero.x, hero.y),
                lantern_reach(dict(own.meters).get(LANTERN, 1), hero.state == SHADING),
            )
            for hero, own in zip(
                snapshot.heroes, snapshot.status.seats or [snapshot.status], strict=False
            )
        ]
        for at, reach in lanterns:
            self.shine(screen, self.corner, at, reach + 0.4)
        return lanterns


def has_place(stage: Stage) -> bool:
    """A game under the lone game's rules has none, and is replayed as it looked."""
    return bool(stage.scenery) and len(stage.grid.walls) <= MOST_TILES


def day_view(stage: Stage, palette: Palette, area: Rect) -> View:
    view = FoggyPlaceView if stage.fog else DayView
    return (view if has_place(stage) else MAZE.view)(stage, palette, area)


def night_view(stage: Stage, palette: Palette, area: Rect) -> View:
    return (NightPlaceView if has_place(stage) else NIGHT.view)(stage, palette, area)


def arena_view(stage: Stage, palette: Palette, area: Rect) -> View:
    return (ArenaPlaceView if has_place(stage) else SURVIVAL.view)(stage, palette, area)
