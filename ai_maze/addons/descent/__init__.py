"""Descent: a run of twelve floors, on which every enemy is an algorithm with a weakness."""

from __future__ import annotations

from functools import partial

from ai_maze.addon import Addon, Agent, CoOp, Tally, Visit
from ai_maze.addons.descent.agents import Delver, Rusher
from ai_maze.addons.descent.mode import DESCENT
from ai_maze.addons.descent.progress import Progress, count_understood
from ai_maze.addons.descent.run import RunSetup
from ai_maze.addons.descent.world import DescentWorld
from ai_maze.simulation.ability import EXPERT, NOVICE
from ai_maze.storage.store import Stats
from ai_maze.ui.scenes import Scene
from final_mazeT import World

AGENTS = (
    Agent("expert", (DESCENT.key,), partial(Delver, EXPERT)),
    Agent("novice", (DESCENT.key,), partial(Delver, NOVICE)),
    Agent("rusher", (DESCENT.key,), Rusher),
)


def open_lobby(visit: Visit) -> Scene:
    from ai_maze.addons.descent.lobby import Lobby

    return Lobby(visit)


def team_setup(stats: Stats, last: World | None) -> RunSetup:
    """A team practises, once, on each enemy that is new to whoever is logged in."""
    strangers = last.strangers if isinstance(last, DescentWorld) else Progress.of(stats).strangers
    return RunSetup(strangers=tuple(strangers))


ADDON = Addon(
    modes=(DESCENT,),
    co_op=(CoOp(DESCENT, team_setup),),
    lobbies={DESCENT.key: open_lobby},
    agents=AGENTS,
    tallies=(Tally("Enemies", count_understood),),
)
