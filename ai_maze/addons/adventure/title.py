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
from ai_maze.ui.demo import Demo
from ai_maze.ui.drawing import sprite, stamp
from ai_maze.ui.theme import INK
from final_mazeT import (
    LEFT,
    Action,
    Director,
    Game,
    Setup,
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
CAST_AREA = Rect(384, 12, 368, 118)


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

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.clock += seconds * (not self.picture.calm)

    def draw(self, screen: Surface) -> None:
        """It covers all of its own last frame."""
        screen.fill(INK, CAST_AREA)
        super().draw(screen)
        x, y = FIRST_OF_CAST
        for turn, (kind, state) in enumerate(CAST):
            hop = 12 * abs(math.sin(5 * self.clock - turn)) * (state != "patrol")
            stamp(
                screen, sprite(LOOKS[kind], CAST_SIZE, LEFT, state), (x + turn * CAST_GAP, y - hop)
            )
