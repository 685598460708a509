"""Together: up to four players at one laptop, as a team or against each other."""

from functools import partial

from ai_maze.addon import Addon, Agent, Contest, Entry, Visit
from ai_maze.addons.together.bots import Racer, Runner
from ai_maze.addons.together.modes import HUNTER, RACE, rounds_of_race
from ai_maze.simulation.ability import EXPERT, NOVICE
from ai_maze.simulation.hunters import EitherRole, rounds_of_hunter
from ai_maze.ui.theme import GOLD

HINT = "Up to four players: race, hunt or team up"
ABILITIES = {"novice": NOVICE, "expert": EXPERT}


def open_lobby(visit: Visit) -> None:
    from ai_maze.addons.together.lobby import Lobby

    visit.game.push(Lobby(visit))


ADDON = Addon(
    entries=(Entry("Together", open_lobby, hint=HINT, colour=GOLD),),
    contests=(Contest(RACE, rounds_of_race), Contest(HUNTER, rounds_of_hunter)),
    agents=(
        *(Agent(name, (RACE.key,), partial(Racer, able)) for name, able in ABILITIES.items()),
        *(
            Agent(name, (HUNTER.key,), partial(EitherRole, partial(Runner, able), able))
            for name, able in ABILITIES.items()
        ),
    ),
)
