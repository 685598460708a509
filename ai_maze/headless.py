"""Playing without a window: one game, or many on every core."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from final_mazeT import Controller, Event, World, ticks

TIME_LIMIT = ticks(600)


def play_out(
    world: World,
    controller: Controller,
    limit: int = TIME_LIMIT,
    watch: Callable[[World, list[Event]], object] | None = None,
) -> World:
    """Play until the game is over or `limit` ticks have passed. `watch` sees every step."""
    while not world.over and world.tick < limit:
        events = world.step(controller.act(world))
        if watch:
            watch(world, events)
    return world


def core_count() -> int:
    return os.cpu_count() or 1


@contextmanager
def worker_pool(workers: int) -> Iterator[Executor]:
    """Processes that start alike on every system, and that Ctrl-C stops without a traceback."""
    from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
    from multiprocessing import get_context

    pool: Executor = ThreadPoolExecutor(1)
    if workers > 1:
        pool = ProcessPoolExecutor(workers, get_context("spawn"), _serve_parent)
    try:
        with _deaf_to_ctrl_c():  # and so are the workers that these start, from their first moment
            for _ in range(workers):
                pool.submit(int)
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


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


def _serve_parent() -> None:
    """In a worker: leave Ctrl-C to the parent, and end with it even if it is killed."""
    import multiprocessing
    import threading

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
