"""The saved mazes: choosing one, saving one, and exporting a picture."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from ai_maze import files
from ai_maze.addon import Visit
from ai_maze.errors import UserError
from ai_maze.lab import formats
from ai_maze.lab.bench import Bench
from ai_maze.lab.maze import Maze
from ai_maze.lab.picture import poster
from ai_maze.lab.runs import Race
from ai_maze.names import LONGEST_NAME, key_of, tidy_name
from ai_maze.screens import ListScene, TaskScene, confirm
from ai_maze.widgets import Choice, TextBox
from final_mazeT import STORE, Button, Dialog, Shell, Widget

KINDS = {".maze": "Lab file (.maze)", ".txt": "Wall list (.txt)", ".map": "Moving AI map (.map)"}

Opener = Callable[[Maze, str], object]


def load(shell: Shell, path: Path, use: Opener) -> None:
    def read(_: object) -> Maze:
        return formats.load(path)

    shell.push(TaskScene(shell, "Opening", path.name, read, lambda maze: use(maze, path.stem)))


def choose(visit: Visit, use: Opener) -> None:
    shell, folder = visit.game, visit.folders.mazes

    def leave_with(maze: Maze, name: str) -> None:
        shell.pop()
        use(maze, name)

    def rows() -> list[Button]:
        found = (p for p in folder.glob("[!.]*") if p.suffix.lower() in KINDS and p.is_file())
        return [
            Button(
                path.stem,
                partial(load, shell, path, leave_with),
                KINDS[path.suffix.lower()],
                aside=f"{datetime.fromtimestamp(saved):%d %b %Y, %H:%M}",
            )
            for saved, path in sorted(((p.stat().st_mtime, p) for p in found), reverse=True)
        ]

    empty = f"No maze is saved yet. Save one, drop a file on the lab, or copy it into {folder}"
    shell.push(ListScene(shell, "Load a maze", rows, empty))


def file_stem(name: str) -> str:
    """The name as typed, but for the signs that some system forbids in a file's name."""
    return "".join(c if c in " -()" or key_of(c) != "_" else "_" for c in name).strip()


class SaveScene(Dialog):
    """Offers only the kinds of file that keep all of this maze."""

    def __init__(self, visit: Visit, bench: Bench) -> None:
        self.folder, self.bench = visit.folders.mazes, bench
        self.name = TextBox("Name", self.submit, bench.name[:LONGEST_NAME], LONGEST_NAME)
        kinds = {suffix: KINDS[suffix] for suffix in formats.suffixes_for(bench.maze)}
        self.kind = Choice("", kinds, ".maze", lambda _: None)
        widgets: list[Widget] = [self.name, *[self.kind] * (len(kinds) > 1)]
        widgets += [Button("Save", self.submit), Button("Cancel", self.back, aside="Esc")]
        super().__init__(visit.game, "Save the maze", "Give it a name.", widgets)

    def submit(self) -> None:
        try:
            path = self.folder / (file_stem(tidy_name(self.name.value)) + self.kind.value)
        except UserError as error:
            self.show(str(error), self.menu.widgets)
            return
        if path.exists():
            confirm(
                self.shell,
                "Replace it?",
                f"There is a {path.name} already.",
                "Replace",
                partial(self.save, path),
            )
        else:
            self.save(path)

    def save(self, path: Path) -> None:
        shell, bench, maze = self.shell, self.bench, self.bench.maze

        def write() -> None:
            files.save(path, formats.ENCODERS[path.suffix](maze), formats.parse)
            bench.unsaved = bench.maze is not maze
            shell.notify(f"Saved as {path}")

        bench.name = path.stem
        STORE.later(write, path.name)
        shell.pop()


def save_as(visit: Visit, bench: Bench) -> None:
    visit.game.push(SaveScene(visit, bench))


def export_picture(visit: Visit, name: str, race: Race, step: int) -> None:
    """Into the folder of mazes, under the first free number."""
    picture, stem = poster(race, step), file_stem(name[:LONGEST_NAME])

    def write() -> None:
        paths = (visit.folders.mazes / f"{stem}-{number}.png" for number in itertools.count(1))
        files.export(path := next(path for path in paths if not path.exists()), picture)
        visit.game.notify(f"Saved as {path}")

    STORE.later(write, "the picture")
