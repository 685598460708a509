"""The daily maze: one maze for everyone on a date."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

from ai_maze.ui.sound import Song
from ai_maze.ui.theme import Palette
from final_mazeT import MAZE, Director, MazeWorld, Profile, Setup, Status

SETUP = Setup(level=5, profile=Profile.BALANCED, director=Director(on=False))


class DailyWorld(MazeWorld):
    """Only the seed decides it: no level, profile or director has a say."""

    def __init__(self, seed: int, setup: Setup) -> None:
        super().__init__(seed, replace(SETUP, variant=setup.variant))

    def status(self) -> Status:
        return super().status()._replace(headline=self.setup.variant)


def seed_and_setup(day: date) -> tuple[int, Setup]:
    return day.toordinal(), replace(SETUP, variant=day.isoformat())


DAILY = replace(
    MAZE,
    key="daily",
    title="Daily Maze",
    goal="Race a ghost through today's maze",
    world=DailyWorld,
    palette=Palette((12, 19, 16), (52, 92, 34), (176, 228, 110)),
    song=Song(116, 47, (0, 6, 5, 6, 0, 2, 3, 4), tune=9),
    campaign=False,
    directed=False,
)
