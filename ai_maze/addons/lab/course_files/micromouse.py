"""Mazes drawn with posts and thin walls, as for micromouse contests."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from ai_maze.addons.lab.course_files.draft import Draft, Line, check_size
from ai_maze.addons.lab.course_files.rows import trimmed
from ai_maze.search.maze import MOST_CELLS, WALL, Maze, bare_tiles
from ai_maze.storage.store import Unreadable

POSTS = "oO+."
TOP_LINE = re.compile(r"[oO+.]([- ]+[oO+.])+")
ENDS = {"S": "start", "A": "start", "G": "goal", "E": "goal", "B": "goal", "F": "goal"}


def has_posts(body: Sequence[Line]) -> bool:
    top = body[0][1].strip()
    return bool(TOP_LINE.fullmatch(top)) and "-" in top and any("|" in line for _, line in body)


def read_posts(body: Sequence[Line]) -> Draft:
    lines = trimmed([(number, line) for number, line in body if line.strip()])
    top = lines[0][1]
    pitch = next(x for x in range(1, len(top)) if top[x] in POSTS)
    columns, rows = (len(top) - 1) // pitch, len(lines) // 2
    check_size(columns, rows, MOST_CELLS, "cells")
    if len(lines) % 2 == 0:
        raise Unreadable(f"ends at line {lines[-1][0]} without its last row of posts")
    tiles = bare_tiles(columns, rows, thin=True)
    ends: dict[str, list[int]] = {"start": [], "goal": []}
    for y, (number, line) in enumerate(lines):
        if len(line) > columns * pitch + 1:
            raise Unreadable(f"has a line {number} that is longer than its first row of posts")
        line = line.upper().ljust(columns * pitch + 1)
        joints = line[::pitch]
        spans = [line[x + 1 : x + pitch] for x in range(0, columns * pitch, pitch)]
        check_marks(number, joints, " |" if y % 2 else f"{POSTS} -|", "where posts line up")
        if y % 2:
            check_marks(number, "".join(spans), " ." + "".join(ENDS), "in a cell")
            tiles[y, ::2] = [joint == "|" for joint in joints]
            for x, span in enumerate(spans):
                for mark in set(span) & ENDS.keys():
                    ends[ENDS[mark]].append(y // 2 * columns + x)
        else:
            tiles[y, 1::2] = [is_wall(number, span) for span in spans]
    gaps = gaps_in_border(Maze(tiles, True, 0, 0))
    tiles[[0, -1]] = tiles[:, [0, -1]] = WALL
    maze = Maze.of(tiles, thin=True)
    if len(gaps) == 2 and not (ends["start"] or ends["goal"]):  # a puzzle's way in and way out
        return Draft(maze, gaps[:1], gaps[1:])
    starts = ends["start"] or [(rows - 1) * columns]
    return Draft(maze, starts, ends["goal"] or centre(maze), any_goal=True)


def check_marks(number: int, marks: str, allowed: str, where: str) -> None:
    for mark in sorted(set(marks) - set(allowed)):
        raise Unreadable(f"has {mark!r} on line {number} {where}, so its walls are unclear")


def is_wall(number: int, span: str) -> bool:
    if span.strip(" ") and span.strip("-"):
        raise Unreadable(f"has {span!r} between two posts on line {number}: neither wall nor gap")
    return "-" in span


def gaps_in_border(maze: Maze) -> list[int]:
    """The cells that are open to the outside."""
    tiles, gaps = maze.tiles, np.zeros(maze.cells.shape, bool)
    gaps[0] |= tiles[0, 1::2] != WALL
    gaps[-1] |= tiles[-1, 1::2] != WALL
    gaps[:, 0] |= tiles[1::2, 0] != WALL
    gaps[:, -1] |= tiles[1::2, -1] != WALL
    return [int(cell) for cell in np.flatnonzero(gaps)]


def centre(maze: Maze) -> list[int]:
    """One cell, or the two or four that meet there."""
    xs, ys = (sorted({(side - 1) // 2, side // 2}) for side in (maze.columns, maze.rows))
    return [y * maze.columns + x for y in ys for x in xs]
