"""The Search Lab: watch, race and measure the solvers, and carve and edit mazes."""

from ai_maze.addon import Addon
from ai_maze.command import Command
from ai_maze.lab import commands

ADDON = Addon(
    commands=(
        Command("maze new", "carve a maze and save it", commands.new, commands.new_arguments),
        Command("maze solve", "search a maze file", commands.solve, commands.solve_arguments),
    ),
)
