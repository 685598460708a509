"""The three core modes in full: guards, treasure, medals, places, faces and tunes."""

from __future__ import annotations

from functools import partial

from ai_maze.addon import Addon, Entry, Visit
from ai_maze.addons.adventure.modes import BY_DAY, BY_NIGHT, IN_THE_ARENA


def install(visit: Visit) -> None:
    from ai_maze.addons.adventure.title import TitleShow

    visit.game.title_show = partial(TitleShow, visit.game)


def open_levels(visit: Visit) -> None:
    from ai_maze.addons.adventure.level_map import LevelMap

    visit.game.push(LevelMap(visit.game))


ADDON = Addon(
    modes=(BY_DAY, BY_NIGHT, IN_THE_ARENA),
    entries=(Entry("Levels and medals", open_levels, hint="Play a level again for its medals"),),
    install=install,
)
