"""`hands setup` and `hands read`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ai_maze.command import Command, Report, show_progress
from ai_maze.folders import Folders


def setup_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--from",
        dest="source",
        type=Path,
        metavar="PATH",
        help="download nothing: use this mediapipe 0.10.21 wheel, or folder with the two models",
    )


def setup(args: Namespace, folders: Folders) -> Report:
    from ai_maze.hands import models

    folder = folders.models
    downloads = not (args.source or models.installed(folder))
    if args.source:
        models.copy(folder, args.source.expanduser())
    elif downloads:
        models.download(folder, lambda share: show_progress("Downloading 35 MB", share, 1))
    names = [model.name for model in models.MODELS]
    return Report(
        {"folder": str(folder), "models": names, "downloaded": downloads},
        f"The hand models are ready in {folder}.\n"
        "They are from Google's MediaPipe, under the Apache License 2.0.",
    )


COMMANDS = (
    Command("hands setup", "get the two hand models (a 35 MB download)", setup, setup_arguments),
)
