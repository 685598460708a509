"""Run one benchmark: any module here that has a `run` function."""

import argparse
import importlib
from pathlib import Path

from ai_maze.launcher.cli import show
from ai_maze.storage.errors import UserError


def main() -> None:
    modules = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    names = [module.stem for module in modules if b"\ndef run(" in module.read_bytes()]
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("name", choices=names)
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    args = parser.parse_args()
    try:
        show(importlib.import_module(f"benchmarks.{args.name}").run(), args.json)
    except UserError as error:
        raise SystemExit(str(error)) from error


if __name__ == "__main__":
    main()
