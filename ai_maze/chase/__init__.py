"""Dot Chase: eat every dot before four ghosts catch you, or watch an agent do it."""

from ai_maze.addon import Addon, Agent
from ai_maze.chase.cautious import Cautious
from ai_maze.chase.mode import CHASE
from ai_maze.chase.planner import Planner

ADDON = Addon(
    modes=(CHASE,),
    agents=(Agent("cautious", (CHASE.key,), Cautious), Agent("planner", (CHASE.key,), Planner)),
)
