"""The `batch` command: an agent plays any mode many times, without a window."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import Any

from ai_maze.addon import Command, Report, positive, show_progress
from ai_maze.simulation.batch import play_games, summarise
from ai_maze.simulation.workers import core_count
from ai_maze.storage.errors import UserError
from ai_maze.storage.folders import Folders
from final_mazeT import Director, Setup


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("mode", type=str.lower, help="maze, night, survival, chase or city")
    parser.add_argument("--agent", required=True, metavar="NAME|FILE")
    parser.add_argument("--games", type=positive, default=20, metavar="N")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="game i uses seed N+i")
    parser.add_argument("--level", type=positive, default=1, metavar="N")
    parser.add_argument("--no-director", action="store_true", help="keep the difficulty at 1")
    parser.add_argument("--workers", type=positive, default=core_count(), metavar="N")


def run(args: Namespace, folders: Folders) -> Report:
    modes = args.catalog.modes
    if args.mode not in modes:
        raise UserError(f"There is no mode {args.mode!r}. The modes are {', '.join(modes)}.")
    agent = args.catalog.agent(args.mode, args.agent)
    setup = Setup(args.level, director=Director(on=not args.no_director))
    seeds = range(args.seed, args.seed + args.games)
    outcomes = []
    for outcome in play_games(modes[args.mode], agent, setup, seeds, args.workers):
        outcomes.append(outcome)
        show_progress("Playing", len(outcomes), args.games)
    summary = {"mode": args.mode, "agent": agent.name, **summarise(outcomes)}
    return Report(summary, describe(summary))


def describe(summary: dict[str, Any]) -> str:
    lines = [
        "{agent} won {wins} of {games} games of {mode}: {win_rate:.1%}"
        " (95% interval {win_rate_95[0]:.1%} to {win_rate_95[1]:.1%}).",
        "A game took {mean_seconds:.1f} s and scored {mean_score:.0f} on average;"
        " {reached_time_limit} reached the time limit.",
    ]
    losses = [f"  {count} lost: {cause}" for cause, count in summary["losses"].items()]
    return "\n".join([*(line.format(**summary) for line in lines), *losses])


BATCH = Command("batch", "let an agent play many games", run, arguments)
