"""Steering by hand: the webcam as a controller."""

from ai_maze.addon import Addon, Entry, Visit
from ai_maze.addons.hands.commands import COMMANDS


def open_screen(visit: Visit) -> None:
    from ai_maze.addons.hands.scenes import HandScene

    visit.game.push(HandScene(visit))


ADDON = Addon(commands=COMMANDS, entries=(Entry("Hand steering", open_screen, in_pause_menu=True),))
