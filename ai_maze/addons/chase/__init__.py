"""Dot Chase: eat every dot before four ghosts catch you, or watch an agent do it."""

from ai_maze.addon import Addon, Agent, Visit
from ai_maze.addons.chase.cautious import Cautious
from ai_maze.addons.chase.mode import CHASE
from ai_maze.addons.chase.planner import Planner
from ai_maze.ui.scenes import Scene


def open_lobby(visit: Visit) -> Scene:
    from ai_maze.addons.chase.lobby import Lobby

    return Lobby(visit.game)


ADDON = Addon(
    modes=(CHASE,),
    lobbies={CHASE.key: open_lobby},
    agents=(Agent("cautious", (CHASE.key,), Cautious), Agent("planner", (CHASE.key,), Planner)),
)
