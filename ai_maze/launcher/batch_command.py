"""The `batch` command: an agent plays any mode many times, without a window."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import Any

from ai_maze.addon import Command, Report, positive, show_progress
from ai_maze.simulation.batch import play_games, result_row, seat_rows, summarise
from ai_maze.simulation.workers import core_count
from ai_maze.storage.errors import UserError
from ai_maze.storage.folders import Folders
from final_mazeT import MOST_HEROES, Director, Setup

ERRORS_SHOWN = 3


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("mode", type=str.lower, help="such as maze, survival, descent or race")
    parser.add_argument("--agent", required=True, metavar="NAME|FILE")
    parser.add_argument(
        "--with",
        action="append",
        default=[],
        dest="partners",
        metavar="NAME|FILE",
        help="an agent for one more seat; may be repeated",
    )
    parser.add_argument("--games", type=positive, default=20, metavar="N")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="game i uses seed N+i")
    parser.add_argument("--level", type=positive, default=1, metavar="N")
    parser.add_argument("--no-director", action="store_true", help="keep the difficulty at 1")
    parser.add_argument("--workers", type=positive, default=core_count(), metavar="N")


def run(args: Namespace, folders: Folders) -> Report:
    modes = args.catalog.modes
    if args.mode not in modes:
        raise UserError(f"There is no mode {args.mode!r}. The modes are {', '.join(modes)}.")
    if len(args.partners) >= MOST_HEROES:
        raise UserError(f"A game has at most {MOST_HEROES} seats, counting that of --agent.")
    agents = [args.catalog.agent(args.mode, name) for name in (args.agent, *args.partners)]
    agent, *partners = agents
    setup = Setup(args.level, director=Director(on=not args.no_director))
    seeds = range(args.seed, args.seed + args.games)
    outcomes = []
    for outcome in play_games(modes[args.mode], agent, setup, seeds, args.workers, partners):
        outcomes.append(outcome)
        show_progress("Playing", len(outcomes), args.games)
    summary = {"mode": args.mode, "agent": agent.name, **summarise(outcomes)}
    summary["seats"] = seat_rows(agents, outcomes)
    summary["results"] = [result_row(outcome) for outcome in outcomes]
    return Report(summary, describe(summary))


def describe(summary: dict[str, Any]) -> str:
    lines = [
        "{agent} won {wins} of {games} games of {mode}: {win_rate:.1%}"
        " (95% interval {win_rate_95[0]:.1%} to {win_rate_95[1]:.1%}).",
        "A game took {mean_seconds:.1f} s and scored {mean_score:.0f} on average;"
        " {reached_time_limit} reached the time limit.",
    ]
    losses = [f"  {count} lost: {cause}" for cause, count in summary["losses"].items()]
    seats = [
        "Seat {}, {agent}: won {wins}, and scored {mean_score:.0f} on average.".format(seat, **row)
        for seat, row in enumerate(summary["seats"], start=1)
        if len(summary["seats"]) > 1
    ]
    failed = [game for game in summary["results"] if game["error"]]
    errors = [f"Error with seed {game['seed']}: {game['error']}" for game in failed[:ERRORS_SHOWN]]
    return "\n".join([*(line.format(**summary) for line in lines), *losses, *seats, *errors])


BATCH = Command("batch", "let an agent play many games", run, arguments)
