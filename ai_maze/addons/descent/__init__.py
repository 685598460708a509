"""Descent: a run of twelve floors, on which every enemy is an algorithm with a weakness."""

from __future__ import annotations

from functools import partial

from ai_maze.addon import Addon, Agent, Tally, Visit
from ai_maze.addons.descent.agents import Delver, Rusher
from ai_maze.addons.descent.mode import DESCENT
from ai_maze.addons.descent.progress import count_understood
from ai_maze.simulation.ability import EXPERT, NOVICE
from ai_maze.ui.scenes import Scene

AGENTS = (
    Agent("expert", (DESCENT.key,), partial(Delver, EXPERT)),
    Agent("novice", (DESCENT.key,), partial(Delver, NOVICE)),
    Agent("rusher", (DESCENT.key,), Rusher),
)


def open_lobby(visit: Visit) -> Scene:
    from ai_maze.addons.descent.lobby import Lobby

    return Lobby(visit)


ADDON = Addon(
    modes=(DESCENT,),
    co_op=(DESCENT,),
    lobbies={DESCENT.key: open_lobby},
    agents=AGENTS,
    tallies=(Tally("Enemies", count_understood),),
)
