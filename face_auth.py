"""Detect, describe and match faces, and keep them in a folder.

    sighting = Detector().look(frame)       where the faces are
    flaw_of(sighting)                       why it would make a poor sample, if it would
    gallery.enrol(key, name, [describe(sighting), ...])
    gallery.identify(sighting)              the best player and their score
    Attempt().add(match)                    a login, decided over several frames

This picks a save file. It is no security lock: a printed photo can pass.
docs/face-matching.md explains the method, and docs/formats/faces.md the files.
"""

from __future__ import annotations

import io
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

__all__: list[str] = []

Array = NDArray[Any]

# ---- Detecting ---------------------------------------------------------------------------------

DARK_MEAN = 45
GAMMA = 0.45
DETECT_WIDTH = 320
SMALLEST_FACE = 40
PASSES = ((1.1, 5), (1.05, 3))


class Box(NamedTuple):
    """A face's place in the frame, in the frame's pixels."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Sighting:
    """One frame and the faces in it, the largest first."""

    grey: Array
    brightness: float
    boxes: list[Box]


def brighten(grey: Array) -> Array:
    curve = np.round(255 * (np.arange(256) / 255) ** GAMMA).astype(np.uint8)
    return cv2.LUT(grey, curve)


class Detector:
    """Finds faces. Use each from one thread at a time."""

    def __init__(self) -> None:
        path = Path(cv2.__file__).parent / "data" / "haarcascade_frontalface_default.xml"
        storage = cv2.FileStorage(
            path.read_text("utf-8"), cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY
        )
        self._cascade = cv2.CascadeClassifier()
        self._cascade.read(storage.getFirstTopLevelNode())

    def look(self, frame: Array) -> Sighting:
        """Look at a BGR or grey frame."""
        grey = frame if frame.ndim == 2 else cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
        brightness = cv2.mean(grey)[0]
        if brightness < DARK_MEAN:
            grey = brighten(grey)
        scale = min(1.0, DETECT_WIDTH / grey.shape[1])
        small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        for step, neighbours in PASSES:
            found = self._cascade.detectMultiScale(small, step, neighbours, minSize=(40, 40))
            if len(found):
                break
        boxes = [Box(*(round(side / scale) for side in box)) for box in found]
        return Sighting(grey, brightness, sorted(boxes, key=lambda box: -box.width))


# ---- Describing --------------------------------------------------------------------------------

CROP = 160


@dataclass(frozen=True)
class Sample:
    """The features of one face in one frame."""

    lbp: Array
    histogram: Array
    points: Array
    descriptors: Array


def crop_face(grey: Array, box: Box, turn: float = 0) -> Array:
    centre = (box.x + box.width / 2, box.y + box.height * 0.54)
    warp = cv2.getRotationMatrix2D(centre, turn, CROP / (0.85 * box.width))
    warp[:, 2] += np.subtract(CROP / 2, centre)
    crop = cv2.warpAffine(grey, warp, (CROP, CROP), borderMode=cv2.BORDER_REPLICATE)
    return cv2.createCLAHE(2.0, (8, 8)).apply(crop)


def band_pass(crop: Array, fine: float, coarse: float) -> Array:
    light = np.log(crop.astype(np.float32) + 4)
    return cv2.GaussianBlur(light, (0, 0), fine) - cv2.GaussianBlur(light, (0, 0), coarse)


@cache
def uniform_bins() -> Array:
    uniform = np.array([(c ^ (c >> 1 | (c & 1) << 7)).bit_count() <= 2 for c in range(256)])
    return np.where(uniform, np.cumsum(uniform) - 1, 58)


def lbp_features(crop: Array) -> Array:
    image = np.pad(band_pass(crop, 2, 4), 3, mode="edge")
    codes = np.zeros((CROP, CROP), np.uint8)
    ring = ((0, 0), (0, 3), (0, 6), (3, 6), (6, 6), (6, 3), (6, 0), (3, 0))
    for bit, (y, x) in enumerate(ring):
        codes |= (image[y : y + CROP, x : x + CROP] >= image[3:-3, 3:-3]).view(np.uint8) << bit
    cell = np.arange(CROP) // 10
    index = (cell[:, None] * 16 + cell) * 59 + uniform_bins()[codes]
    fine = np.bincount(index.ravel(), minlength=256 * 59).reshape(16, 16, 59)
    pool = np.maximum(0, 1 - abs((np.arange(16) - 0.5) / 2 - np.arange(8)[:, None]))
    cells = pool @ (pool @ fine.reshape(16, -1)).reshape(8, 16, 59)
    return np.asarray(np.sqrt(cells / cells.sum(2, keepdims=True)), np.float32).ravel()


def histogram_features(crop: Array) -> Array:
    image = band_pass(crop, 2, 8)
    bins = np.clip(128 + 50 * image / (image.std() + 1e-6), 0, 255).astype(int) // 16
    cell = np.arange(CROP) * 3 // CROP
    counts = np.bincount(((cell[:, None] * 3 + cell) * 16 + bins).ravel(), minlength=144)
    return unit(np.sqrt(counts).astype(np.float32))


def orb_features(crop: Array) -> tuple[Array, Array]:
    orb = cv2.ORB.create(150, nlevels=1, edgeThreshold=16, fastThreshold=5)
    soft = cv2.GaussianBlur(crop, (0, 0), 1.5)
    found = orb.detect(soft)
    for point in found:
        point.angle = 0
    found, descriptors = orb.compute(soft, found)
    if not found:
        return np.zeros((0, 2), np.uint8), np.zeros((0, 32), np.uint8)
    return np.array([point.pt for point in found], np.uint8), descriptors


def describe(sighting: Sighting) -> Sample:
    """The features of the largest face. There must be one."""
    crop = crop_face(sighting.grey, sighting.boxes[0])
    return Sample(lbp_features(crop), histogram_features(crop), *orb_features(crop))


def unit(rows: Array) -> Array:
    return np.asarray(rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-9))


class Flaw(Enum):
    """Why a frame would make a poor sample."""

    NO_FACE = auto()
    SECOND_FACE = auto()
    TOO_DARK = auto()
    TOO_SMALL = auto()
    BLURRED = auto()


def flaw_of(sighting: Sighting) -> Flaw | None:
    """What speaks against registering from this frame, if anything."""
    if sighting.brightness < DARK_MEAN:
        return Flaw.TOO_DARK
    if not sighting.boxes:
        return Flaw.NO_FACE
    face, *others = sighting.boxes
    if others and others[0].width > 0.6 * face.width:
        return Flaw.SECOND_FACE
    if face.width < 64:
        return Flaw.TOO_SMALL
    return None


# ---- Matching ----------------------------------------------------------------------------------

THRESHOLD = 0.32


@dataclass(frozen=True)
class Background:
    """What faces have in common, and how one person's face varies from photo to photo."""

    mean: Array
    directions: Array
    kept: Array

    @classmethod
    def load(cls, path: Path) -> Background:
        with np.load(path) as file:
            return cls(*(file[name].astype(np.float32) for name in ("mean", "directions", "kept")))

    def apply(self, lbp: Array) -> Array:
        centred = lbp - self.mean
        return unit(centred - (centred @ self.directions.T * (1 - self.kept)) @ self.directions)


@dataclass(frozen=True)
class Match:
    """The player whom a face is most like."""

    key: str
    name: str
    score: float

    @property
    def accepted(self) -> bool:
        return self.score > THRESHOLD


def orb_similarity(probe: Sample, stored: Sample) -> float:
    if not len(probe.points) or len(stored.points) < 2:
        return 0.0
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(probe.descriptors, stored.descriptors, 2)
    good = [a for a, b in pairs if a.distance < 0.75 * b.distance]
    start = probe.points[[m.queryIdx for m in good]].astype(float)
    moves = np.linalg.norm(start - stored.points[[m.trainIdx for m in good]], axis=1)
    return float((moves <= 16).sum() / len(probe.points))


class Face:
    def __init__(self, name: str, samples: Sequence[Sample], background: Background) -> None:
        self.name, self.samples = name, samples
        lbp = background.apply(np.array([sample.lbp for sample in samples]))
        _, spread, axes = np.linalg.svd(lbp - lbp.mean(0), full_matrices=False)
        self.axes = axes[spread > 1e-3]
        self.lbp = self.steady(lbp)
        self.histograms = np.array([sample.histogram for sample in samples])

    def steady(self, lbp: Array) -> Array:
        return unit(lbp - 0.7 * lbp @ self.axes.T @ self.axes)


def better_half(scores: Array) -> float:
    return float(np.sort(scores)[len(scores) // 2 :].mean())


# ---- Keeping -----------------------------------------------------------------------------------

VERSION = 1
Edit = Callable[[Path, Callable[[bytes | None], bytes]], object]


class FaceFileError(Exception):
    """A face file cannot be used. `later` tells a later version's file from a damaged one."""

    def __init__(self, path: Path, later: bool = False) -> None:
        cause = "was saved by a later version of AI Maze" if later else "is damaged"
        super().__init__(f"The face file {path.name} {cause}.")
        self.key, self.later = path.stem, later


def encode(name: str, samples: Sequence[Sample]) -> bytes:
    file = io.BytesIO()
    np.savez_compressed(
        file,
        version=VERSION,
        name=name,
        lbp=np.array([sample.lbp for sample in samples], np.float16),
        histogram=np.array([sample.histogram for sample in samples], np.float16),
        orb_counts=[len(sample.points) for sample in samples],
        orb_points=np.concatenate([sample.points for sample in samples]),
        orb_descriptors=np.concatenate([sample.descriptors for sample in samples]),
    )
    return file.getvalue()


def decode(path: Path, saved: bytes) -> tuple[str, list[Sample]]:
    try:
        with np.load(io.BytesIO(saved)) as file:
            if int(file["version"]) > VERSION:
                raise FaceFileError(path, later=True)
            cuts = np.cumsum(file["orb_counts"])[:-1]
            columns = (
                file["lbp"].astype(np.float32),
                file["histogram"].astype(np.float32),
                np.split(file["orb_points"], cuts),
                np.split(file["orb_descriptors"], cuts),
            )
            return str(file["name"]), [Sample(*row) for row in zip(*columns, strict=True)]
    except (ValueError, KeyError, OSError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise FaceFileError(path) from error


class Gallery:
    """The registered faces: one file in `folder` for each key.

    `edit(path, change)` must replace the file with `change(its bytes or None)` before it returns.
    """

    def __init__(self, folder: Path, background: Background, edit: Edit) -> None:
        self._folder, self._background, self._edit = folder, background, edit
        self._faces: dict[str, Face] = {}
        self.problems: list[FaceFileError] = []
        self.reload()

    def reload(self) -> None:
        faces, problems = {}, []
        for path in sorted(self._folder.glob("*.npz")):
            try:
                faces[path.stem] = Face(*decode(path, path.read_bytes()), self._background)
            except FaceFileError as problem:
                problems.append(problem)
        self._faces, self.problems = faces, problems

    @property
    def names(self) -> dict[str, str]:
        """Each key's name as typed."""
        return {key: face.name for key, face in self._faces.items()}

    def sample_count(self, key: str) -> int:
        return len(self._faces[key].samples) if key in self._faces else 0

    def enrol(self, key: str, name: str, samples: Sequence[Sample]) -> None:
        """Add samples. A damaged file is replaced; a later version's raises FaceFileError."""
        path = self._folder / f"{key}.npz"

        def add(saved: bytes | None) -> bytes:
            try:
                earlier = decode(path, saved)[1] if saved else []
            except FaceFileError as problem:
                if problem.later:
                    raise
                earlier = []
            return encode(name, [*earlier, *samples])

        self._edit(path, add)
        self.reload()

    def rename(self, key: str, name: str) -> None:
        """Change the name inside a key's file, if it has one. The caller moves files."""
        path = self._folder / f"{key}.npz"
        if path.exists():
            self._edit(path, lambda saved: encode(name, decode(path, saved or b"")[1]))
        self.reload()

    def remove(self, key: str) -> None:
        (self._folder / f"{key}.npz").unlink(missing_ok=True)
        self.reload()

    def identify(self, sighting: Sighting) -> Match | None:
        """The best player for the largest face; None with no face or nobody registered."""
        if not sighting.boxes or not self._faces:
            return None
        probe = describe(sighting)
        turned = [lbp_features(crop_face(sighting.grey, sighting.boxes[0], t)) for t in (-10, 10)]
        return self._best(probe, np.array([probe.lbp, *turned]), self._faces)

    def lookalike(self, samples: Sequence[Sample], but: str = "") -> Match | None:
        """The player, other than the key `but`, as whom these samples would log in."""
        others = {key: face for key, face in self._faces.items() if key != but}
        matches = [self._best(sample, sample.lbp[None], others) for sample in samples if others]
        accepted = [match for match in matches if match.accepted]
        return max(accepted, key=lambda m: m.score) if 3 * len(accepted) > len(samples) else None

    def _best(self, probe: Sample, views: Array, faces: dict[str, Face]) -> Match:
        lbp = self._background.apply(views)
        quick = {
            key: 0.45 * 2.2 * (face.steady(lbp) @ face.lbp.T).max(0)
            + 0.45 * (face.histograms @ probe.histogram - 0.95)
            for key, face in faces.items()
        }
        matches = []
        for key in sorted(quick, key=lambda key: -better_half(quick[key]))[:3]:
            orb = np.array([orb_similarity(probe, sample) for sample in faces[key].samples])
            matches.append(Match(key, faces[key].name, better_half(quick[key] + 0.10 * orb)))
        return max(matches, key=lambda match: match.score)


# ---- Logging in --------------------------------------------------------------------------------

AGREEING_FRAMES = 3
MOST_FRAMES = 15


class Attempt:
    """One try at logging in. Once `over`, `winner` is the player, or None for a refusal."""

    def __init__(self) -> None:
        self.winner: Match | None = None
        self.frames = 0
        self._votes: Counter[str] = Counter()

    @property
    def over(self) -> bool:
        return self.winner is not None or self.frames >= MOST_FRAMES

    @property
    def progress(self) -> float:
        """From 0 to 1, how near the leading player is to being let in."""
        return max(self._votes.values(), default=0) / AGREEING_FRAMES

    def add(self, match: Match | None) -> None:
        """Count a frame. One with no face (None) uses up nothing."""
        if match is None or self.over:
            return
        self.frames += 1
        if match.accepted:
            self._votes[match.key] += 1
            if self._votes[match.key] >= AGREEING_FRAMES:
                self.winner = match
