"""Dot Chase: eat every dot before four ghosts catch you, or watch an agent do it."""

from functools import partial

from ai_maze.addon import Addon, Agent, Contest, Visit
from ai_maze.addons.chase.cautious import Cautious
from ai_maze.addons.chase.hunted import HUNTED
from ai_maze.addons.chase.mode import CHASE
from ai_maze.addons.chase.planner import Planner
from ai_maze.simulation.ability import NOVICE, Ability
from ai_maze.simulation.hunters import EitherRole, rounds_of_hunter
from ai_maze.ui.scenes import Scene

FLAWLESS = Ability(reaction=0, blunders=0, fumbles=0)  # the planner needs the ghosts as they are


def open_lobby(visit: Visit) -> Scene:
    from ai_maze.addons.chase.lobby import Lobby

    return Lobby(visit.game)


ADDON = Addon(
    modes=(CHASE,),
    lobbies={CHASE.key: open_lobby},
    contests=(Contest(HUNTED, rounds_of_hunter),),
    agents=(
        Agent("cautious", (CHASE.key,), Cautious),
        Agent("planner", (CHASE.key,), Planner),
        Agent("novice", (HUNTED.key,), partial(EitherRole, Cautious, NOVICE)),
        Agent("expert", (HUNTED.key,), partial(EitherRole, Planner, FLAWLESS)),
    ),
)
