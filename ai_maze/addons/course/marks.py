"""The marks that one file earns, and the words that go with them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ai_maze.search.maze import MUD, WALL, Maze


class Example(NamedTuple):
    """A maze on which a solver fails."""

    maze: Maze
    claimed: Sequence[int]  # the path that it returned, right or wrong
    expanded: Sequence[int]
    right: Sequence[int]
    right_expanded: Sequence[int]
    about_order: bool  # its path may be right, and only its expansions wrong

    def drawing(self) -> list[str]:
        """Its path beside a right one or, for a mistake of order, its expansions."""
        sides = [self.drawn(self.claimed), self.drawn(self.right)]
        titles = ["Its path" if self.claimed else "It gave no path", "A right path"]
        key = "S start, G goal, # wall, ~ mud, * path, % path in mud, X path in a wall"
        titles[1] = titles[1] if self.right else "None is right"
        if self.about_order:
            sides += [self.numbered(self.expanded), self.numbered(self.right_expanded)]
            titles += ["Its expansions", "A right order"]
            key += ". Every call of neighbours() is an expansion."
        columns = [[title, *side] for title, side in zip(titles, sides, strict=True)]
        width = max(len(line) for column in columns for line in column) + 4
        rows = zip(*columns, strict=True)
        return [*("".join(part.ljust(width) for part in row).rstrip() for row in rows), key]

    def drawn(self, path: Sequence[int]) -> list[str]:
        on_path = {WALL: "X", MUD: "%"}
        kinds = self.maze.tiles.ravel().tolist()
        marks = {cell: on_path.get(kinds[cell], "*") for cell in path}
        return self.rows(marks | {self.maze.goal: "G", self.maze.start: "S"}, 1)

    def numbered(self, expanded: Sequence[int]) -> list[str]:
        order = {cell: str(turn) for turn, cell in enumerate(dict.fromkeys(expanded), start=1)}
        return self.rows(order, len(str(len(order))))

    def rows(self, marks: dict[int, str], width: int) -> list[str]:
        kinds, columns = self.maze.tiles.ravel().tolist(), self.maze.columns
        cells = [marks.get(cell, ".#~"[kind]).rjust(width) for cell, kind in enumerate(kinds)]
        return [" ".join(cells[top : top + columns]) for top in range(0, len(cells), columns)]


class Line(NamedTuple):
    """One thing that is marked."""

    title: str
    marks: int
    out_of: int
    remark: str = ""  # what went wrong, or how to do better


class Marks(NamedTuple):
    lines: Sequence[Line]
    example: Example | None = None  # of the first remark

    @property
    def total(self) -> int:
        return sum(line.marks for line in self.lines)

    @property
    def out_of(self) -> int:
        return sum(line.out_of for line in self.lines)

    @property
    def remarks(self) -> list[str]:
        return list(dict.fromkeys(line.remark for line in self.lines if line.remark))
