"""Agents for the core modes."""

from ai_maze.addon import Addon
from ai_maze.bots import scripted

ADDON = Addon(agents=scripted.AGENTS)
