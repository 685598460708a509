"""xray"""

from ai_maze.addon import Addon

ADDON = Addon()
