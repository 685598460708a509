"""Finding a maze's rows in a text or a spreadsheet, as one mark for each tile."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from ai_maze.addons.lab.course_files.draft import Line, check_size
from ai_maze.search.maze import MOST_TILES
from ai_maze.storage.store import Unreadable

MOST_OPENINGS = 2  # in the sides of a maze that has a wall all round
SEPARATORS = ",;\t"
WORD = re.compile(r"[^\W\d_]{3,}")
DRAWING_LETTERS = frozenset("ABEFGOPSTWXC")  # a row such as XXSXXOE is no word
SIZE_LINE = re.compile(r"\s*(\d{1,9})(?:\s*[x×,;]\s*|\s+)(\d{1,9})[\s,;]*", re.IGNORECASE)
NUMBER = re.compile(r"\d+([.,]\d*)?(e[-+]?\d+)?", re.IGNORECASE)
BIT_CELL = re.compile(r"(?<![^,;\t])[01](?![^,;\t])")
CAPTION = re.compile(r"sep=.*|\S ?[=:] ?[a-z]{3}.*|[a-z]{3,30} \d{4}", re.IGNORECASE)
QUOTED = re.compile(r""" *(["'])([^"',;]+)\1,? *""")  # a row in a program's list of strings
SPELLED = {"true": "1", "false": "0", "start": "S", "end": "E", "goal": "G", "-1": "#", "": " "}

Record = tuple[int, list[str]]  # a line's number and its fields


def is_title(line: str) -> bool:
    if len(BIT_CELL.findall(line, 0, 200)) > 2:  # a row with one wrong cell, which is to be named
        return False
    words = (word for word in WORD.findall(line) if word.lower() not in SPELLED)
    return bool(CAPTION.fullmatch(line.strip())) or any(
        len(set(word.upper())) > 2 and (word.istitle() or set(word.upper()) - DRAWING_LETTERS)
        for word in words
    )


def is_blank(line: str) -> bool:
    return not line.strip(f' "`[]{SEPARATORS}')


def body_of(content: str) -> list[Line]:
    """Without the titles and blank lines above and below."""
    content = re.sub(r"\], ?\[", "],\n[", content.replace("\xa0", " "))  # a list on one line
    texts = re.split(r"\r{0,9}\n|\r", content)
    if len(texts) > 3 * MOST_TILES:
        raise Unreadable(f"has {len(texts):,} lines, past the limit of {MOST_TILES:,} rows")
    lines = list(enumerate(texts, 1))
    drawn = [n for n, (_, line) in enumerate(lines) if not (is_blank(line) or is_title(line))]
    return lines[drawn[0] : drawn[-1] + 1] if drawn else []


def rows_of(body: Sequence[Line]) -> list[Line]:
    """All of one length. A line that gives the size must agree with them."""
    first, second, third = ([line.strip() for _, line in body[:3]] + ["", ""])[:3]
    if re.fullmatch(r"\d{1,3} \d{1,3}", both := f"{first} {second}") and len(third) > 3:
        body = [(body[0][0], both), *body[2:]]  # a size on two lines
    size = SIZE_LINE.fullmatch(body[0][1]) if len(body) > 1 else None
    if size and {size[1], size[2]} <= {"0", "1"}:
        size = None
    lines = list(body[bool(size) :])
    while is_blank(lines[0][1]):
        del lines[0]
    if all(QUOTED.fullmatch(line) for _, line in lines):
        lines = [(number, QUOTED.sub(r"\2", line)) for number, line in lines]
    records = records_of(lines)
    rows = from_records(records) if records else from_text(lines)
    found = len(rows[0][1]), len(rows)
    if size and sorted(found) != sorted(map(int, size.groups())):
        raise Unreadable(
            f"gives its size as {size[1]}×{size[2]} on line {body[0][0]},"
            f" but holds {found[0]}×{found[1]} tiles"
        )
    return rows


def records_of(lines: Sequence[Line]) -> list[Record]:
    """The fields of each line, if something separates them."""
    filled = [(number, line) for number, line in lines if not is_blank(line)]
    bare = [(n, re.sub(r"\]\s*,?|[\[{}]|'", "", line)) for n, line in filled]  # a Python list
    for separator in ";\t,":  # a comma comes last, since it may be a decimal point
        if all(separator in line.strip() for _, line in bare[1:] or bare):
            fields = csv.reader(
                (line for _, line in bare), delimiter=separator, skipinitialspace=True
            )
            try:
                records = [(n, record) for (n, _), record in zip(bare, fields, strict=True)]
            except (ValueError, csv.Error) as error:
                raise Unreadable("has a quotation mark that is never closed") from error
            return blank_rows_kept(records, lines)
    spaced = [(number, line.split()) for number, line in bare]
    marks = {mark for _, fields in spaced for mark in fields}
    numeric = any(map(is_zero, marks)) or any(len(mark) > 1 and "." in mark for mark in marks)
    single = all(len(mark) == 1 or NUMBER.fullmatch(mark) for mark in marks)
    joined = any(re.fullmatch(r"[01]{3,}|0[01]", mark) for mark in marks)
    return spaced if numeric and single and not joined else []


def is_zero(field: str) -> bool:
    return field == "0"


def blank_rows_kept(records: list[Record], lines: Sequence[Line]) -> list[Record]:
    """Where floor is an empty cell, a line of nothing but separators is a row of floor."""
    if any(mark_of(field) in "0." for _, fields in records for field in fields):
        return records
    empty = [(n, [""]) for n, line in lines if is_blank(line) and line.strip(" ")]
    return sorted(records + empty)


@lru_cache(maxsize=256)
def mark_of(field: str) -> str:
    """One character where it can be, whichever way a spreadsheet has spelled it."""
    field = field.strip().lstrip("'")
    if NUMBER.fullmatch(field):
        return f"{float(field.replace(',', '.')):g}"
    return SPELLED.get(field.lower(), field)


def is_numbering(fields: Sequence[str]) -> bool:
    """Whether these are the headings 0, 1, 2 … or A, B, C … of rows or columns."""
    names = [re.sub(r"^\D+(?=\d)", "", field) for field in fields if field != " "]
    if len(names) < 3:
        return False
    if all(name.isdecimal() for name in names):
        return all(int(b) == int(a) + 1 for a, b in pairwise(names))
    return "".join(names[:4]).upper() == "ABCD"[: len(names)]


def from_records(records: Sequence[Record]) -> list[Line]:
    check_size(max(len(fields) for _, fields in records), len(records), 2 * MOST_TILES, "fields")
    table = [(number, [mark_of(field) for field in fields]) for number, fields in records]
    table = table[is_numbering(table[0][1]) and len(table) > 1 :]
    if is_numbering([marks[0] for _, marks in table if marks]):
        table = [(number, marks[1:]) for number, marks in table]
    for number, marks in table:
        for x, mark in enumerate(marks):
            if len(mark) > 1:
                raise Unreadable(f"has {mark[:20]!r} on line {number} at x = {x}, not one mark")
    rows = trimmed([(number, "".join(marks)) for number, marks in table])
    if any("0" in row for _, row in rows):
        for number, row in rows:
            if " " in row:
                raise Unreadable(f"has an empty cell on line {number} at x = {row.index(' ')}")
    return squared(rows, may_pad=not any("0" in row or "." in row for _, row in rows))


def trimmed(lines: Sequence[Line]) -> list[Line]:
    """Without the space that is to the left of every row, or to the right of any."""
    indent = min(len(line) - len(line.lstrip()) for _, line in lines if line.strip())
    return [(number, line[indent:].rstrip()) for number, line in lines]


def from_text(lines: Sequence[Line]) -> list[Line]:
    rows = trimmed([(number, line.replace("\t", " " * 8)) for number, line in lines])
    if len(rows) > 1 and not any(row[1::2].strip() for _, row in rows):  # a space after each mark
        rows = [(number, row[::2]) for number, row in rows]
    spaces_are_floor = any(" " in row for _, row in rows)
    if spaces_are_floor:
        for number, line in lines:
            if "\t" in line.strip():
                raise Unreadable(f"has a tab on line {number}, which could be any number of tiles")
        rows = without_blank_lines(rows, dict(lines))
    else:
        rows = [(number, row) for number, row in rows if row]
    return squared(rows, spaces_are_floor or not any("." in row for _, row in rows))


def without_blank_lines(rows: Sequence[Line], typed: dict[int, str]) -> list[Line]:
    """A blank line could be a row of floor, unless the maze has sides or is double-spaced."""
    filled = [(number, row) for number, row in rows if row]
    width = max(len(row) for _, row in filled)
    open_sided = sum(len(row) < width or row[0] == " " for _, row in filled)
    top = Counter(filled[0][1].replace(" ", ""))
    walled = open_sided <= MOST_OPENINGS and max(top.values()) >= max(3, width - MOST_OPENINGS)
    if walled or all(b - a > 1 for (a, _), (b, _) in pairwise(filled)):
        return filled
    for number, row in rows:
        if not row and len(typed[number]) < width:
            raise Unreadable(
                f"has a blank line {number}, which may or may not be a row of floor."
                " Delete it, or fill it with spaces"
            )
    return list(rows)


def squared(rows: Sequence[Line], may_pad: bool) -> list[Line]:
    """Editors strip the spaces at a line's end, so where floor is a space a row may be short."""
    lengths = Counter(len(row) for _, row in rows)
    width, usual = max(lengths), lengths.most_common(1)[0][0]
    check_size(width, len(rows), MOST_TILES, "tiles")
    sticks_out = lengths[width] == 1 and lengths[usual] == len(rows) - 1 > 1
    for number, row in rows:
        if len(row) != usual and (sticks_out or not may_pad):
            raise Unreadable(f"has {len(row):,} tiles on line {number}, not {usual:,}")
    return [(number, row.ljust(width)) for number, row in rows]
