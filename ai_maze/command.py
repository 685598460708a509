"""What a subcommand is made of."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from dataclasses import dataclass

from ai_maze.folders import Folders


@dataclass(frozen=True)
class Report:
    """A command's result: `data` is printed for --json, and `text` otherwise."""

    data: object
    text: str
    failed: bool = False


@dataclass(frozen=True)
class Command:
    """A subcommand, such as "maze solve". `run` finds the add-ons' tables in `args.catalog`."""

    name: str
    help: str
    run: Callable[[Namespace, Folders], Report]
    arguments: Callable[[ArgumentParser], None] | None = None


def positive(typed: str) -> int:
    """An argument type for counts."""
    if not typed.strip().isdecimal() or int(typed) < 1:
        raise ArgumentTypeError(f"expected a whole number from 1 up, not {typed!r}")
    return int(typed)


def show_progress(label: str, done: float, total: float) -> None:
    """Rewrite one progress line on a terminal. Pipes and logs are spared it."""
    if sys.stderr.isatty():
        print(f"\r{label} {done / total:4.0%}", end="\n" * (done >= total), file=sys.stderr)
