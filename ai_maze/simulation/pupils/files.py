"""Finding pupils' files, by reading them. Nothing here runs one."""

from __future__ import annotations

import os
import re
from pathlib import Path

from ai_maze.storage.files import EARLIER
from ai_maze.storage.folders import Folders

MOST_READ = 200_000  # bytes of a file that are looked through
LITTER = re.compile(r"\..*|__\w+__|__MACOSX|site-packages|.*" + re.escape(EARLIER) + r"\d+")


def source_of(file: Path) -> str:
    try:
        with file.open("rb") as source:
            return source.read(MOST_READ).decode("utf-8-sig", "replace")
    except OSError:  # running it will say why
        return ""


def defines(file: Path, function: str) -> bool:
    """By its look alone, so that a file with a syntax error still counts."""
    pattern = rf"^(def +{function}\b|{function} *=|from .* import .*\b{function}\b)"
    return bool(re.search(pattern, source_of(file), re.MULTILINE))


def python_files(folder: Path) -> list[Path]:
    """At any depth, without what editors, archives and virtual environments leave about."""
    found: list[Path] = []
    for parent, inner, names in os.walk(folder):
        inner[:] = [n for n in inner if not LITTER.fullmatch(n) and "pyvenv.cfg" not in names]
        files = (Path(parent, name) for name in names if name.lower().endswith(".py"))
        found += [file for file in files if file.is_file() and not LITTER.fullmatch(file.stem)]
    return sorted(found, key=lambda file: file.as_posix().casefold())


def handed_in(folder: Path, function: str) -> list[Path]:
    """Those with the function. One that lacks it counts too, to be told so, unless it is a helper:
    a file that a neighbour imports, or that lies in one pupil's folder beside their answer."""
    files = python_files(folder)
    answers = {file for file in files if defines(file, function)}

    def is_helper(file: Path) -> bool:
        beside = [answer for answer in answers if answer.parent == file.parent]
        imports = re.compile(rf"^\s*(from|import) .*\b{re.escape(file.stem)}\b", re.MULTILINE)
        in_own_folder = len(beside) == 1 and file.parent != folder
        return in_own_folder or any(imports.search(source_of(answer)) for answer in beside)

    return [file for file in files if file in answers or not is_helper(file)]


def own_files(folders: Folders, key: str, function: str) -> list[Path]:
    """A player's bots, which define "move", or their solvers, which define "solve"."""
    return [file for file in python_files(folders.bots_of(key)) if defines(file, function)]
