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
import math
from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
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
DETECT_PIXELS = 320 * 240
SURE_VOTES = 15  # Clutter seldom gets this many windows; an upright face gets 30 to 100.


class Search(NamedTuple):
    """One run of the cascade, over the frame turned by `tilt` degrees and scaled by `zoom`."""

    tilt: int = 0
    zoom: float = 1
    smallest: int = 40
    step: float = 1.1
    neighbours: int = 5


STRICT, LOOSE = Search(), Search(step=1.05, neighbours=3)
# The cascade loses a head that leans by more than 15°, fills the frame, or is far away.
IN_DOUBT = (Search(-22, 0.85, 34), Search(22, 0.85, 34), Search(0, 0.85, 26))


class Box(NamedTuple):
    """A face's place in the frame, in the frame's pixels."""

    x: int
    y: int
    width: int
    height: int


class Find(NamedTuple):
    """What the cascade found: a square's centre, side and clockwise tilt, and its support."""

    x: float
    y: float
    side: float
    tilt: float
    votes: int

    def covers(self, other: Find) -> bool:
        return math.hypot(self.x - other.x, self.y - other.y) < max(self.side, other.side) / 2


@dataclass(frozen=True)
class Sighting:
    """One frame, brightened if it was dark, and the faces in it, the largest first."""

    grey: Array
    brightness: float
    finds: list[Find]

    @property
    def doubtful(self) -> bool:
        return not self.finds or self.finds[0].votes < SURE_VOTES

    @property
    def boxes(self) -> list[Box]:
        squares = [(f.x - f.side / 2, f.y - f.side / 2, f.side, f.side) for f in self.finds]
        return [Box(*map(round, square)) for square in squares]


def brighten(grey: Array) -> Array:
    return cv2.LUT(grey, np.round(255 * (np.arange(256) / 255) ** GAMMA).astype(np.uint8))


def shrink(grey: Array, scale: float) -> Array:
    size = [max(1, round(side * scale)) for side in grey.shape[::-1]]
    return cv2.resize(grey, size, interpolation=cv2.INTER_AREA)


def distinct(finds: list[Find]) -> list[Find]:
    """One find for each face, the largest first, without the clutter around a clear face."""
    kept: list[Find] = []
    for find in sorted(finds, key=lambda find: -find.votes):
        convincing = not kept or find.votes >= min(2 * SURE_VOTES, kept[0].votes / 2)
        if convincing and not any(other.covers(find) for other in kept):
            kept.append(find)
    return sorted(kept, key=lambda find: -find.side)


class Detector:
    """Finds faces. Use each from one thread at a time."""

    def __init__(self) -> None:
        # Python reads the file, because OpenCV cannot open a non-ASCII path on Windows.
        path = Path(cv2.__file__).parent / "data" / "haarcascade_frontalface_default.xml"
        storage = cv2.FileStorage(path.read_text("utf-8"), cv2.FILE_STORAGE_MEMORY)
        self.cascade = cv2.CascadeClassifier()
        self.cascade.read(storage.getFirstTopLevelNode())

    def look(self, frame: Array) -> Sighting:
        """Look at a BGR or grey frame: plainly, then harder if in doubt, then loosely."""
        grey = frame if frame.ndim == 2 else cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
        brightness = cv2.mean(grey)[0]
        if brightness < DARK_MEAN:
            grey = brighten(grey)
        scale = min(1.0, math.sqrt(DETECT_PIXELS / grey.size))
        small = shrink(grey, scale)
        finds = self._search(small, scale, STRICT)
        if all(find.votes < SURE_VOTES for find in finds):
            finds += [find for how in IN_DOUBT for find in self._search(small, scale, how)]
        return Sighting(grey, brightness, distinct(finds or self._search(small, scale, LOOSE)))

    def _search(self, small: Array, scale: float, how: Search) -> list[Find]:
        height, width = small.shape
        if min(height, width) < how.smallest:
            return []
        turn = cv2.getRotationMatrix2D((width / 2, height / 2), how.tilt, how.zoom)
        turned = cv2.warpAffine(small, turn, (width, height), borderMode=cv2.BORDER_REPLICATE)
        boxes, votes = self.cascade.detectMultiScale2(
            turned, how.step, how.neighbours, minSize=(how.smallest, how.smallest)
        )
        back = cv2.invertAffineTransform(turn) / scale
        finds = []
        for (left, top, side, _), count in zip(boxes, votes, strict=True):
            x, y = back @ np.array([left + side / 2, top + side / 2, 1])
            finds.append(
                Find(float(x), float(y), float(side / scale / how.zoom), how.tilt, int(count))
            )
        return finds


# ---- Cropping ----------------------------------------------------------------------------------

CROP = 160
CROP_SPAN, CROP_DROP = 0.92, 0.03  # The crop's side, and its centre's drop, in Haar boxes.
OUTLINE = 48


@cache
def head_points(size: int) -> Array:
    """The x, y, 1 and depth of each pixel of a crop, on a rounded head with a nose."""
    steps = (np.arange(size) - (size - 1) / 2) * CROP_SPAN / size
    x, y = np.meshgrid(steps, steps + CROP_DROP)
    head = np.exp(-((x / 0.36) ** 2) - ((y - 0.05) / 0.75) ** 2)
    nose = np.exp(-((x / 0.09) ** 2) - ((y - 0.08) / 0.13) ** 2)
    return np.array([x, y, np.ones_like(x), head + 0.3 * nose - 0.7], np.float32).reshape(4, -1)


@dataclass(frozen=True)
class Sample:
    """A face with its surroundings. It lives in memory: only its features are ever saved.

    The first two rows of the 4×4 `pose` take `head_points` to pixels. Their depth column is what
    lets a crop undo a turn or a nod.
    """

    grey: Array
    pose: Array

    def moved(self, step: Array) -> Sample:
        """The same face, with eight numbers added to its pose in the head's own units."""
        return Sample(self.grey, self.pose @ (np.eye(4) + np.append(step, [0] * 8).reshape(4, 4)))

    def crop(self, size: int = CROP) -> Array:
        x, y = (self.pose[:2].astype(np.float32) @ head_points(size)).reshape(2, size, size)
        return cv2.remap(self.grey, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def outline(self) -> Array:
        """Signed gradient histograms of the crop and a constant: what a pose is read from."""
        block, cell = (12, 12), (6, 6)
        hog = cv2.HOGDescriptor(
            (OUTLINE, OUTLINE), block, cell, cell, 12, _gammaCorrection=True, _signedGradient=True
        )
        return np.append(hog.compute(shrink(self.crop(2 * OUTLINE), 0.5)), np.float32(1))

    def aligned(self, steps: Array) -> Sample:
        """The face seen upright and from the front. Each of `steps` predicts a correction."""
        sample = self
        for step in steps:
            sample = sample.moved(sample.outline() @ step)
        return sample


def describe(sighting: Sighting) -> Sample:
    """The largest face. There must be one."""
    x, y, side, tilt, _ = sighting.finds[0]
    left, top = max(0, round(x - side)), max(0, round(y - side))
    scale = min(1.0, CROP / side)
    around = shrink(sighting.grey[top : round(y + side) + 1, left : round(x + side) + 1], scale)
    cos, sin = side * math.cos(math.radians(tilt)), side * math.sin(math.radians(tilt))
    pose = np.eye(4)
    pose[:2, :3] = scale * np.array([[cos, -sin, x - left], [sin, cos, y - top]])
    return Sample(around, pose)


# ---- Judging a frame for registration ----------------------------------------------------------

NEAR_PIXELS, NEAR_SHARE = 100, 0.25  # A face is near enough at either: pixels, or frame heights.
BYSTANDER = 0.5  # A face this much narrower than the player's is too far behind to matter.
SAMPLE_VOTES = 10  # With fewer it may be a clock on the wall.
DARK_HIGHLIGHT = 55
BRIGHTENED_HIGHLIGHT = 167  # A frame that needed gamma needs a lit face: this was 100 before it.
BLURRED_DETAIL = 1.9  # Sharp faces give 2.2 to 5; a crop blurred by σ 3 gives about 1.8.


class Flaw(Enum):
    """Why a frame would make a poor sample."""

    NO_FACE = auto()
    SECOND_FACE = auto()
    TOO_DARK = auto()
    TOO_SMALL = auto()
    BLURRED = auto()


def detail_of(crop: Array) -> float:
    """Fine contrast against coarse, in the direction that has least: a shake blurs only one."""
    soft = [cv2.GaussianBlur(crop.astype(np.float32), (0, 0), sigma) for sigma in (1.5, 4)]
    fine, coarse = (np.array([np.diff(s, 2, axis).std() for axis in (0, 1)]) for s in soft)
    return float((fine / (coarse + 1e-6)).min())


def flaw_of(sighting: Sighting) -> Flaw | None:
    """What speaks against registering from this frame, if anything."""
    brightened = sighting.brightness < DARK_MEAN
    if not sighting.finds:
        return Flaw.TOO_DARK if brightened else Flaw.NO_FACE
    face, *others = sighting.finds
    crop = describe(sighting).crop()
    # Highlights, not the mean, so that neither dark skin nor a dark room behind a lit face counts.
    if np.percentile(crop, 95) < (BRIGHTENED_HIGHLIGHT if brightened else DARK_HIGHLIGHT):
        return Flaw.TOO_DARK
    if any(other.side > BYSTANDER * face.side for other in others):
        return Flaw.SECOND_FACE
    if face.side < min(NEAR_PIXELS, NEAR_SHARE * min(sighting.grey.shape)):
        return Flaw.TOO_SMALL
    if face.votes < SAMPLE_VOTES:
        return Flaw.NO_FACE
    return Flaw.BLURRED if detail_of(crop) < BLURRED_DETAIL else None


# ---- Features: a stored format, so a change here needs a new VERSION ---------------------------

LBP_GRID, LBP_BINS, LBP_REACH = 10, 59, 3
LBP_RING = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))  # Row, column.
HISTOGRAM_GRID, HISTOGRAM_BINS = 3, 16
ORB_POINTS, ORB_COLUMNS = 150, 2 + 32


class Features(NamedTuple):
    """What is kept of a sample. A row of `orb` is a keypoint's x, y and 32 descriptor bytes."""

    lbp: Array
    histogram: Array
    orb: Array


def unit(rows: Array) -> Array:
    return np.asarray(rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-9))


def band_pass(crop: Array, fine: float, coarse: float) -> Array:
    """The crop without its noise and its lighting, which the logarithm makes additive."""
    light = np.log(crop.astype(np.float32) + 4)
    return cv2.GaussianBlur(light, (0, 0), fine) - cv2.GaussianBlur(light, (0, 0), coarse)


@cache
def uniform_bins() -> Array:
    """A bin each for the 58 codes with at most two changes round the ring, and one for the rest."""
    uniform = np.array([(c ^ (c >> 1 | (c & 1) << 7)).bit_count() <= 2 for c in range(256)])
    return np.where(uniform, np.cumsum(uniform) - 1, LBP_BINS - 1)


def lbp_codes(image: Array) -> Array:
    """For each pixel, a bit for each neighbour that is at least as bright."""
    padded, size = np.pad(image, LBP_REACH, mode="edge"), len(image)
    codes = np.zeros(image.shape, np.uint8)
    for bit, (top, left) in enumerate(LBP_REACH * (np.array(LBP_RING) + 1)):
        codes |= (padded[top : top + size, left : left + size] >= image).view(np.uint8) << bit
    return codes


def cell_counts(values: Array, grid: int, bins: int) -> Array:
    """A histogram of `values` for each cell of a square grid."""
    cell = np.arange(len(values)) * grid // len(values)
    index = (cell[:, None] * grid + cell) * bins + values
    return np.bincount(index.ravel(), minlength=grid * grid * bins).reshape(grid, grid, bins)


def lbp_histograms(image: Array) -> Array:
    """Counted in half cells and shared between neighbours, so that a small shift matters little."""
    halves = cell_counts(uniform_bins()[lbp_codes(image)], 2 * LBP_GRID, LBP_BINS)
    share = np.maximum(0, 1 - abs(np.arange(2 * LBP_GRID) / 2 - 0.25 - np.c_[:LBP_GRID]))
    cells = share @ np.tensordot(share, halves, 1)
    return np.asarray(np.sqrt(cells / cells.sum(2, keepdims=True)), np.float32).ravel()


def intensity_histograms(image: Array) -> Array:
    levels = np.clip(128 + 50 * image / (image.std() + 1e-6), 0, 255).astype(int)
    counts = cell_counts(levels * HISTOGRAM_BINS // 256, HISTOGRAM_GRID, HISTOGRAM_BINS)
    return unit(np.sqrt(counts.ravel(), dtype=np.float32))


def orb_points(crop: Array) -> Array:
    orb = cv2.ORB.create(ORB_POINTS, nlevels=1, edgeThreshold=16, fastThreshold=5)
    soft = cv2.GaussianBlur(crop, (0, 0), 1.5)
    found = orb.detect(soft)
    if not found:
        return np.zeros((0, ORB_COLUMNS), np.uint8)
    for point in found:
        point.angle = 0  # The crop is upright already.
    found, descriptors = orb.compute(soft, found)
    return np.hstack([np.array([point.pt for point in found], np.uint8), descriptors])


def features_of(crop: Array) -> Features:
    even = cv2.createCLAHE(2.0, (8, 8)).apply(crop)
    texture, shading = band_pass(even, 2.2, 4), band_pass(even, 2, 8)
    return Features(lbp_histograms(texture), intensity_histograms(shading), orb_points(even))


# ---- Matching ----------------------------------------------------------------------------------

THRESHOLD = 0.32
LBP_WEIGHT, HISTOGRAM_WEIGHT, ORB_WEIGHT = 0.45, 0.45, 0.10
# The LBP gain sets how strict THRESHOLD is. It falls as a player's samples agree more, because
# clear samples raise a lookalike's cosine along with the player's own.
AGREEMENTS, LBP_GAINS = (0.35, 0.55), (3.6, 3.05)
STRANGER_HISTOGRAM = 0.95
STRANGER_LBP, STRANGER_VOTES = 0.06, 3  # The usual cosine, counted as this many other players.
LOOKALIKE_LBP = 0.2  # No player counts for more, or twins would shut each other out.
OWN_VARIATION = 0.6  # The share of a player's own variation that is ignored.
ORB_RATIO, ORB_DRIFT, FINALISTS = 0.75, 16, 3
FACE_LIKE = 0.88  # Clutter that fools the cascade has a smaller cosine with the mean face.


@dataclass(frozen=True)
class Background:
    """The one trained thing: how to straighten a face, and what all faces have in common."""

    steps: Array
    mean: Array
    directions: Array
    kept: Array

    @classmethod
    def load(cls, path: Path) -> Background:
        with np.load(path) as file:
            return cls(*(file[field.name].astype(np.float32) for field in fields(cls)))

    def features(self, sample: Sample) -> Features:
        return features_of(sample.aligned(self.steps).crop())

    def probe(self, sample: Sample, doubtful: bool = False) -> Features | None:
        """Features as `best_match` takes them; None if a doubtful find turns out to be no face."""
        features = self.features(sample)
        if doubtful and unit(features.lbp) @ unit(self.mean) < FACE_LIKE:
            return None
        return features._replace(lbp=self.distinctive(features.lbp))

    def distinctive(self, lbp: Array) -> Array:
        """What sets a face apart. Each cell gets an equal say, so glasses cannot drown the rest."""
        rest = lbp - self.mean
        rest -= (rest @ self.directions.T * (1 - self.kept)) @ self.directions
        return unit(unit(rest.reshape(-1, LBP_BINS)).reshape(lbp.shape))


@dataclass(frozen=True)
class Match:
    """The player whom a face is most like."""

    key: str
    name: str
    score: float

    @property
    def accepted(self) -> bool:
        return self.score > THRESHOLD


def orb_similarity(probe: Array, stored: Array) -> float:
    """The share of keypoints that have one clear partner, in about the same place."""
    if not len(probe) or len(stored) < 2:
        return 0.0
    bits, nearest = cv2.batchDistance(
        probe[:, 2:], stored[:, 2:], cv2.CV_32S, normType=cv2.NORM_HAMMING, K=2
    )
    drift = np.hypot(*(probe[:, :2].astype(int) - stored[nearest[:, 0].astype(int), :2]).T)
    return float(np.mean((bits[:, 0] < ORB_RATIO * bits[:, 1]) & (drift <= ORB_DRIFT)))


def better_half(scores: Array) -> float:
    return float(np.sort(scores)[len(scores) // 2 :].mean())


class Face:
    """One player's stored samples. Each comparison gives a similarity for every one of them."""

    def __init__(self, name: str, stored: Sequence[Features], background: Background) -> None:
        self.name, self.stored = name, stored
        lbp = background.distinctive(np.array([features.lbp for features in stored]))
        with_others = [np.delete(row, own) for own, row in enumerate(lbp @ lbp.T)]
        agreement = np.mean([better_half(row) for row in with_others]) if len(lbp) > 1 else 1
        self.gain = float(np.interp(agreement, AGREEMENTS, LBP_GAINS))
        spread = lbp - lbp.mean(0)
        variances, mixes = np.linalg.eigh(spread @ spread.T)
        self._variation = unit(mixes.T[variances > 1e-4] @ spread)
        self._lbp = self._steady(lbp)
        self._histograms = np.array([features.histogram for features in stored])

    def _steady(self, lbp: Array) -> Array:
        return unit(lbp - OWN_VARIATION * (lbp @ self._variation.T) @ self._variation)

    def cosines(self, probe: Features) -> tuple[Array, Array]:
        return self._lbp @ self._steady(probe.lbp), self._histograms @ probe.histogram

    def orb(self, probe: Features) -> Array:
        return np.array([orb_similarity(probe.orb, features.orb) for features in self.stored])


def best_match(probe: Features, faces: Mapping[str, Face]) -> Match:
    """Score a probe against at least one player."""
    cosines = {key: face.cosines(probe) for key, face in faces.items()}
    # A camera and a room make everyone a little alike. The other players show by how much.
    crowd = {key: min(better_half(lbp), LOOKALIKE_LBP) for key, (lbp, _) in cosines.items()}
    total, voters = sum(crowd.values()) + STRANGER_VOTES * STRANGER_LBP, len(crowd) + STRANGER_VOTES
    quick = {
        key: LBP_WEIGHT * faces[key].gain * (lbp - (total - crowd[key]) / (voters - 1))
        + HISTOGRAM_WEIGHT * (histogram - STRANGER_HISTOGRAM)
        for key, (lbp, histogram) in cosines.items()
    }
    finalists = sorted(quick, key=lambda key: -better_half(quick[key]))[:FINALISTS]
    scores = {
        key: better_half(quick[key] + ORB_WEIGHT * faces[key].orb(probe)) for key in finalists
    }
    best = max(scores, key=lambda key: scores[key])
    return Match(best, faces[best].name, scores[best])


# ---- Keeping -----------------------------------------------------------------------------------

VERSION = 1
MOST_SAMPLES = 60
Edit = Callable[[Path, Callable[[bytes | None], bytes]], object]


class FaceFileError(Exception):
    """A face file cannot be used. `later` tells a later version's file from a damaged one."""

    def __init__(self, path: Path, later: bool = False) -> None:
        cause = "was saved by a later version of AI Maze" if later else "is damaged"
        super().__init__(f"The face file {path.name} {cause}.")
        self.key, self.later = path.stem, later


def encode(name: str, stored: Sequence[Features]) -> bytes:
    lbp, histogram, orb = zip(*stored, strict=True)
    file = io.BytesIO()
    np.savez_compressed(
        file,
        version=VERSION,
        name=name,
        lbp=np.array(lbp, np.float16),
        histogram=np.array(histogram, np.float16),
        orb=np.concatenate(orb),
        orb_counts=[len(points) for points in orb],
    )
    return file.getvalue()


def decode(path: Path, saved: bytes) -> tuple[str, list[Features]]:
    """The name and the samples in the bytes of a face file."""
    try:
        with np.load(io.BytesIO(saved), allow_pickle=False) as file:
            if int(file["version"]) <= VERSION:
                return str(file["name"]), _stored_in(file)
    except Exception as error:  # Damage surfaces from zipfile, zlib and numpy in a dozen forms.
        raise FaceFileError(path) from error
    raise FaceFileError(path, later=True)


def _stored_in(file: Mapping[str, Array]) -> list[Features]:
    counts = file["orb_counts"]
    lbp = file["lbp"].astype(np.float32).reshape(len(counts), LBP_GRID**2 * LBP_BINS)
    histogram = file["histogram"].astype(np.float32).reshape(-1, HISTOGRAM_GRID**2 * HISTOGRAM_BINS)
    if not all(((part >= 0) & (part <= 1)).all() for part in (lbp, histogram)):
        raise ValueError("a histogram is out of range")
    points = file["orb"].astype(np.uint8).reshape(counts.sum(), ORB_COLUMNS)
    orb = np.split(points, np.cumsum(counts)[:-1])
    return [Features(*row) for row in zip(lbp, histogram, orb, strict=True)]


class Gallery:
    """The registered faces: one file in `folder` for each key.

    `edit(path, change)` must replace the file with `change(its bytes or None)` before it returns.
    """

    def __init__(self, folder: Path, background: Background, edit: Edit) -> None:
        self._folder, self._background, self._edit = folder, background, edit
        self.reload()

    def reload(self) -> None:
        """Read the folder. A file that cannot be used goes in `problems` and harms no other."""
        faces, problems = {}, []
        for path in sorted(self._folder.glob("[!.]*.npz")):
            try:
                faces[path.stem] = Face(*decode(path, path.read_bytes()), self._background)
            except FaceFileError as problem:
                problems.append(problem)
            except OSError:
                problems.append(FaceFileError(path))
        self._faces, self.problems = faces, problems

    @property
    def names(self) -> dict[str, str]:
        """Each key's name as typed."""
        return {key: face.name for key, face in self._faces.items()}

    def sample_count(self, key: str) -> int:
        return len(self._faces[key].stored) if key in self._faces else 0

    def enrol(self, key: str, name: str, samples: Sequence[Sample]) -> None:
        """Add samples. A damaged file is replaced; a later version's raises FaceFileError."""
        path = self._folder / f"{key}.npz"
        fresh = [self._background.features(sample) for sample in samples]

        def add(saved: bytes | None) -> bytes:
            try:
                earlier = decode(path, saved)[1] if saved else []
            except FaceFileError as problem:
                if problem.later:
                    raise
                earlier = []
            return encode(name, [*earlier, *fresh][-MOST_SAMPLES:])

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
        faces = self._faces  # Another thread may reload meanwhile.
        if not sighting.finds or not faces:
            return None
        probe = self._background.probe(describe(sighting), sighting.doubtful)
        return best_match(probe, faces) if probe else None

    def lookalike(self, samples: Sequence[Sample], but: str = "") -> Match | None:
        """The player, other than the key `but`, as whom a third of these samples would log in."""
        return self._likest(samples, {key: face for key, face in self._faces.items() if key != but})

    def is_unlike(self, samples: Sequence[Sample], key: str) -> bool:
        """Whether this key has a face, and under a third of these samples would log in as it."""
        return key in self._faces and not self._likest(samples, {key: self._faces[key]})

    def _likest(self, samples: Sequence[Sample], faces: Mapping[str, Face]) -> Match | None:
        probes = map(self._background.probe, samples if faces else [])
        matches = [best_match(probe, faces) for probe in probes if probe]
        votes = Counter(match.key for match in matches if match.accepted)
        likely = [match for match in matches if 3 * votes[match.key] >= len(samples)]
        return max(likely, key=lambda match: match.score, default=None)


# ---- Logging in --------------------------------------------------------------------------------

AGREEING_FRAMES, RECENT_FRAMES, MOST_FRAMES = 4, 6, 24


class Attempt:
    """One try at logging in. Once `over`, `winner` is the player, or None for a refusal.

    Lucky frames do not add up, since only recent ones count, and waiting does not help, since
    the try ends.
    """

    def __init__(self) -> None:
        self.winner: Match | None = None
        self.frames = 0
        self._recent: deque[Match] = deque(maxlen=RECENT_FRAMES)

    @property
    def over(self) -> bool:
        return self.winner is not None or self.frames >= MOST_FRAMES

    @property
    def progress(self) -> float:
        """From 0 to 1, how near the leading player is to being let in."""
        votes = Counter(match.key for match in tuple(self._recent) if match.accepted)
        return max(votes.values(), default=0) / AGREEING_FRAMES

    def add(self, match: Match | None) -> None:
        """Count a frame. One with no face (None) uses up nothing."""
        if match is None or self.over:
            return
        self._recent.append(match)
        if self.progress >= 1:
            self.winner = match
        self.frames += 1
