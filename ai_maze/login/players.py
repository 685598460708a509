"""Who is registered on this laptop, and how a player is added, renamed and erased.

A player is whoever has a stats file, a face or a PIN. All of this works without OpenCV.
"""

from __future__ import annotations

import io
from contextlib import suppress

import numpy as np

from ai_maze.storage import changes
from ai_maze.storage.errors import UserError
from ai_maze.storage.files import ARCHIVE_ERRORS, contents, explained
from ai_maze.storage.folders import Folders
from ai_maze.storage.names import GUEST, Player, key_of, tidy_name
from ai_maze.storage.store import STORE, Unreadable, parse_stats


def registered_keys(folders: Folders) -> set[str]:
    files = [*folders.faces.glob("*.npz"), *folders.pins.glob("*.json")]
    keys = {*folders.stats_keys(), *(file.stem for file in files)}
    return {key for key in keys if key and key == key_of(key)} - {GUEST.key}


def player_of(folders: Folders, key: str) -> Player:
    return Player(saved_name(folders, key) or key)


def saved_name(folders: Folders, key: str) -> str:
    """The name as typed. One that would lead to other files than this key's is ignored."""
    for name in (name_in_stats(folders, key), name_in_face(folders, key)):
        with suppress(UserError):
            if key_of(tidy_name(name)) == key:
                return tidy_name(name)
    return ""


def name_in_stats(folders: Folders, key: str) -> str:
    try:
        return str(parse_stats(contents(folders.stats_file(key))).get("name") or "")
    except (OSError, Unreadable):
        return ""


def name_in_face(folders: Folders, key: str) -> str:
    try:
        face = io.BytesIO(contents(folders.face_file(key)))
        return str(np.load(face, allow_pickle=False)["name"])
    except (*ARCHIVE_ERRORS, IndexError):
        return ""


def ways_in(folders: Folders, key: str) -> list[str]:
    files = {"face": folders.face_file(key), "PIN": folders.pin_file(key)}
    return [way for way, file in files.items() if file.exists()]


def named(typed: str) -> Player:
    player = Player(tidy_name(typed))
    if player.key == GUEST.key:
        raise UserError('"Guest" is kept for guests. Choose another name.')
    return player


def enrolling(folders: Folders, typed: str) -> Player:
    """Whom a typed name means: a new player, or the one who has that name in any letter case."""
    player = named(typed)
    holder = saved_name(folders, player.key)
    if holder and holder.lower() != player.name.lower():
        raise name_taken(folders, player)
    return Player(holder or player.name)


def newcomer(folders: Folders, typed: str, but: Player | None = None) -> Player:
    """A player under a name that nobody has, `but` for the one who is changing theirs."""
    player = named(typed)
    changes.finish_interrupted(folders)
    if folders.files_of(player.key) and not (but and but.key == player.key):
        raise name_taken(folders, player)
    return player


def name_taken(folders: Folders, player: Player) -> UserError:
    holder = player_of(folders, player.key).name
    if holder.lower() == player.name.lower():
        return UserError(f"{holder} is already registered. Add a letter or a surname.")
    return UserError(f"{player.name} would share a save file with {holder}. Choose another name.")


def save_name(folders: Folders, player: Player) -> None:
    """Put the name as typed into the player's stats file, where the scoreboard finds it."""
    path = folders.stats_file(player.key)
    if name_in_stats(folders, player.key) != player.name:
        with explained("save", path):
            STORE.update(path, parse_stats, lambda document: document.update(name=player.name))


def rename(folders: Folders, player: Player, typed: str) -> Player:
    with changes.alone(folders):
        renamed = newcomer(folders, typed, but=player)
        changes.rename(folders, player.key, renamed.name)
    return renamed


def erase(folders: Folders, player: Player) -> None:
    changes.erase(folders, player.key)


def erase_face(folders: Folders, player: Player) -> None:
    changes.erase(folders, player.key, only=folders.faces)
