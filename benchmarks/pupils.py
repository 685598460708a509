"""Pupils' bots and the Gymnasium environment beside their peers.

The peers are not among the project's packages: pip install pelita minigrid
"""

from __future__ import annotations

import os
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import Any

from ai_maze.addon import Agent, Report
from ai_maze.addons.course.templates import BOT
from ai_maze.addons.course.trials import even_setup
from ai_maze.catalog import CATALOG
from ai_maze.simulation.batch import play_game, play_world
from ai_maze.simulation.pupils.bot import BotMaker, PupilBot
from ai_maze.storage.errors import UserError
from final_mazeT import SURVIVAL

ROUNDS, STEPS, MOVES = 5, 4000, 1200
NOTHING = "def move(game):\n    return None\n"

Work = Callable[[], float]  # returns how much it did


def processor_seconds() -> float:
    """With those of the processes that have ended. Windows does not count those."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def rates(works: dict[str, Work]) -> dict[str, dict[str, float]]:
    """The median over rounds in which they take turns, by the wall's clock and the processor's."""
    rounds: dict[str, list[tuple[float, float]]] = {name: [] for name in works}
    for _ in range(ROUNDS):
        for name, work in works.items():
            wall, processor = time.perf_counter(), processor_seconds()
            done = work()
            spent = time.perf_counter() - wall, processor_seconds() - processor
            rounds[name].append((done / spent[0], done / spent[1]))
    return {
        name: {
            "a_second": round(statistics.median(wall for wall, _ in each)),
            "a_processor_second": round(statistics.median(cpu for _, cpu in each)),
        }
        for name, each in rounds.items()
    }


def idle_moves(file: Path, mode: Any, shared: bool) -> Work:
    """Whole games, until it has made as many moves as one of Pelita's has. They share a process,
    as in `batch`, or each starts its own, as in the window. Every start is counted."""
    seeds = count()

    def play() -> float:
        moves, make = 0, BotMaker(file, echo=False) if shared else partial(PupilBot, file)
        while moves < MOVES:
            bot = make(seed := next(seeds))
            play_world(mode, mode.world(seed, even_setup()), [bot])
            moves += bot.moves
        return moves

    return play


def pelita_moves() -> float:
    from pelita.utils import run_background_game

    moves = count()

    def stay(bot: Any, state: Any) -> Any:
        next(moves)
        return bot.position

    run_background_game(blue_move=stay, red_move=stay, seed=1)
    return next(moves)


def game_seconds(file: Path, mode: Any) -> Work:
    seeds = count()

    def play() -> float:
        agent = Agent.from_program(file)  # its process ends with it, and only then is counted
        return sum(play_game(mode, agent, even_setup(), seed).seconds for seed in islice(seeds, 5))

    return play


def random_steps(name: str) -> Work:
    import gymnasium

    env = gymnasium.make(name)
    env.reset(seed=0)
    env.action_space.seed(0)

    def play() -> float:
        for _ in range(STEPS):
            *_, ended, cut_short, _ = env.step(env.action_space.sample())
            if ended or cut_short:
                env.reset()
        return STEPS

    return play


def run() -> Report:
    try:
        import minigrid  # noqa: F401
        import pelita  # noqa: F401
    except ImportError as error:
        raise UserError("This needs its peers: pip install pelita minigrid") from error
    import ai_maze.gym  # noqa: F401

    mode = CATALOG.modes[SURVIVAL.key]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        idle, simple = folder / "idle.py", folder / "simple.py"
        idle.write_text(NOTHING, encoding="utf-8")
        simple.write_text(BOT, encoding="utf-8")
        rows = rates(
            {
                "do-nothing bot, moves": idle_moves(idle, mode, shared=True),
                "with a new process each game": idle_moves(idle, mode, shared=False),
                "Pelita, moves": pelita_moves,
                "AIMaze/Survival-v0, steps": random_steps("AIMaze/Survival-v0"),
                "MiniGrid-FourRooms-v0, steps": random_steps("MiniGrid-FourRooms-v0"),
                "template bot, game seconds": game_seconds(simple, mode),
            }
        )
    lines = [f"{'':30}{'a second':>10}{'of processor time':>20}"]
    lines += ["{:30}{a_second:10,}{a_processor_second:20,}".format(n, **r) for n, r in rows.items()]
    return Report(rows, "\n".join(lines))
