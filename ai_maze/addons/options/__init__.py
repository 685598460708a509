"""A player's settings and keys, and the gamepad."""

from ai_maze.addon import Addon, Entry, Visit
from ai_maze.addons.options.gamepad import Gamepads


def open_settings(visit: Visit) -> None:
    from ai_maze.addons.options.settings import SettingsScene

    visit.game.push(SettingsScene(visit.game))


ADDON = Addon(entries=(Entry("Settings", open_settings, in_pause_menu=True),), prepare=Gamepads)
