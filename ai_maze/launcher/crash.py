"""The last resort for an unexpected error: write a log, and tell the player where it is.

By the time an error gets here, the game has closed its scenes and saved on its way out.
"""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pygame

from ai_maze.storage.errors import UserError
from ai_maze.storage.folders import Folders
from final_mazeT import UNSEEN_DRIVERS, Button, Dialog, Shell

SHOWN_FOR_SECONDS = 60  # and then only the console has it, so that no script waits for ever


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
        with suppress(Exception):  # the window may be the very thing that broke
            _show_in_window(where)
        raise UserError(f"AI Maze stopped on an unexpected error. {where}") from error


def _show_in_window(where: str) -> None:
    if pygame.display.get_surface() is None or pygame.display.get_driver() in UNSEEN_DRIVERS:
        return
    shell, deadline = Shell(), time.monotonic() + SHOWN_FOR_SECONDS
    message = f"AI Maze has to close. The games that you finished are kept. {where}"
    shell.push(Dialog(shell, "Something went wrong", message, [Button("Close", shell.stop)]))
    shell.tickers.append(lambda _: shell.stop() if time.monotonic() > deadline else None)
    pygame.event.clear()
    shell.run()
    pygame.display.quit()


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
