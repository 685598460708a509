"""Steering by hand: the webcam as a controller."""

from ai_maze.addon import Addon
from ai_maze.hands.commands import COMMANDS

ADDON = Addon(commands=COMMANDS)
