"""The add-ons' saved files: versioned, written through the game's Store, with clear errors.

The savers block until the file is safely on disk. A screen runs one off the drawing thread with
`STORE.later`, which also tells the player if it fails.
"""

from __future__ import annotations

import io
import zipfile
import zlib
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai_maze.storage.errors import UserError
from final_mazeT import STORE, Document, TooNew, Unreadable, encode_document, parse_document

Arrays = dict[str, NDArray[Any]]
MEGABYTE = 1_000_000


@contextmanager
def explained(verb: str, path: Path) -> Iterator[None]:
    """Turn what can go wrong with a file into a message that names it."""
    try:
        yield
    except Unreadable as error:
        raise UserError(f"{path.name} {error}.") from error
    except OSError as error:
        raise UserError(f"Could not {verb} {path}: {error.strerror or error}.") from error


def read_bytes(path: Path, most_megabytes: int) -> bytes:
    with explained("read", path):
        if path.stat().st_size > most_megabytes * MEGABYTE:
            raise Unreadable(f"is larger than the limit of {most_megabytes} MB")
        return path.read_bytes()


def kind_of(content: bytes) -> bytes:
    """How a picture, an archive, JSON or XML begins; nothing for any other text."""
    start = content[:64].removeprefix(BOM_UTF8).lstrip()
    return next(mark for mark in (b"\x89PNG", b"PK", b"{", b"<", b"") if start.startswith(mark))


def kind_of_file(path: Path) -> bytes | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        start = file.read(64)
    return kind_of(start) if start else None


def export(path: Path, data: bytes) -> None:
    """Write a file that the user named, such as a picture. It leaves no lock file beside it.

    It replaces only a file of its own kind, so a slip of the hand costs no save, backup or map.
    """
    with explained("save", path):
        if kind_of_file(path) not in (None, kind_of(data)):
            raise Unreadable("is a file of another kind, and is left alone. Choose another name")
        path.parent.mkdir(parents=True, exist_ok=True)
        STORE.replace(path, data)


def save(path: Path, data: bytes, check: Callable[[bytes], object]) -> None:
    """Write a file. If `check` finds the one in its place `Unreadable`, that is not overwritten."""

    def keep_unreadable(present: bytes | None) -> bytes:
        try:
            if present is not None:
                check(present)
        except TooNew:
            raise
        except Unreadable as error:
            STORE.set_aside(path, str(error))
        return data

    with explained("save", path):
        STORE.edit(path, keep_unreadable)


@dataclass(frozen=True)
class JsonFormat:
    """A JSON object that says which kind of file it is, and which version."""

    kind: str  # as it is named in a message: "city"
    version: int = 1
    most_megabytes: int = 50

    @property
    def header(self) -> Document:
        return {"format": f"ai-maze {self.kind}", "version": self.version}

    def parse(self, data: bytes) -> Document:
        document = parse_document(data, self.version)
        # An empty object is what the Store starts a new file from.
        if document.keys() != {"version"} and document.get("format") != self.header["format"]:
            raise Unreadable(f"is not an AI Maze {self.kind} file")
        return self.header | document

    def read(self, path: Path) -> Document:
        with explained("read", path):
            return self.parse(read_bytes(path, self.most_megabytes))

    def encode(self, fields: Mapping[str, object]) -> bytes:
        return encode_document(self.header | dict(fields))

    def save(self, path: Path, fields: Mapping[str, object]) -> None:
        """Replace the whole file."""
        save(path, self.encode(fields), self.parse)

    def update(self, path: Path, change: Callable[[Document], object]) -> None:
        """Change the file as it is now on disk; keys that `change` leaves alone survive."""
        with explained("save", path):
            STORE.update(path, self.parse, change)


@dataclass(frozen=True)
class ArrayFormat(JsonFormat):
    """A compressed .npz: numeric arrays, and a JSON header among them. It is never a pickle."""

    def unpack(self, data: bytes) -> tuple[Document, Arrays]:
        try:
            unpacked = sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).filelist)
            if unpacked > self.most_megabytes * MEGABYTE:
                raise MemoryError
            with np.load(io.BytesIO(data), allow_pickle=False) as archive:
                arrays = dict(archive)
            header = arrays.pop("header").tobytes()
        except MemoryError as error:
            raise Unreadable(f"unpacks to more than {self.most_megabytes} MB") from error
        except ARCHIVE_ERRORS as error:
            raise Unreadable(f"is damaged, or is not an AI Maze {self.kind} file") from error
        return self.parse(header), arrays

    def pack(self, fields: Mapping[str, object], arrays: Mapping[str, NDArray[Any]]) -> bytes:
        entries: dict[str, Any] = {"header": np.frombuffer(self.encode(fields), np.uint8), **arrays}
        buffer = io.BytesIO()
        np.savez_compressed(buffer, **entries)
        return buffer.getvalue()


ARCHIVE_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(AttributeError, KeyError, ValueError),
)
