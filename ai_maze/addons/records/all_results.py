"""Everyone's results, read without ever changing or setting aside their files."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ai_maze.storage.files import explained
from ai_maze.storage.names import GUEST
from ai_maze.storage.store import parse_stats, read_result
from final_mazeT import Result


class AllResults(NamedTuple):
    name: str
    history: Iterator[Result]
    entries: int  # in the file, the bad ones included


def read_all_results(path: Path, key: str) -> AllResults:
    with explained("read", path):
        document = parse_stats(path.read_bytes())
    name = GUEST.name if key == GUEST.key else str(document.get("name") or key)
    return AllResults(name, used_up(document["history"]), len(document["history"]))


def used_up(entries: list[object]) -> Iterator[Result]:
    """Each entry is freed once it is read: a long history, freed at once, would hold up a frame."""
    entries.reverse()
    while entries:
        if result := read_result(entries.pop()):
            yield result
