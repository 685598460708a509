"""What the marks of a typed maze mean: which is the wall, and which are the ends."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from ai_maze.addons.lab.course_files.draft import Draft, Line, block_maze, cells_where, openings
from ai_maze.search.maze import FLOOR, MUD, WALL
from ai_maze.storage.store import Unreadable

FLOORS = " .0·_░□⬜"
USUAL_WALLS = "#█%1X@W■⬛▓*"  # the likeliest first
STROKES = frozenset("+-|") | {chr(code) for code in range(0x2500, 0x2580)}  # which draw one wall
END_MARKS = (("S", "EGFT"), ("A", "B"), ("P", "EGF"))  # a start, and what a goal is beside it
SMALLEST_LATTICE = 7  # tiles a side
PAC_MAN_FLOORS = frozenset(" -.PGO1234")  # with ghosts, capsules and other players


def read_marks(rows: Sequence[Line], walls: str = "") -> Draft:
    """`walls` are the marks that the user says are walls; all others are then floor."""
    rows = [(number, "".join(m.upper()[0] for m in row)) for number, row in rows]
    letters = np.array([list(row) for _, row in rows])
    counts = Counter("".join(row for _, row in rows))
    walls = told = walls.upper()
    if walls and not counts.keys() & set(walls):
        raise Unreadable(f"has no {walls!r} to be its walls")
    mud = "~" * (not walls and bool(counts.keys() & {"#", "."}))
    if walls in ("", "%") and is_pac_man(counts):
        walls, start, goal = "%", "P", "."
    else:
        start, goal = end_marks(counts.keys() - set(walls))
        walls = walls or wall_marks(rows, counts, start + goal + mud, (not start) + (not goal))

    def where(marks: str) -> NDArray[np.bool_]:
        return np.isin(letters, list(marks))

    tiles = np.select([where(walls), where(mud)], [WALL, MUD], FLOOR).astype(np.uint8)
    starts, goals = cells_where(where(start)), cells_where(where(goal))
    if not told and walls == "1":
        check_not_inverted(letters == "0", starts + goals)
    lone = "".join(
        m for m, n in counts.items() if n == 1 and m not in FLOORS + walls + start + goal + mud
    )
    likely = cells_where(where(lone)) or ([] if starts or goals else openings(tiles))
    offered = likely if len(likely) > 1 else []  # to choose from, where an end is not marked
    return Draft(block_maze(tiles), starts or offered, goals or offered)


def check_not_inverted(zeros: NDArray[np.bool_], ends: Sequence[int]) -> None:
    """Some courses write 0 for a wall. Their ends then lie in the cells of a lattice of zeros."""
    height, width = zeros.shape
    odd = min(height, width) >= SMALLEST_LATTICE and height % 2 and width % 2
    in_cells = ends and all(end // width % 2 and end % width % 2 for end in ends)
    if odd and in_cells and zeros[::2, ::2].all() and not zeros[1::2, 1::2].any():
        raise Unreadable(
            "looks as if 0 is its wall, where 1 is usual."
            " Say which to `maze solve`, with --wall 0 or --wall 1"
        )


def is_pac_man(counts: Counter[str]) -> bool:
    spaced = bool(counts.keys() & set(" -."))
    return "%" in counts and "P" in counts and spaced and counts.keys() - {"%"} <= PAC_MAN_FLOORS


def end_marks(present: Collection[str]) -> tuple[str, str]:
    for start, goals in END_MARKS:
        if start in present:
            return start, "".join(goal for goal in goals if goal in present)
    return "", "".join(goal for goal in "EG" if goal in present)


def wall_marks(rows: Sequence[Line], counts: Counter[str], known: str, ends_missing: int) -> str:
    others = [mark for mark, _ in counts.most_common() if mark not in FLOORS + known]
    # A mark that stands alone is probably an end, so the user is asked for the ends.
    lone = [mark for mark in others[1:] if counts[mark] == 1]
    others = [mark for mark in others if mark not in lone or len(lone) > ends_missing]
    has_floor = bool(counts.keys() & set(FLOORS))
    usual = [mark for mark in USUAL_WALLS if mark in others]
    if not has_floor and len(others) == 2 and len(usual) == 1:  # as in X and O
        return usual[0]
    if (has_floor or usual) and (len(others) <= 1 or set(others) <= STROKES):
        return "".join(others)
    if not others:
        return ""
    odd = others[-1]
    number, row = next(line for line in rows if odd in line[1])
    raise Unreadable(
        f"has {odd!r} on line {number} at x = {row.index(odd)}, which could be wall or floor."
        f' Correct it, or name the walls to `maze solve`, as in --wall "{(usual or others)[0]}"'
    )
