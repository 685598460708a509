"""City Escape: real streets as a maze."""

from ai_maze.addon import Addon

ADDON = Addon()
