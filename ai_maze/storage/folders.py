"""Where everything is saved. A folder is made when something is first saved in it."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
SHIPPED = PROJECT / "ai_maze" / "data"
STATS_PREFIX = "ai_maze_stats_"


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
    def laptop_file(self) -> Path:
        return self.root / "laptop.json"

    def stats_file(self, key: str) -> Path:
        return self.stats / f"{STATS_PREFIX}{key}.json"

    def face_file(self, key: str) -> Path:
        return self.faces / f"{key}.npz"

    def pin_file(self, key: str) -> Path:
        return self.pins / f"{key}.json"

    def files_of(self, key: str) -> list[Path]:
        """Every file and folder that one player has: what renaming moves and erasing takes.

        Set-aside files and the drafts of an interrupted save hold their data too, so they count.
        """
        found = [self.replays / key, self.ghosts / key]
        for file in (self.stats_file(key), self.face_file(key), self.pin_file(key)):
            found += [file, file.with_name(f".{file.name}.tmp")]
            found += sorted(file.parent.glob(f"{file.name}.damaged-*"))
        return [path for path in found if path.exists()]

    def stats_keys(self) -> list[str]:
        """The key of everyone who has a stats file, the guest included."""
        files = self.stats.glob(f"{STATS_PREFIX}*.json")
        return sorted(file.stem.removeprefix(STATS_PREFIX) for file in files)
