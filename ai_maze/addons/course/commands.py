"""`template`, `grade` and `tournament`."""

from __future__ import annotations

import zlib
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from textwrap import indent

from ai_maze.addon import Agent, Report, show_progress
from ai_maze.addons.course.grading import (
    TASKS,
    folders_without,
    marker_for,
    named_files,
    wrongly_saved,
)
from ai_maze.addons.course.marks import Example, Marks
from ai_maze.addons.course.solver_marking import SOLVER_TASKS
from ai_maze.addons.course.templates import TEMPLATES
from ai_maze.addons.course.tournament import Tournament
from ai_maze.addons.course.trials import opponents
from ai_maze.search.lab_file import encode_lab_file
from ai_maze.simulation.workers import worker_pool
from ai_maze.storage.errors import UserError
from ai_maze.storage.files import explained, export
from ai_maze.storage.folders import Folders
from ai_maze.storage.spreadsheet import spreadsheet
from ai_maze.storage.store import STORE

COLUMNS = ("file", "marks", "out_of", "feedback")
TRY_IT = {"bot": "batch maze --agent", "solver": "grade --task bfs"}


def template(args: Namespace, folders: Folders) -> Report:
    file, source = args.output, TEMPLATES[args.kind].encode()
    if file.suffix.lower() != ".py":
        raise UserError(f"A Python file's name ends in .py, as in {file.stem}.py.")
    export(file, source)
    words = f'Saved {file}. Try it: python launch.py {TRY_IT[args.kind]} "{file}"'
    return Report({"file": str(file), "kind": args.kind}, words)


def grade(args: Namespace, folders: Folders) -> Report:
    if args.task not in TASKS:
        raise UserError(f"There is no task {args.task!r}. The tasks are {', '.join(TASKS)}.")
    files = named_files(args.places, "solve" if args.task in SOLVER_TASKS else "move")
    for folder in filter(Path.is_dir, args.places):
        if missing := folders_without(folder, files):
            STORE.notices.append(f"Nothing to mark in: {', '.join(missing)}")
        if others := wrongly_saved(folder):
            STORE.notices.append(f"Not marked, as they are not .py files: {', '.join(others)}")
    rows = []
    with worker_pool(min(args.workers, len(files))) as pool:
        show_progress("Marking", 0, len(files))
        marked = pool.map(marker_for(args.task, args.catalog), files)
        for (file, name), marks in zip(files.items(), marked, strict=True):
            cells = name, marks.total, marks.out_of, feedback(marks, file, folders)
            rows.append(dict(zip(COLUMNS, cells, strict=True)))
            show_progress("Marking", len(rows), len(files))
    lines = [f"{row['marks']:>2}/{row['out_of']}  {row['file']}" for row in rows]
    if args.output:
        export(args.output, spreadsheet(COLUMNS, rows).encode(errors="replace"))
        return Report(rows, "\n".join([*lines, f"The feedback is in {args.output}."]))
    remarks = [indent(str(row["feedback"]), " " * 7) for row in rows]
    return Report(rows, "\n\n".join(map("\n".join, zip(lines, remarks, strict=True))))


def feedback(marks: Marks, file: Path, folders: Folders) -> str:
    lines = marks.remarks or ["All correct."]
    if example := marks.example:
        drawing = ["The smallest maze found on which it goes wrong:", *example.drawing()]
        lines[1:1] = [*drawing, way_to_open(example, file, folders)]
    return "\n".join(lines)


def way_to_open(example: Example, file: Path, folders: Folders) -> str:
    data = encode_lab_file(example.maze)
    saved = folders.mazes / f"mistake-{zlib.crc32(data):08x}.maze"
    try:
        with explained("save", saved):
            STORE.write(saved, data)
    except UserError as error:
        return str(error)
    return (
        f"To watch it in the lab: Search Lab, Load, {saved.stem}. Or:"
        f' python launch.py maze solve "{saved}" --solver "{file}"'
    )


def tournament(args: Namespace, folders: Folders) -> Report:
    modes = args.catalog.modes
    if args.mode not in modes:
        raise UserError(f"There is no mode {args.mode!r}. The modes are {', '.join(modes)}.")
    places = [Path(n) for n in args.entrants if n.lower().endswith(".py") or Path(n).is_dir()]
    files = named_files(places, "move")
    agents = [replace(Agent.from_program(file), name=name) for file, name in files.items()]
    agents += [args.catalog.agent(args.mode, n) for n in args.entrants if Path(n) not in places]
    seeds = range(args.seed, args.seed + args.games)
    mode = modes[args.mode]
    contest = Tournament(mode, agents, seeds, opponents(args.catalog, mode), args.level)
    for played in contest.play(args.workers):
        show_progress("Playing", played, contest.games)
    rows = [entrant.row() for entrant in contest.standings()]
    lines = [f"{'':4}{'Score':>9}{'Wins':>6}{'Errors':>8}  Entrant"]
    for place, row in enumerate(rows, start=1):
        lines.append("{:>3}.{mean_score:9,.1f}{wins:6}{errors:8}  {agent}".format(place, **row))
    errors = [
        error if error.startswith(name) else f"{name}: {error}"
        for name, error in ((row["agent"], row["error"]) for row in rows)
        if error
    ]
    return Report(rows, "\n".join([*lines, *[""] * bool(errors), *errors]))
