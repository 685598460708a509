"""The daily maze: one maze for everyone on a date."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

from final_mazeT import MAZE, Director, MazeWorld, Palette, Profile, Setup, Song

SETUP = Setup(level=4, profile=Profile.BALANCED, director=Director(on=False))


def daily_world(seed: int, setup: Setup) -> MazeWorld:
    """Only the seed decides it: no level, profile or director has a say."""
    return MazeWorld(seed, replace(SETUP, variant=setup.variant))


def seed_and_setup(day: date) -> tuple[int, Setup]:
    return day.toordinal(), replace(SETUP, variant=day.isoformat())


DAILY = replace(
    MAZE,
    key="daily",
    title="Daily Maze",
    goal="Race a ghost through today's maze",
    world=daily_world,
    palette=Palette((22, 14, 20), (128, 62, 36), (255, 170, 105)),
    song=Song(116, 47, (0, 6, 5, 6, 0, 2, 3, 4), tune=9),
    campaign=False,
    directed=False,
)
