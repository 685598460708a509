"""The last resort for an unexpected error: save what can be saved, write a log, say where."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ai_maze.errors import UserError
from ai_maze.folders import Folders


@contextmanager
def guard(folders: Folders) -> Iterator[None]:
    """Turn an unexpected error into a log, and a UserError that says where the log is."""
    try:
        yield
    except (UserError, BrokenPipeError):
        raise
    except Exception as error:
        log = _write_log(folders, error)
        where = f"The details are in {log}" if log else "No log could be written."
        raise UserError(f"AI Maze stopped on an unexpected error. {where}") from error


def _write_log(folders: Folders, error: Exception) -> Path | None:
    """Add to today's log: in the data folder or, where that refuses, among temporary files."""
    import tempfile
    import traceback

    heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')}  Python {sys.version} on {sys.platform}\n"
    entry = heading + "".join(traceback.format_exception(error)) + "\n"
    with suppress(OSError):
        folders.logs.mkdir(parents=True, exist_ok=True)
        log = folders.logs / time.strftime("crash-%Y-%m-%d.log")
        with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(entry)
        return log
    with suppress(OSError):
        handle, name = tempfile.mkstemp(".log", "ai-maze-crash-")
        with os.fdopen(handle, "w", encoding="utf-8", errors="backslashreplace") as file:
            file.write(entry)
        return Path(name)
    print(entry, file=sys.stderr)
    return None
