"""Maze files: wall lists, Moving AI maps, and the lab's own, which keeps everything."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from ai_maze.search.maze import FLOOR, MOST_CELLS, MOST_TILES, MUD, WALL, Maze, Tiles, bare_tiles
from ai_maze.storage.files import JsonFormat, explained, read_bytes
from ai_maze.storage.store import Unreadable

LAB_FORMAT = JsonFormat("maze", most_megabytes=20)
LAB_MARKS = {".": FLOOR, "#": WALL, "~": MUD}
MAP_MARKS = dict.fromkeys(".GS", FLOOR) | dict.fromkeys("@OTW", WALL)
WALL_PAIRS = {"00": 0, "01": 1, "10": 2, "11": 3}
HEADER_LINES = 12  # the header must be among the first so many that are not blank

SIZE = re.compile(r"(-?\d{1,99})(?:\s*[x×,;]\s*|\s+)(-?\d{1,99})", re.IGNORECASE)
MAP_FIELD = re.compile(r"(height|width)[\s:=]+(-?\d{1,99})", re.IGNORECASE)

Line = tuple[int, str]  # with its number


def load(path: Path) -> Maze:
    with explained("read", path):
        return parse(read_bytes(path, LAB_FORMAT.most_megabytes))


def parse(data: bytes) -> Maze:
    """Any of the three kinds, told apart by how it begins."""
    content = data.decode("utf-8-sig", errors="replace")
    if content.lstrip().startswith("{"):
        return parse_lab_file(data)
    lines = filled_lines(content)
    fields: dict[str, int] = {}
    for number, line in islice(lines, HEADER_LINES):
        if field := MAP_FIELD.fullmatch(line):
            fields[field[1].lower()] = int(field[2])
        elif fields and line.lower() == "map":
            return parse_map(fields, number, lines)
        elif not fields and (size := SIZE.fullmatch(line)):
            return parse_wall_list(int(size[1]), int(size[2]), number, lines)
    if fields:
        raise Unreadable("has no line that says 'map' after its height and width")
    for number, line in filled_lines(content):
        raise Unreadable(
            f"is not a maze: line {number} should be 'columns rows' or 'type octile',"
            f" not {line[:20]!r}"
        )
    raise Unreadable("is empty")


def filled_lines(content: str) -> Iterator[Line]:
    """One at a time, so that a header can be refused before the rest is looked at."""
    for number, found in enumerate(re.finditer(r"([^\r\n]*)(?:\r*\n|\r|$)", content), 1):
        if line := found[1].strip():
            yield number, line


def check_size(columns: int, rows: int, most: int, unit: str) -> None:
    if min(columns, rows) < 1:
        raise Unreadable(f"gives its size as {columns}×{rows}, but a maze is at least 1×1")
    if max(columns, rows) > most:
        raise Unreadable(f"is {columns:,}×{rows:,} {unit}, past the limit of {most:,}×{most:,}")


def counted(lines: Iterable[Line], expected: int, header: int, what: str) -> Iterator[Line]:
    """The lines, as long as there are as many as the header promised."""
    count, number = 0, header
    for count, (number, line) in enumerate(lines, 1):
        if count > expected:
            raise Unreadable(
                f"goes on at line {number}, past the {expected:,} {what} in its header"
            )
        yield number, line
    if count < expected:
        raise Unreadable(
            f"ends at line {number}, after {count:,} of the {expected:,} {what} in its header"
        )


def parse_wall_list(columns: int, rows: int, header: int, lines: Iterable[Line]) -> Maze:
    check_size(columns, rows, MOST_CELLS, "cells")
    pairs = bytearray()
    for number, line in counted(lines, columns * rows, header, "cells"):
        digits = line if line in WALL_PAIRS else re.sub(r"[\s,;]", "", line)
        if digits not in WALL_PAIRS:
            raise Unreadable(f"has {line[:20]!r} on line {number}, not two digits, each 0 or 1")
        pairs.append(WALL_PAIRS[digits])
    tiles = bare_tiles(columns, rows, thin=True)
    below, beside = np.divmod(np.frombuffer(pairs, np.uint8).reshape(rows, columns), 2)
    tiles[2::2, 1::2], tiles[1::2, 2::2] = below, beside
    return Maze.of(tiles, thin=True)


def parse_map(fields: Mapping[str, int], header: int, lines: Iterable[Line]) -> Maze:
    for missing in {"height", "width"} - fields.keys():
        raise Unreadable(f"gives no {missing} before line {header}")
    check_size(fields["width"], fields["height"], MOST_TILES, "tiles")
    rows = ((n, line.upper()) for n, line in counted(lines, fields["height"], header, "rows"))
    tiles = parse_rows(rows, fields["width"], MAP_MARKS, "line")
    if (tiles == WALL).all():
        raise Unreadable("has no open tile")
    return Maze.of(tiles, thin=False)


def parse_rows(rows: Iterable[Line], width: int, marks: Mapping[str, int], place: str) -> Tiles:
    kinds, table = bytearray(), str.maketrans(dict(marks))
    stranger = re.compile(f"[^{re.escape(''.join(marks))}]")
    for number, row in rows:
        if found := stranger.search(row):
            raise Unreadable(
                f"has {found[0]!r} on {place} {number} at x = {found.start()},"
                f" which is none of {' '.join(marks)}"
            )
        if len(row) != width:
            raise Unreadable(f"has {len(row):,} tiles on {place} {number}, not {width:,}")
        kinds += row.translate(table).encode()
    return np.frombuffer(kinds, np.uint8).reshape(-1, width)


def parse_lab_file(data: bytes) -> Maze:
    document = LAB_FORMAT.parse(data)
    rows, walls = document.get("tiles"), document.get("walls")
    if not (isinstance(rows, list) and rows and all(isinstance(row, str) for row in rows)):
        raise Unreadable("has no rows of text under 'tiles'")
    if walls not in ("thin", "blocks"):
        raise Unreadable("must say 'thin' or 'blocks' under 'walls'")
    check_size(len(rows[0]), len(rows), MOST_TILES, "tiles")
    maze = Maze(parse_rows(enumerate(rows), len(rows[0]), LAB_MARKS, "row"), walls == "thin", 0, 0)
    if maze.thin:
        check_thin_walls(maze)
    start, goal = (open_cell(maze, document.get(end), end) for end in ("start", "goal"))
    return replace(maze, start=start, goal=goal)


def check_thin_walls(maze: Maze) -> None:
    tiles = maze.tiles
    if not all(side % 2 and side > 1 for side in tiles.shape):
        raise Unreadable("has thin walls, so it needs an odd number of tiles each way, from 3 up")
    misplaced = tiles == MUD
    misplaced[1::2, 1::2] = maze.cells == WALL
    misplaced[::2, ::2] = tiles[::2, ::2] != WALL
    misplaced[0], misplaced[:, 0] = tiles[0] != WALL, tiles[:, 0] != WALL
    for y, x in np.argwhere(misplaced)[:1]:
        raise Unreadable(f"has a tile on row {y} at x = {x} that thin walls do not allow there")


def open_cell(maze: Maze, place: object, end: str) -> int:
    """The cell at [x, y], which is to be the start or the goal."""
    if not (isinstance(place, Sequence) and [type(along) for along in place] == [int, int]):
        raise Unreadable(f"needs [x, y] under {end!r}")
    x, y = place
    if not (0 <= x < maze.columns and 0 <= y < maze.rows):
        corner = f"{maze.columns - 1},{maze.rows - 1}"
        raise Unreadable(f"runs from 0,0 to {corner}, so the {end} at {x},{y} is outside it")
    if maze.cells[y, x] == WALL:
        raise Unreadable(f"has a wall at {x},{y}, so the {end} cannot be there")
    return int(y * maze.columns + x)


def drawn(tiles: Tiles, marks: str) -> list[str]:
    """Rows of text. `marks` holds the letters for floor, wall and mud."""
    return [row.tobytes().decode() for row in np.frombuffer(marks.encode(), np.uint8)[tiles]]


def encode_lab_file(maze: Maze) -> bytes:
    walls, tiles = "thin" if maze.thin else "blocks", drawn(maze.tiles, "".join(LAB_MARKS))
    start, goal = maze.xy(maze.start), maze.xy(maze.goal)
    return LAB_FORMAT.encode({"walls": walls, "start": start, "goal": goal, "tiles": tiles})


def encode_wall_list(maze: Maze) -> bytes:
    """With LF and no final newline, or the program that defined the format cannot read it."""
    pairs, lines = 2 * maze.tiles[2::2, 1::2] + maze.tiles[1::2, 2::2], list(WALL_PAIRS)
    return "\n".join([f"{maze.columns} {maze.rows}", *(lines[n] for n in pairs.tobytes())]).encode()


def encode_map(maze: Maze) -> bytes:
    height, width = maze.tiles.shape
    header = ["type octile", f"height {height}", f"width {width}", "map"]
    return "\n".join([*header, *drawn(maze.tiles, ".@."), ""]).encode()


ENCODERS: dict[str, Callable[[Maze], bytes]] = {
    ".maze": encode_lab_file,
    ".txt": encode_wall_list,
    ".map": encode_map,
}


def suffixes_for(maze: Maze) -> list[str]:
    """The kinds of file that would lose nothing of this maze."""
    plain = Maze.of(maze.tiles, maze.thin)
    if maze.muddy or (maze.start, maze.goal) != (plain.start, plain.goal):
        return [".maze"]
    return [".maze", ".txt" if maze.thin else ".map"]
