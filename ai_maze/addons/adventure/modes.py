"""The three modes. Each takes the place of the lone game's, under the same key."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ai_maze.addons.adventure.art import sounds, views
from ai_maze.addons.adventure.cheering import Cheering
from ai_maze.addons.adventure.maze import MazeAdventure
from ai_maze.addons.adventure.night import NightAdventure
from ai_maze.addons.adventure.prizes import Prizes
from ai_maze.addons.adventure.survival import SurvivalAdventure
from final_mazeT import MAZE, NIGHT, SURVIVAL

SHARED: dict[str, Any] = {
    "effects": sounds.SOUNDS,
    "bursts": sounds.SPARKS,
    "overlays": (Cheering, Prizes),
}
BY_DAY = replace(
    MAZE,
    goal="Get past the guards, with all the treasure you dare",
    world=MazeAdventure,
    view=views.day_view,
    song=sounds.MAZE_TUNE,
    **SHARED,
)
BY_NIGHT = replace(
    NIGHT,
    goal="Light the lamps, and stand still to hide your lantern",
    world=NightAdventure,
    view=views.night_view,
    song=sounds.NIGHT_TUNE,
    **SHARED,
)
IN_THE_ARENA = replace(
    SURVIVAL, world=SurvivalAdventure, view=views.arena_view, song=sounds.SURVIVAL_TUNE, **SHARED
)
