"""The bot that strolls through small mazes beside the main menu."""

from __future__ import annotations

import random
from dataclasses import replace

from pygame import Rect

from ai_maze.simulation.observation import Bot, Observation
from ai_maze.ui.demo import Demo
from ai_maze.ui.theme import INK
from final_mazeT import (
    MAZE,
    Action,
    Game,
    MazeWorld,
    Setup,
    carve_maze,
    descend,
    distance_field,
    open_loops,
)

AREA = Rect(744, 84, 520, 600)
COLUMNS, ROWS = 13, 15
THINGS = "hb+cccccccc"


class Stroller(Bot):
    """To the nearest pick-up until none is left, then out."""

    def decide(self, seen: Observation) -> Action:
        grid, here = seen.grid, seen.me.tile
        way = descend(grid, distance_field(grid, *(seen.items or seen.goals)), here, 1)
        threatened = any(enemy.state == "attack" for enemy in seen.enemies)
        return Action(grid.direction(here, way[0]) if way else None, threatened)


def stroll() -> tuple[MazeWorld, Stroller]:
    rng = random.Random()
    grid = open_loops(carve_maze(COLUMNS, ROWS, rng), rng)
    marks, floor = list("".join(grid.rows())), grid.floor
    spots = [floor[0], floor[-1], *rng.sample(floor[len(floor) // 4 : -1], len(THINGS))]
    for tile, mark in zip(spots, f"PE{THINGS}", strict=True):
        marks[tile] = mark
    layout = tuple("".join(marks[top : top + COLUMNS]) for top in range(0, len(marks), COLUMNS))
    return MazeWorld(rng.randrange(1 << 30), Setup(layout=layout)), Stroller()


def title_demo(game: Game) -> Demo:
    return Demo(game, replace(MAZE, palette=MAZE.palette._replace(floor=INK)), AREA, stroll)
