"""Every player in one file, and back again. docs/formats/backup.md has the rules for merging."""

from __future__ import annotations

import io
import itertools
import json
import re
import time
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ai_maze.storage import files, laptop, renamed
from ai_maze.storage.errors import UserError
from ai_maze.storage.files import MEGABYTE, JsonFormat, explained, parse_bounded_stats
from ai_maze.storage.folders import BELONGINGS, STATS_PREFIX, Folders
from ai_maze.storage.names import GUEST
from final_mazeT import (
    STORE,
    Document,
    TooNew,
    Unreadable,
    encode_document,
    parse_document,
)

FORMAT = JsonFormat("backup", most_megabytes=2000)
MANIFEST = "backup.json"
LARGEST_FILE = files.LARGEST_SAVE_MB * MEGABYTE
UTF8_FLAG = 0x800
NAME_PREFIX = "ai-maze-backup-"
NOT_A_BACKUP = "is damaged, or is not an AI Maze backup"
# Nothing hidden, nothing that climbs out of a folder, and nothing that Windows reads as a drive.
PLAIN_NAME = re.compile(r"[^.\\:\x00-\x1f][^\\:\x00-\x1f]*(?<![. ])")


@dataclass
class Summary:
    """What a backup holds, or what a restore added."""

    text: str = ""
    players: int = 0
    files: int = 0
    results: int = 0
    kept: list[str] = field(default_factory=list)  # differ from the backup's, and stay as they are
    problems: list[str] = field(default_factory=list)


# Where backups are


def folder(folders: Folders) -> Path:
    return folders.root / "backups"


def suggested_file(folders: Folders) -> Path:
    return folder(folders) / _dated_name()


def found(folders: Folders) -> list[Path]:
    """Backups in the places where people put them, newest first."""
    places = [folder(folders), Path.home() / "Desktop", Path.home() / "Downloads"]
    backups = [file for place in places for file in place.glob(f"{NAME_PREFIX}*.zip")]
    return sorted(backups, key=lambda file: file.name, reverse=True)


def _dated_name() -> str:
    return time.strftime(f"{NAME_PREFIX}%Y-%m-%d-%H%M%S.zip")


# Backing up


def create(folders: Folders, file: Path) -> Summary:
    """Write a backup to this file or, under a dated name, into this folder."""
    with explained("save", file):
        file = file / _dated_name() if file.is_dir() else file
        files.check_writable(file)
        if file.exists() and file.stat().st_size:
            _check_replaceable(file)
    STORE.flush()
    summary, buffer, saved = Summary(), io.BytesIO(), []
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, FORMAT.encode({"made": time.strftime("%Y-%m-%dT%H:%M:%S%z")}))
        for path in _saved_files(folders):
            name = path.relative_to(folders.root).as_posix()
            try:
                archive.writestr(name, files.read_bytes(path, LARGEST_FILE // MEGABYTE))
                saved.append(name)
            except UserError as error:
                summary.problems.append(str(error))
        try:
            files.check_archive(archive, FORMAT.most_megabytes)
        except Unreadable as error:
            cure = "Delete some replays, or copy the data folder itself."
            raise UserError(f"A backup that {error} could not be restored. {cure}") from error
    players = _players(folders, saved)
    files.export(file, buffer.getvalue())
    summary.players, summary.files = len(players), len(saved)
    held = f"{_count(len(players), 'player')} ({_count(len(saved), 'file')})"
    summary.text = f"Backed up {held} to {file}"
    return summary


def _places(folders: Folders) -> list[Path]:
    """All that people make. Logs and the hand models are not among it."""
    return [*_one_each(folders), *_collections(folders)]


def _one_each(folders: Folders) -> list[Path]:
    return [*(folders.root / b.folder for b in BELONGINGS if not b.collection), folders.laptop_file]


def _collections(folders: Folders) -> list[Path]:
    own = [folders.root / belonging.folder for belonging in BELONGINGS if belonging.collection]
    return [*own, folders.cities, folders.mazes, folders.networks]


def _saved_files(folders: Folders) -> Iterator[Path]:
    for place in _places(folders):
        for path in (place, *sorted(place.rglob("*"))):
            hidden = path.name.startswith(".") or "__pycache__" in path.parts
            if path.is_file() and not hidden:
                yield path


def _players(folders: Folders, names: list[str]) -> set[str]:
    """The keys of those who have any of these files."""
    paths = [folders.root / name for name in names]
    keys = ((path, path.stem.removeprefix(STATS_PREFIX)) for path in paths)
    own = {key for path, key in keys if path in (folders.stats_file(key), folders.face_file(key))}
    return own - {GUEST.key}


def _check_replaceable(file: Path) -> None:
    """A zip may as well be an essay or a face: only a backup makes way for a backup."""
    try:
        _open(file)[0].close()
    except Unreadable as error:
        raise files.left_alone(error) from error


# Restoring


def check(file: Path) -> None:
    with explained("read", file):
        _open(file)[0].close()


def restore(folders: Folders, file: Path) -> Summary:
    """Add what a backup holds to the data folder. Doing it twice adds nothing more."""
    with explained("read", file):
        archive, entries = _open(file)
    players = _players(folders, list(entries))
    summary = Summary(players=len(players))

    def backed_up(path: Path) -> bytes:
        return _unpack(archive, entries[path.relative_to(folders.root).as_posix()])

    with archive:
        new_keys = renamed.new_keys(folders, players, backed_up)
        for name, entry in entries.items():
            try:
                path = _destination(folders, name)
                for old, new in new_keys.items():
                    path = folders.under_key(path, old, new)
                _restore_file(folders, path, _unpack(archive, entry), summary)
            except Unreadable as error:
                summary.problems.append(f"{name!r} was not restored: it {error}.")
            except UserError as error:
                summary.problems.append(f"{name!r} was not restored. {error}")
            except OSError as error:
                summary.problems.append(f"Could not restore {name!r}: {error.strerror}.")
    summary.text = _describe_restore(summary)
    return summary


def _describe_restore(summary: Summary) -> str:
    added = f"{_count(summary.results, 'new result')}, {_count(summary.files, 'file')} written"
    sentences = [f"Restored a backup of {_count(summary.players, 'player')}: {added}."]
    if summary.kept:
        sentences.append("Where both had a face, a PIN, a ghost or a run, this laptop's was kept.")
    if summary.problems:
        sentences.append(f"{_count(len(summary.problems), 'file')} could not be restored.")
    return " ".join(sentences)


def _open(file: Path) -> tuple[zipfile.ZipFile, dict[str, zipfile.ZipInfo]]:
    """A backup, and its files by their paths in the data folder."""
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise Unreadable(NOT_A_BACKUP) from error
    try:
        return archive, _entries(archive)
    except Unreadable:
        archive.close()
        raise


def _entries(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    files.check_archive(archive, FORMAT.most_megabytes)
    named = {_name_of(entry): entry for entry in archive.filelist}
    manifests = [name for name in named if PurePosixPath(name).name == MANIFEST]
    if not manifests:
        raise Unreadable(NOT_A_BACKUP)
    manifest = min(manifests, key=len)
    FORMAT.parse(_unpack(archive, named.pop(manifest)))
    # One that was unpacked and zipped again is inside a folder, among the system's hidden files.
    top = manifest.removesuffix(MANIFEST)
    return {
        name.removeprefix(top): entry
        for name, entry in named.items()
        if name.startswith(top)
        and not name.endswith("/")
        and not name.startswith("__MACOSX/")
        and not PurePosixPath(name).name.startswith(".")
    }


def _name_of(entry: zipfile.ZipInfo) -> str:
    """macOS and Info-ZIP write UTF-8 without saying so, and PowerShell writes backslashes."""
    name = entry.filename
    if not entry.flag_bits & UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name.replace("\\", "/"))


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.file_size > LARGEST_FILE:
        raise Unreadable(f"unpacks to more than {LARGEST_FILE // MEGABYTE} MB")
    try:
        with archive.open(entry) as packed:
            return packed.read(entry.file_size + 1)
    except files.ARCHIVE_ERRORS as error:
        raise Unreadable("is damaged") from error


def _destination(folders: Folders, name: str) -> Path:
    parts = name.split("/")
    path = folders.root.joinpath(*parts)
    inside = path.parents if parts[0] != folders.laptop_file.name else [path]
    if not (all(map(PLAIN_NAME.fullmatch, parts)) and set(inside) & set(_places(folders))):
        raise Unreadable("is not a file that the game saves")
    if not path.resolve().is_relative_to(folders.root.resolve()):
        raise Unreadable("would land outside the data folder")
    return path


def _restore_file(folders: Folders, path: Path, theirs: bytes, summary: Summary) -> None:
    is_stats = path.parent == folders.stats and path.suffix == ".json"
    with STORE.locked(path.parent):
        ours = files.read_bytes(path, files.LARGEST_SAVE_MB) if path.exists() else None
        if ours == theirs:
            return
        if ours is not None and _is_damaged(path, ours) and not _is_damaged(path, theirs):
            STORE.set_aside(path, "is damaged")
            ours = None
        if is_stats:
            _restore_stats(path, ours, theirs, summary)
        elif ours is None:
            _write(path, theirs, summary)
        elif path == folders.laptop_file:
            _restore_laptop(path, ours, theirs, summary)
        elif set(path.parents) & set(_one_each(folders)):
            summary.kept.append(path.relative_to(folders.root).as_posix())
        else:
            _keep_both(path, theirs, summary)


def _write(path: Path, data: bytes, summary: Summary) -> None:
    STORE.replace(path, data)
    summary.files += 1


def _is_damaged(path: Path, data: bytes) -> bool:
    """As far as that can be told without the add-on whose file it is."""
    if path.suffix == ".npz" or data.startswith(b"PK"):
        return not zipfile.is_zipfile(io.BytesIO(data))
    if path.suffix != ".json":
        return not data
    try:
        parse_bounded_stats(data)
    except Unreadable as error:
        return not isinstance(error, TooNew)
    return False


def _keep_both(path: Path, theirs: bytes, summary: Summary) -> None:
    spares = (path.with_stem(f"{path.stem}_{number}") for number in itertools.count(2))
    spare = next(each for each in spares if not each.exists() or files.contents(each) == theirs)
    if not spare.exists():
        _write(spare, theirs, summary)


def _restore_laptop(path: Path, ours: bytes, theirs: bytes, summary: Summary) -> None:
    files.check_json_size(theirs)
    here = parse_document(ours, laptop.FORMAT.version)
    merged = _filled_in(here, parse_document(theirs, laptop.FORMAT.version))
    if merged != here:
        _write(path, encode_document(merged), summary)


def _restore_stats(path: Path, ours: bytes | None, theirs: bytes, summary: Summary) -> None:
    files.check_json_size(theirs)
    if ours is None:
        _write(path, theirs, summary)
        with suppress(Unreadable):
            summary.results += len(parse_bounded_stats(theirs)["history"])
        return
    here, there = parse_bounded_stats(ours), parse_bounded_stats(theirs)
    merged = _filled_in(here, there) | {"history": merge_history(here["history"], there["history"])}
    if merged != here:
        _write(path, encode_document(merged), summary)
        summary.results += len(merged["history"]) - len(here["history"])


def _filled_in(ours: Document, theirs: Document, depth: int = 1) -> Document:
    """Ours, with the keys that only theirs has, down to a single setting or director."""
    merged = dict(ours)
    for key, value in theirs.items():
        if depth and isinstance(value, dict) and isinstance(merged.get(key), dict):
            merged[key] = _filled_in(merged[key], value, depth - 1)
        merged.setdefault(key, value)
    return merged


def merge_history(ours: list[object], theirs: list[object]) -> list[object]:
    """Every result of both, oldest first. Twins in one history are two games, and both stay."""
    identity = json.JSONEncoder(sort_keys=True).encode
    unmatched, added = Counter(map(identity, ours)), []
    for entry in theirs:
        unmatched[key := identity(entry)] -= 1
        if unmatched[key] < 0:
            added.append(entry)
    return sorted(ours + added, key=_played) if added else ours


def _played(entry: object) -> str:
    return str(entry.get("played") or "") if isinstance(entry, dict) else ""


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
