"""Recognising a player in a backup who has changed their name since it was made."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from ai_maze.storage.files import ARCHIVE_ERRORS, JsonFormat, contents, load_arrays
from ai_maze.storage.folders import Folders

LARGEST_FACE_MB = 20
Reader = Callable[[Path], bytes]


def marks(folders: Folders, key: str, read: Reader) -> set[object]:
    """What a player keeps through a renaming, and shares with nobody: face samples, and a salt."""
    found: set[object] = set()
    with suppress(*ARCHIVE_ERRORS, IndexError, TypeError):
        face = load_arrays(read(folders.face_file(key)), LARGEST_FACE_MB)
        found.update(sample.tobytes() for sample in face["lbp"])
    with suppress(*ARCHIVE_ERRORS, TypeError):
        found.add(JsonFormat("pin").parse(read(folders.pin_file(key)))["salt"])
    return found


def new_keys(folders: Folders, backed_up: Iterable[str], read: Reader) -> dict[str, str]:
    """For each key that only the backup has, that player's key on this laptop, if they have one."""
    here, there = set(folders.stats_keys()), set(backed_up)
    newcomers = {key: marks(folders, key, contents) for key in sorted(here - there)}
    missing = {key: marks(folders, key, read) for key in sorted(there - here) if newcomers}
    return {old: new for old in missing for new in newcomers if missing[old] & newcomers[new]}
