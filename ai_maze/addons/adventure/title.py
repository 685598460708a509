"""What moves on the title screen: a chase past the name, and a bot that plays a place at a time."""

from __future__ import annotations

import itertools
import math
import random
from functools import partial

from pygame import Rect, Surface

from ai_maze.addons.adventure.art.views import LOOKS
from ai_maze.addons.adventure.enemies import RAM, SNOOZER
from ai_maze.addons.adventure.kinds import GEM
from ai_maze.addons.adventure.levels import LEVELS_A_PLACE
from ai_maze.addons.adventure.maze import MazeAdventure
from ai_maze.addons.adventure.modes import BY_DAY
from ai_maze.simulation.observation import Bot, Observation
from ai_maze.ui.art.place_view import PlaceView
from ai_maze.ui.demo import Demo
from ai_maze.ui.drawing import sprite, stamp
from ai_maze.ui.theme import INK
from final_mazeT import (
    LEFT,
    Action,
    Director,
    Game,
    Setup,
    Snapshot,
    carve_maze,
    descend,
    distance_field,
    open_loops,
)

AREA = Rect(744, 84, 520, 600)
COLUMNS, ROWS = 13, 15
THINGS = "hbcccccccc"
CAST = (("player", "happy"), ("hunter", "chase"), ("blocker", "chase"), ("snoozer", "patrol"))
FIRST_OF_CAST, CAST_GAP, CAST_SIZE = (440, 82), 84, 68
FIGURE_REACH, THING_REACH, SPARK_SIZE = 1.0, 0.85, 0.2  # tiles
CAST_AREA = Rect(384, 12, AREA.left - 384, 118)


class Stroller(Bot):
    """To the nearest pick-up until none is left, then out."""

    def decide(self, seen: Observation) -> Action:
        grid, here = seen.grid, seen.me.tile
        way = descend(grid, distance_field(grid, *(seen.items or seen.goals)), here, 1)
        threatened = any(enemy.state == "attack" for enemy in seen.enemies)
        return Action(grid.direction(here, way[0]) if way else None, threatened)


def stroll(levels: itertools.count[int]) -> tuple[MazeAdventure, Stroller]:
    rng = random.Random()
    grid = open_loops(carve_maze(COLUMNS, ROWS, rng), rng)
    marks, floor = list("".join(grid.rows())), grid.floor
    gem, ram, *spots = rng.sample(floor[len(floor) // 4 : -1], 2 + len(THINGS))
    for tile, mark in zip((floor[0], floor[-1], *spots), f"PE{THINGS}", strict=True):
        marks[tile] = mark
    layout = tuple("".join(marks[top : top + COLUMNS]) for top in range(0, len(marks), COLUMNS))
    setup = Setup(next(levels), director=Director(on=False), layout=layout)
    world = MazeAdventure(rng.randrange(1 << 30), setup)
    world.items[gem] = GEM.name
    world.add_enemy(rng.choice((RAM, SNOOZER)), ram)
    return world, Stroller()


class TitleShow(Demo):
    def __init__(self, game: Game) -> None:
        super().__init__(game, BY_DAY, AREA, partial(stroll, itertools.count(1, LEVELS_A_PLACE)))
        self.clock = 0.0

    def restart(self) -> None:
        super().restart()
        self.covered: list[Rect] | None = None  # in the last frame; None for all of it

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.clock += seconds * (not self.picture.calm)

    def draw(self, screen: Surface) -> None:
        self.covered = None
        self.draw_again(screen)

    def draw_again(self, screen: Surface) -> None:
        """Over its own last frame, where only the ground that something covered needs mending."""
        picture, view = self.picture, self.picture.view
        assert isinstance(view, PlaceView)
        snapshot = self.snapshot()
        if self.covered is None or picture.shaking:
            picture.draw(screen, snapshot)
        else:
            screen.set_clip(AREA)
            screen.blits([(view.ground, at, at.move(-AREA.x, -AREA.y)) for at in self.covered])
            view.draw_things(screen, snapshot)
            picture.sparks.draw(screen, view)
            screen.set_clip(None)
        self.covered = None if picture.shaking else self.places_of(snapshot)
        self.draw_cast(screen)

    def places_of(self, snapshot: Snapshot) -> list[Rect]:
        view = self.picture.view
        figures = [view.to_screen(each.x, each.y) for each in snapshot.heroes + snapshot.enemies]
        lying = [*snapshot.items, *snapshot.tiles, view.grid.floor[-1]]
        reaches = [(at, FIGURE_REACH) for at in figures]
        reaches += [(view.centre_of(tile), THING_REACH) for tile in lying]
        for burst, tile, _ in self.picture.sparks.live:
            reaches.append((view.centre_of(tile), burst.reach + SPARK_SIZE))
        return [Rect(at, (0, 0)).inflate([2 * tiles * view.size] * 2) for at, tiles in reaches]

    def draw_cast(self, screen: Surface) -> None:
        screen.fill(INK, CAST_AREA)
        x, y = FIRST_OF_CAST
        for turn, (kind, state) in enumerate(CAST):
            hop = 12 * abs(math.sin(5 * self.clock - turn)) * (state != "patrol")
            image = sprite(LOOKS[kind], CAST_SIZE, LEFT, state)
            stamp(screen, image, (x + turn * CAST_GAP, y - hop))
