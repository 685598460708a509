"""One registration's face samples: which pose is asked for, and which frames are kept."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ai_maze.storage.errors import UserError
from ai_maze.storage.folders import Folders
from ai_maze.storage.names import Player
from final_mazeT import LEFT, RIGHT, UP, Direction

if TYPE_CHECKING:
    from face_auth import Flaw, Gallery, Sample, Sighting

SAMPLE_GAP = 0.32  # seconds
# Fifteen frames of a still head are worth no more than one photo, so the head has to move.
POSES: dict[str, tuple[int, Direction | None]] = {
    "Look at the camera": (3, None),
    "Turn a little to your left": (4, LEFT),
    "Turn a little to your right": (4, RIGHT),
    "Lift your chin a little": (4, UP),
}
SCRIPT = [pose for pose, (samples, _) in POSES.items() for _ in range(samples)]


class Sampling:
    """Collects samples from the frames that are good enough, and far enough apart."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.samples: list[Sample] = []
        self.flaw: Flaw | None = None
        self.lookalike: str | None = None  # the key of another player with this face
        self.finished = False
        self._due = 0.0

    @property
    def pose(self) -> str:
        return SCRIPT[min(len(self.samples), len(SCRIPT) - 1)]

    def watch(self, sighting: Sighting, gallery: Gallery, time: float) -> None:
        """On the booth's worker."""
        from face_auth import describe, flaw_of

        if self.finished or time < self._due:
            return
        self.flaw = flaw_of(sighting)
        if self.flaw:
            return
        self.samples.append(describe(sighting))
        self._due = time + SAMPLE_GAP
        if len(self.samples) == len(SCRIPT):
            match = gallery.lookalike(self.samples, but=self.player.key)
            self.lookalike, self.finished = match.key if match else None, True

    def save(self, folders: Folders) -> None:
        from ai_maze.login.gallery import open_gallery
        from face_auth import FaceFileError

        try:
            open_gallery(folders).enrol(self.player.key, self.player.name, self.samples)
        except FaceFileError as error:
            raise UserError(f"{error} It is left as it is.") from error
