"""Marking a class of solvers, and whether each lesson's answer passes where its starter fails."""

from __future__ import annotations

import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from ai_maze.addon import Report
from ai_maze.addons.course.lesson_check import LessonCheck
from ai_maze.addons.course.lessons import LESSONS, Lesson
from ai_maze.addons.course.solver_marking import mark_solver
from ai_maze.catalog import CATALOG
from ai_maze.launcher.cli import build_parser
from ai_maze.storage.folders import Folders
from tests.addons.course.bots import answer_to
from tests.addons.course.solvers import RIGHT, WRONG

CLASS_SIZE = 30


def written(file: Path, source: str) -> Path:
    file.parent.mkdir(exist_ok=True)
    file.write_text(source, encoding="utf-8")
    return file


def marking_seconds(folder: Path) -> float:
    """Of a class in which every kind of right and wrong answer is handed in as A*."""
    sources = cycle([source for _, source, *_ in (*WRONG.values(), *RIGHT.values())])
    for number, source in enumerate(islice(sources, CLASS_SIZE)):
        written(folder / "class" / f"pupil{number}.py", source)
    start = time.perf_counter()
    args = build_parser(CATALOG).parse_args(["grade", str(folder / "class"), "--task", "astar"])
    args.command.run(args, Folders(folder))
    return round(time.perf_counter() - start, 1)


def earns_full_marks(file: Path, task: str, source: str) -> bool:
    marks = mark_solver(written(file, source), task)
    return marks.total == marks.out_of


def passes(file: Path, lesson: Lesson, source: str) -> bool:
    return bool(LessonCheck.of(lesson, CATALOG)(written(file, source)).total)


def run() -> Report:
    with tempfile.TemporaryDirectory() as name:
        file, seconds = Path(name, "answer.py"), marking_seconds(Path(name))
        rows = {
            "Right solvers with full marks": [earns_full_marks(file, *e) for e in RIGHT.values()],
            "Wrong ones": [earns_full_marks(file, *each[:2]) for each in WRONG.values()],
            "Lessons passed by their answers": [
                passes(file, e, answer_to(e.number)) for e in LESSONS
            ],
            "By their starters": [passes(file, each, each.starter) for each in LESSONS],
        }
    lines = [f"{name}: {sum(row)} of {len(row)}" for name, row in rows.items()]
    lines.append(f"{CLASS_SIZE} solvers are marked in {seconds} s.")
    return Report({**rows, "marking_seconds": seconds}, "\n".join(lines))
