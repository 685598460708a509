"""The laptop's registered faces, saved through the game's Store. Importing this loads OpenCV."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from ai_maze.files import explained
from ai_maze.folders import SHIPPED, Folders
from face_auth import Background, Gallery
from final_mazeT import STORE

BACKGROUND_FILE = SHIPPED / "face_background.npz"


def open_gallery(folders: Folders) -> Gallery:
    return Gallery(folders.faces, Background.load(BACKGROUND_FILE), edit)


def edit(path: Path, change: Callable[[bytes | None], bytes]) -> None:
    with explained("save", path):
        STORE.edit(path, change)
