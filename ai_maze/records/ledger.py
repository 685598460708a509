"""Everyone's results, read without ever changing or setting aside their files."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ai_maze.files import explained
from ai_maze.names import GUEST
from final_mazeT import Result, parse_stats, read_result


class Ledger(NamedTuple):
    name: str
    history: Iterator[Result]
    entries: int  # in the file, the bad ones included


def read_ledger(path: Path, key: str) -> Ledger:
    with explained("read", path):
        document = parse_stats(path.read_bytes())
    name = GUEST.name if key == GUEST.key else str(document.get("name") or key)
    return Ledger(name, used_up(document["history"]), len(document["history"]))


def used_up(entries: list[object]) -> Iterator[Result]:
    """Each entry is freed once it is read: a long history, freed at once, would hold up a frame."""
    entries.reverse()
    while entries:
        if result := read_result(entries.pop()):
            yield result
