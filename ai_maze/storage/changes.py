"""Changes that span several files: renaming a player, erasing one, and restoring a backup.

Each is written down before it begins, and can be repeated without harm. One that a kill cut short
is finished at the next start, or by another copy of the game before it saves.
"""

from __future__ import annotations

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ai_maze.storage.errors import UserError
from ai_maze.storage.files import JsonFormat, delete_file, explained
from ai_maze.storage.folders import Folders
from ai_maze.storage.names import Player, key_of
from ai_maze.storage.store import STORE, Document, parse_stats
from final_mazeT import patiently

if TYPE_CHECKING:
    from ai_maze.storage.backup import Summary

FORMAT = JsonFormat("change", most_megabytes=1)
NOTE, BACKUP_COPY = "change.json", "backup.zip"
_this_thread = threading.local()


def rename(folders: Folders, key: str, name: str) -> None:
    """Move all that a player has to a new name or, if any of it cannot be moved, none of it."""
    with alone(folders), _written_down(folders, {"rename": key, "to": name}):
        _rename(folders, key, Player(name))


def erase(folders: Folders, key: str, only: Path | None = None) -> None:
    """Delete all that a player has, or `only` what they have in one folder."""
    within = only.name if only else ""
    with alone(folders), _written_down(folders, {"erase": key, "in": within}):
        _erase(folders, key, within)


def restore(folders: Folders, file: Path) -> Summary:
    from ai_maze.storage import backup

    backup.check(file)
    STORE.flush()
    with alone(folders):
        try:
            with explained("restore", file):  # by the next start, its memory stick may be gone
                shutil.copyfile(file, folders.pending / BACKUP_COPY)
            with _written_down(folders, {"restore": True}):
                return backup.restore(folders, folders.pending / BACKUP_COPY)
        except UserError:
            _forget(folders)
            raise


def under_way(folders: Folders) -> bool:
    return bool(_pending_files(folders))


def finish_interrupted(folders: Folders) -> None:
    """Costs one look at the disk when, as usual, there is nothing to finish."""
    try:
        if under_way(folders):
            with alone(folders):
                pass
    except (UserError, OSError) as error:
        STORE.notices.append(str(error))


@contextmanager
def alone(folders: Folders) -> Iterator[None]:
    """While this lasts, no player is half changed and no other thread or copy changes one."""
    if getattr(_this_thread, "alone", False):
        yield
        return
    with explained("save in", folders.root), STORE.locked(folders.pending):
        _this_thread.alone = True
        try:
            _finish(folders)
            yield
        finally:
            _this_thread.alone = False


@contextmanager
def _written_down(folders: Folders, change: Document) -> Iterator[None]:
    STORE.replace(folders.pending / NOTE, FORMAT.encode(change))
    try:
        yield
    except UserError:  # the user is told, so it must not happen later by surprise
        _forget(folders)
        raise
    _forget(folders)


def _pending_files(folders: Folders) -> list[Path]:
    """The note comes first, so that it never outlives the backup that it speaks of."""
    paths = (folders.pending / name for name in (NOTE, f".{NOTE}.tmp", BACKUP_COPY))
    return [path for path in paths if path.exists()]


def _forget(folders: Folders) -> None:
    remove(_pending_files(folders))


def _finish(folders: Folders) -> None:
    if (folders.pending / NOTE).exists():
        try:
            done = _carry_out(folders, FORMAT.read(folders.pending / NOTE))
            STORE.notices.append(f"{done} was cut short, and is now finished.")
        except UserError as error:
            STORE.notices.append(f"A change that was cut short could not be finished. {error}")
    _forget(folders)


def _carry_out(folders: Folders, change: Document) -> str:
    match change:
        case {"rename": str(key), "to": str(name)} if key and name and key == key_of(key):
            _rename(folders, key, Player(name))
            return f"Renaming {name}"
        case {"erase": str(key), "in": str(within)} if key and key == key_of(key):
            _erase(folders, key, within)
            return "Deleting a player's files"
        case {"restore": True}:
            from ai_maze.storage import backup

            STORE.notices += backup.restore(folders, folders.pending / BACKUP_COPY).problems
            return "Restoring a backup"
    raise UserError(f"{NOTE} is damaged.")


def _rename(folders: Folders, old: str, player: Player) -> None:
    stats = folders.stats_file(player.key)
    with explained("rename the files in", folders.root):
        try:
            _move(folders, old, player.key)
            with explained("save", stats):
                STORE.update(stats, parse_stats, lambda document: document.update(name=player.name))
        except (OSError, UserError):
            _move(folders, player.key, old)
            raise
    _rename_face(folders.face_file(player.key), player.name)


def _move(folders: Folders, old: str, new: str) -> None:
    for path in folders.files_of(old):
        if not (moved := folders.under_key(path, old, new)).exists():
            patiently(partial(path.rename, moved))


def _rename_face(path: Path, name: str) -> None:
    """Where this fails, the old name does no harm: one that does not fit its key is ignored."""
    if path.exists():
        with suppress(ImportError):
            from face_auth import FaceFileError, decode, encode

            with suppress(FaceFileError, OSError):
                STORE.edit(path, lambda saved: encode(name, decode(path, saved or b"")[1]))


def _erase(folders: Folders, key: str, within: str) -> None:
    remove([path for path in folders.files_of(key) if within in ("", path.parent.name)])


def remove(paths: list[Path]) -> None:
    for path in paths:
        with explained("delete", path):
            if path.is_dir() and not path.is_symlink():
                patiently(partial(shutil.rmtree, path))
            else:
                delete_file(path)
