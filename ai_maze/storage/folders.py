"""Where everything is saved. A folder is made when something is first saved in it."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

PROJECT = Path(__file__).resolve().parents[2]
SHIPPED = PROJECT / "ai_maze" / "data"
STATS_PREFIX = "ai_maze_stats_"


class Belonging(NamedTuple):
    """A file or a folder that each player may have."""

    folder: str
    name: str  # with {} for the player's key
    collection: bool = False  # of things that are all kept, where a backup has others of one name


# Renaming, erasing, backing up and restoring all go by this table.
BELONGINGS = (
    Belonging("stats", STATS_PREFIX + "{}.json"),
    Belonging("face_data", "{}.npz"),
    Belonging("pins", "{}.json"),
    Belonging("runs", "{}.json"),
    Belonging("ghosts", "{}"),
    Belonging("replays", "{}", collection=True),
    Belonging("bots", "{}", collection=True),
)


def in_checkout() -> bool:
    """Whether this is a copy of the project, as opposed to an installed package."""
    return (PROJECT / "pyproject.toml").exists()


@dataclass(frozen=True)
class Folders:
    """The data folder. What belongs to one player is named after that player's key."""

    root: Path

    @classmethod
    def default(cls) -> Folders:
        return cls(PROJECT if in_checkout() else Path.home() / ".ai_maze")

    @property
    def stats(self) -> Path:
        return self.root / "stats"

    @property
    def faces(self) -> Path:
        return self.root / "face_data"

    @property
    def pins(self) -> Path:
        return self.root / "pins"

    @property
    def replays(self) -> Path:
        return self.root / "replays"

    @property
    def ghosts(self) -> Path:
        return self.root / "ghosts"

    @property
    def cities(self) -> Path:
        return self.root / "cities"

    @property
    def mazes(self) -> Path:
        return self.root / "mazes"

    @property
    def networks(self) -> Path:
        return self.root / "networks"

    @property
    def models(self) -> Path:
        return self.root / "models"

    @property
    def logs(self) -> Path:
        return self.root / "logs"

    @property
    def pending(self) -> Path:
        """Holds the note of a change to several files, for as long as that is unfinished."""
        return self.root / ".pending"

    @property
    def laptop_file(self) -> Path:
        return self.root / "laptop.json"

    def stats_file(self, key: str) -> Path:
        return self.stats / f"{STATS_PREFIX}{key}.json"

    def face_file(self, key: str) -> Path:
        return self.faces / f"{key}.npz"

    def pin_file(self, key: str) -> Path:
        return self.pins / f"{key}.json"

    def run_file(self, key: str) -> Path:
        return self.root / "runs" / f"{key}.json"

    def bots_of(self, key: str) -> Path:
        return self.root / "bots" / key

    def files_of(self, key: str) -> list[Path]:
        """Every file and folder that one player has: what renaming moves and erasing takes.

        Set-aside files and the drafts of an interrupted save hold their data too, so they count.
        """
        found = []
        for belonging in BELONGINGS:
            folder, name = self.root / belonging.folder, belonging.name.format(key)
            found += [folder / name, *folder.glob(f"{name}.*"), *folder.glob(f".{name}.*")]
        return sorted(path for path in found if path.exists())

    def under_key(self, path: Path, old: str, new: str) -> Path:
        """Where a file belongs once its player's key has changed. Anyone else's stays put."""
        for belonging in BELONGINGS:
            folder, name = self.root / belonging.folder, belonging.name.format(old)
            if folder in path.parents:
                first, *deeper = path.relative_to(folder).parts
                if f"{first.removeprefix('.')}.".startswith(f"{name}."):
                    return folder.joinpath(
                        first.replace(name, belonging.name.format(new), 1), *deeper
                    )
        return path

    def stats_keys(self) -> list[str]:
        """The key of everyone who has a stats file, the guest included."""
        files = self.stats.glob(f"{STATS_PREFIX}*.json")
        return sorted(file.stem.removeprefix(STATS_PREFIX) for file in files)
