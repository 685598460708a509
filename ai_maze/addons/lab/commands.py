"""`maze new` and `maze solve`."""

from __future__ import annotations

import math
import random
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from pathlib import Path

from ai_maze.addon import Report, positive
from ai_maze.addons.lab import formats
from ai_maze.addons.lab.roadmap import MOST_POINTS, Sampling
from ai_maze.addons.lab.runs import SOLVERS, Run, race
from ai_maze.search.carvers import CARVERS, Carving
from ai_maze.search.maze import MOST_CELLS, Maze
from ai_maze.storage import files
from ai_maze.storage.errors import UserError
from ai_maze.storage.files import output_path
from ai_maze.storage.folders import Folders


def pair(typed: str) -> tuple[int, int]:
    found = formats.SIZE.fullmatch(typed.strip(" ()"))
    if not found:
        raise ArgumentTypeError(f"expected two whole numbers, such as 24x12 or 3,5, not {typed!r}")
    return int(found[1]), int(found[2])


def percentage(typed: str) -> float:
    if not re.fullmatch(r"(100|\d\d?)%?", typed.strip()):
        raise ArgumentTypeError(f"expected a whole percentage from 0 to 100, not {typed!r}")
    return int(typed.strip(" %")) / 100


def distance(typed: str) -> float:
    if not 0 < float(typed) < math.inf:
        raise ArgumentTypeError(f"expected a distance above 0, not {typed!r}")
    return float(typed)


def new_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--size", type=pair, required=True, metavar="COLSxROWS", help="in cells")
    add("--seed", type=int, metavar="N", help="the same seed gives the same maze")
    add("--carver", type=str.lower, choices=CARVERS, default="dfs")
    add("--loops", type=percentage, default=0, metavar="PERCENT", help="of inner walls to open")
    add("-o", "--output", type=output_path, required=True, metavar="FILE", help=".txt, .map, .maze")


def new(args: Namespace, folders: Folders) -> Report:
    columns, rows = args.size
    if not (0 < columns <= MOST_CELLS and 0 < rows <= MOST_CELLS):
        raise UserError(f"--size must be from 1x1 to {MOST_CELLS}x{MOST_CELLS} cells.")
    seed = random.randrange(100_000) if args.seed is None else args.seed
    maze = Carving(args.carver, columns, rows, args.loops, seed).maze
    encode = formats.ENCODERS.get(args.output.suffix.lower(), formats.encode_wall_list)
    files.export(args.output, encode(maze), formats.parse)
    made = {"file": str(args.output), "columns": columns, "rows": rows, "seed": seed}
    return Report(made, f"Saved a maze of {columns}×{rows} cells, seed {seed}, as {args.output}.")


def solve_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a wall list, a Moving AI map or a .maze")
    add("--solver", type=str.lower, choices=SOLVERS, default="astar")
    add("--from", type=pair, dest="start", metavar="X,Y", help="column and row, from 0")
    add("--to", type=pair, dest="goal", metavar="X,Y")
    add("--png", type=output_path, metavar="FILE", help="save a picture of the search")
    add("--points", type=positive, metavar="N", help="random-sample: how many to scatter")
    add("--distance", type=distance, metavar="D", help="random-sample: the longest link")
    add("--seed", type=int, default=0, metavar="N", help="random-sample: where the points fall")


def maze_for(args: Namespace) -> Maze:
    maze = formats.load(args.file)
    with files.explained("read", args.file):
        start = formats.open_cell(maze, args.start or maze.xy(maze.start), "start")
        goal = formats.open_cell(maze, args.goal or maze.xy(maze.goal), "goal")
    return replace(maze, start=start, goal=goal)


def solve(args: Namespace, folders: Folders) -> Report:
    maze = maze_for(args)
    usual = Sampling.suited_to(maze)
    sampling = Sampling(args.points or usual.points, args.distance or usual.distance, args.seed)
    if sampling.points > MOST_POINTS:
        raise UserError(f"--points can be at most {MOST_POINTS:,}.")
    result = race([args.solver], maze, sampling)
    run = result.runs[0]
    if args.png:
        from ai_maze.addons.lab.picture import poster

        files.export(args.png, poster(result))
    found = run.path is not None
    answer = {
        **{"solver": args.solver, "found": found, "length": run.length, "cost": run.cost},
        "shortest": run.length == result.fewest_moves if found and not run.roadmap else None,
        **run.tally()._asdict(),
        **{"seconds": round(run.seconds, 6), "from": maze.xy(maze.start), "to": maze.xy(maze.goal)},
    }
    return Report(answer, describe(run, result.fewest_moves, sampling))


def describe(run: Run, fewest_moves: float | None, sampling: Sampling) -> str:
    maze, tally = run.maze, run.tally()
    way = "from {},{} to {},{}".format(*maze.xy(maze.start), *maze.xy(maze.goal))
    if fewest_moves is None:
        outcome = f"There is no path {way}."
    elif run.length is None:
        outcome = (
            f"{sampling.points:,} points with links up to {sampling.distance:g} long do not connect"
            f" {way}, though there is a path. Try more points, such as"
            f" --points {min(2 * sampling.points, MOST_POINTS)}, or a longer --distance."
        )
    elif run.roadmap:
        outcome = f"A path {way}: {run.length:,} {maze.unit} long, in straight lines."
    else:
        best = "the shortest" if run.length == fewest_moves else f"the shortest is {fewest_moves:,}"
        outcome = f"A path {way}: {run.length:,} moves ({best}), at a cost of {run.cost:,}."
    return (
        f"{outcome}\n{run.solver.name} visited {tally.visited:,}"
        f" {'points' if run.roadmap else maze.unit} in {tally.operations:,} operations,"
        f" with at most {tally.peak_frontier:,} on its frontier."
    )
