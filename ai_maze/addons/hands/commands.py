"""`hands setup` and `hands read`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ai_maze.addon import Command, Report, show_progress
from ai_maze.storage.errors import UserError
from ai_maze.storage.folders import Folders


def setup_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--from",
        dest="source",
        type=Path,
        metavar="PATH",
        help="download nothing: use this mediapipe 0.10.21 wheel, or folder with the two models",
    )


def setup(args: Namespace, folders: Folders) -> Report:
    from ai_maze.addons.hands import models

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


def read_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("photos", nargs="+", metavar="PHOTO")


def read(args: Namespace, folders: Folders) -> Report:
    try:
        from ai_maze.addons.hands.vision import HandFinder
        from ai_maze.capture.photos import read_photo
    except ImportError as error:
        raise UserError("OpenCV is missing or broken. For the cure, run `doctor`.") from error
    from ai_maze.addons.hands.pointing import Compass

    finder = HandFinder(folders.models)
    rows, lines = [], []
    for done, file in enumerate(args.photos, 1):
        row = {"file": file, "direction": None, "angle": None, "hand": False}
        try:
            hand = finder.scour(read_photo(Path(file)))
        except UserError as error:
            row["error"] = str(error)
            lines.append(str(error))
        else:
            row["hand"] = hand is not None
            if hand and hand.is_open:
                way = Compass().nearest(hand.angle)
                row |= {"direction": way.name.lower(), "angle": round(hand.angle, 1)}
            lines.append(f"{file}: {row['direction'] or ('not open' if hand else 'no hand')}")
        rows.append(row)
        show_progress("Reading", done, len(args.photos))
    return Report(rows, "\n".join(lines), failed=any("error" in row for row in rows))


COMMANDS = (
    Command("hands setup", "get the two hand models (a 35 MB download)", setup, setup_arguments),
    Command("hands read", "say which way the open hand in each photo points", read, read_arguments),
)
