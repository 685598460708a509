"""The Search Lab: watch, race and measure the solvers, and carve and edit mazes."""

from pathlib import Path

from ai_maze.addon import Addon, Command, Entry, Visit
from ai_maze.addons.lab import commands, formats
from ai_maze.search.maze import Maze


def open_lab(visit: Visit, maze: Maze | None = None, name: str = "", solver: str = "astar") -> None:
    from ai_maze.addons.lab.lab_scene import LabScene

    visit.game.push(lab := LabScene(visit, maze, name))
    lab.watch(solver)


def open_dropped(visit: Visit, path: Path) -> bool:
    if ours := path.suffix.lower() in formats.ENCODERS:
        open_lab(visit, formats.load(path), path.stem)
    return ours


ADDON = Addon(
    commands=(
        Command("maze new", "carve a maze and save it", commands.new, commands.new_arguments),
        Command("maze solve", "search a maze file", commands.solve, commands.solve_arguments),
        Command("maze bench", "run Moving AI problems", commands.bench, commands.bench_arguments),
    ),
    entries=(Entry("Search Lab", open_lab),),
    drops=open_dropped,
    explain=open_lab,
)
