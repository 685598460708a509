"""Worker processes, one for each core."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from final_mazeT import KINDS

SAFE_PATH = "PYTHONSAFEPATH"


def core_count() -> int:
    return os.cpu_count() or 1


@contextmanager
def worker_pool(workers: int) -> Iterator[Executor]:
    """Processes that start alike on every system, and that Ctrl-C stops without a traceback."""
    from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
    from multiprocessing import get_context

    pool: Executor = ThreadPoolExecutor(1)
    if workers > 1:
        with _apart_from_current_folder():
            pool = ProcessPoolExecutor(workers, get_context("spawn"), _serve_parent, (KINDS,))
    try:
        # The workers that these start take after this process, from their first moment.
        with _deaf_to_ctrl_c(), _apart_from_current_folder():
            for _ in range(workers):
                pool.submit(int)
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _apart_from_current_folder() -> Iterator[None]:
    """Or a new Python would import a pupil's signal.py there in place of its own."""
    added = SAFE_PATH not in os.environ
    os.environ.setdefault(SAFE_PATH, "1")
    try:
        yield
    finally:
        if added:
            os.environ.pop(SAFE_PATH, None)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve_parent(kinds: dict[type, dict[str, Any]]) -> None:
    """In a worker: play by the parent's tables, leave Ctrl-C to it, and end when it does."""
    import multiprocessing
    import threading

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    for row_type, table in kinds.items():
        # The parent's rows are copies, and rules ask whether a kind `is` one of their own.
        own = {name: row for name, row in KINDS[row_type].items() if table.get(name) == row}
        KINDS[row_type].clear()
        KINDS[row_type].update(table | own)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
