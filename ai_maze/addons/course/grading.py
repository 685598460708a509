"""The tasks that can be marked, and finding the files that were handed in."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from ai_maze.addon import Catalog
from ai_maze.addons.course.bot_marking import BOT_TASKS, bot_marker
from ai_maze.addons.course.lesson_check import LessonCheck
from ai_maze.addons.course.lessons import LESSONS
from ai_maze.addons.course.marks import Marks
from ai_maze.addons.course.solver_marking import SOLVER_TASKS, mark_solver
from ai_maze.simulation.pupils.files import handed_in
from ai_maze.storage.errors import UserError

LESSON_TASKS = {f"lesson{lesson.number}": lesson for lesson in LESSONS}
TASKS = (*SOLVER_TASKS, *BOT_TASKS, *LESSON_TASKS)
NEARLY_PYTHON = (".py.txt", ".ipynb", ".zip")  # Notepad adds the .txt unasked


def marker_for(task: str, catalog: Catalog) -> Callable[[Path], Marks]:
    if task in SOLVER_TASKS:
        return partial(mark_solver, task=task)
    if task in BOT_TASKS:
        return bot_marker(catalog, task)
    return LessonCheck.of(LESSON_TASKS[task], catalog)


def named_files(places: Iterable[Path], function: str) -> dict[Path, str]:
    """The files in these files and folders, each once, with the shortest name that is its own."""
    found: dict[Path, tuple[str, Path]] = {}
    for place in places:
        for file in files_in(place, function):
            short = file.relative_to(place).as_posix() if place.is_dir() else file.name
            found.setdefault(file.resolve(), (short, file))
    uses = Counter(short for short, _ in found.values())
    names = {file: short if uses[short] == 1 else file.as_posix() for short, file in found.values()}
    # A name that the system could not decode would stop a report from being written.
    return {file: name.encode(errors="replace").decode() for file, name in names.items()}


def files_in(place: Path, function: str) -> list[Path]:
    if place.is_dir():
        if files := handed_in(place, function):
            return files
        raise UserError(f"There is no .py file in {place}. Are they still in ZIP files?")
    if not place.exists():
        raise UserError(f"There is no file or folder called {place}.")
    if place.suffix.lower() != ".py":
        cure = (
            "Unpack it first." if place.suffix.lower() == ".zip" else "Give a .py file or a folder."
        )
        raise UserError(f"{place} is not a Python file. {cure}")
    return [place]


def folders_without(folder: Path, files: Iterable[Path]) -> list[str]:
    """The pupils, if each has a folder in this one, who handed in nothing that can be marked."""
    used = {parent for file in files for parent in file.parents}
    inner = sorted(each for each in folder.iterdir() if each.is_dir() and each not in used)
    return [each.name for each in inner if not each.name.startswith((".", "__"))]


def wrongly_saved(folder: Path) -> list[str]:
    """What may well be someone's answer, so that the teacher can ask for it again."""
    files = (file for file in folder.rglob("*") if file.name.lower().endswith(NEARLY_PYTHON))
    return sorted(file.relative_to(folder).as_posix() for file in files if file.name[0] != ".")
