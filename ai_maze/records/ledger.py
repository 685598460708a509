"""Everyone's results, read without ever changing or setting aside their files."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from ai_maze.files import explained
from ai_maze.names import GUEST
from final_mazeT import Result, Stats, parse_stats


class Ledger(NamedTuple):
    name: str
    history: list[Result]


def read_ledger(path: Path, key: str) -> Ledger:
    with explained("read", path):
        stats = Stats(path, parse_stats(path.read_bytes()))
    return Ledger(GUEST.name if key == GUEST.key else stats.name or key, stats.history)
