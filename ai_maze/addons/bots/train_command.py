"""The `train` command."""

from __future__ import annotations

import sys
from argparse import Namespace
from functools import partial

from ai_maze.addon import Report, show_progress
from ai_maze.addons.bots.comparison import comparison_png, finding
from ai_maze.addons.bots.evolution import Plan, Run
from ai_maze.addons.bots.network import Network
from ai_maze.addons.bots.training import RunFiles, train
from ai_maze.storage.errors import UserError
from ai_maze.storage.files import explained, export
from ai_maze.storage.folders import Folders

MOST_WORKERS = 60  # Windows allows a pool no more
RESTART = "Name another file, or add --restart to replace it."


def run_training(args: Namespace, folders: Folders) -> Report:
    files = RunFiles(args.output, folders)
    rival = args.against and rival_run(RunFiles(args.against, folders))
    run = starting_point(args, files)
    if run.generation:
        say(f"Carrying on after generation {run.generation}.")
    progress = partial(show_progress, "Playing", total=1)
    steps = train({files: run}, args.generations, min(args.workers, MOST_WORKERS), progress)
    try:
        for _, run in steps:
            record = run.history[-1]
            say(
                f"Generation {run.generation} of {args.generations}: its best lasts"
                f" {record.challenger:.0f} s, and the champion {record.champion:.0f} s."
            )
    except KeyboardInterrupt:
        say(f"\nStopped. The same command carries on from generation {run.generation + 1}.")
        raise
    return compared(run, rival, files) if rival else report(run, files)


def rival_run(files: RunFiles) -> Run:
    if run := files.resume():
        return run
    raise UserError(f"{files.network} has no checkpoint beside it, so it has no curve to compare.")


def starting_point(args: Namespace, files: RunFiles) -> Run:
    """The checkpoint if there is one, or else a new run. Nothing is replaced unasked."""
    asked = {name: vars(args)[name] for name in Plan._fields if vars(args)[name] is not None}
    plan = Plan(**asked)
    if plan.fault:
        raise UserError(plan.fault)
    with explained("save", files.network):
        files.network.parent.mkdir(parents=True, exist_ok=True)
        taken = files.network.exists() and files.network.stat().st_size
    if not args.restart:
        if run := resumed(files, asked):
            if holds_a_stranger(files, run):
                raise UserError(f"{files.network} is not from its checkpoint's run. {RESTART}")
            return run
        if taken:
            raise UserError(f"{files.network} exists, and has no checkpoint. {RESTART}")
    files.clear()
    return Run.begin(plan)


def resumed(files: RunFiles, asked: dict[str, object]) -> Run | None:
    try:
        run = files.resume()
    except UserError as error:
        raise UserError(f"{error} {RESTART}") from error
    for name, value in run.plan._asdict().items() if run else ():
        if asked.get(name, value) != value:
            option = f"--{name.replace('_', '-')} {value}"
            raise UserError(f"{files.network} is from a run with {option}. {RESTART}")
    return run


def holds_a_stranger(files: RunFiles, run: Run) -> bool:
    """Whether the file is a sound network, but none that was ever this run's champion."""
    try:
        network = Network.read(files.network)
    except UserError:
        return False
    reigns = [(born, record.champion) for born, record in enumerate(run.history, 1)]
    return (network.generation, network.seconds) not in reigns


def say(line: str) -> None:
    print(line, file=sys.stderr)


def compared(run: Run, rival: Run, files: RunFiles) -> Report:
    chart = files.png.with_stem(f"{files.png.stem}s")
    export(chart, comparison_png(rival, run))
    return report(run, files, "Both:     {chart}", finding(rival, run), chart=str(chart))


def report(run: Run, files: RunFiles, *more: str, **keys: str) -> Report:
    champion = run.champion
    data = {
        "file": str(files.network),
        "generations": run.generation,
        **run.plan._asdict(),
        "champion_generation": champion.generation,
        "champion_seconds": champion.seconds,
        **{name: str(getattr(files, name)) for name in ("csv", "png", "checkpoint", "games")},
        **keys,
    }
    lines = (
        "The champion, from generation {champion_generation} of {generations},"
        " lasted {champion_seconds:.0f} s in its trial games.",
        "Network:  {file}",
        "Curve:    {csv} and {png}",
        "Replays:  {games}",
        *more,
    )
    return Report(data, "\n".join(lines).format(**data))
