"""Face login on people it was not trained on, beside the naive formula and OpenCV's LBPH."""

from __future__ import annotations

import multiprocessing
import os
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from statistics import mean

import cv2
import numpy as np

from ai_maze.addon import Report
from ai_maze.capture.photos import read_photo
from ai_maze.login.gallery import BACKGROUND_FILE, open_gallery
from ai_maze.login.train_background import photos_by_person, train
from ai_maze.storage.errors import UserError
from ai_maze.storage.folders import PROJECT, Folders
from benchmarks import SHARED_DATA, face_peers
from benchmarks.face_plot import plot
from benchmarks.face_protocol import Matcher, Photos, Scores, each_login, measure
from face_auth import (
    STRANGER_HISTOGRAM,
    THRESHOLD,
    Array,
    Background,
    Detector,
    Face,
    Features,
    Match,
    Sighting,
    best_match,
    describe,
)

FACES = SHARED_DATA / "faces"
PLOT = PROJECT / "docs" / "images" / "face-tradeoff.png"
# Whose photos train the statistic that each set is measured with. Yale gets the shipped one.
TRAINED_ON = {"Caltech": "ORL", "ORL": "Caltech", "Yale": None}
OURS, LBPH, NAIVE = "Half of the people enrolled", "LBPH, best single threshold", "Naive at 0.32"
DARK_MEAN = 35
PLAYERS, SAMPLES, FRAMES = 30, 15, 40


@dataclass(frozen=True)
class Seen:
    """A set's photos, and what the detector makes of them."""

    photos: Photos
    frames: list[Array]
    sightings: list[Sighting]

    @classmethod
    def load(cls, name: str) -> Seen:
        people = photos_by_person(FACES / name.lower())
        owners = np.array([person for person, files in enumerate(people) for _ in files])
        frames = [read_photo(file) for files in people for file in files]
        return cls(Photos(owners), frames, list(map(Detector().look, frames)))

    def by_person(self) -> list[list[Sighting]]:
        return [[self.sightings[n] for n in self.photos.of(who)] for who in self.photos.people]


class PatientFace(Face):
    """A Face that compares itself with each probe once, however many splits ask."""

    def __init__(self, stored: Sequence[Features], background: Background) -> None:
        super().__init__("", stored, background)
        self._cosines: dict[int, tuple[Array, Array]] = {}
        self._orb: dict[int, Array] = {}

    def cosines(self, probe: Features) -> tuple[Array, Array]:
        if id(probe) not in self._cosines:
            self._cosines[id(probe)] = super().cosines(probe)
        return self._cosines[id(probe)]

    def orb(self, probe: Features) -> Array:
        if id(probe) not in self._orb:
            self._orb[id(probe)] = super().orb(probe)
        return self._orb[id(probe)]


class LbpAlone(PatientFace):
    def cosines(self, probe: Features) -> tuple[Array, Array]:
        return super().cosines(probe)[0], np.array(STRANGER_HISTOGRAM)

    def orb(self, probe: Features) -> Array:
        return np.array(0)


def our_matcher(
    background: Background,
    seen: Seen,
    attempts: Sequence[Sighting],
    most: int | None = None,
    kind: type[PatientFace] = PatientFace,
) -> Matcher:
    """Players enrol from the photos as they are, `most` at most, and log in with `attempts`."""
    faces = []
    for person in seen.photos.people:
        enrolment = [seen.sightings[photo] for photo in seen.photos.enrolment(person)]
        stored = [background.features(describe(one)) for one in enrolment if one.finds]
        faces.append(kind(stored[:most], background))
    probes = [background.probe(describe(s), s.doubtful) if s.finds else None for s in attempts]

    @cache
    def match(photo: int, *players: int) -> Match | None:
        probe = probes[photo]
        return best_match(probe, {str(n): faces[n] for n in players}) if probe else None

    return lambda photo, players: match(photo, *players)


def darkened(frame: Array) -> Array:
    return cv2.convertScaleAbs(
        frame, alpha=DARK_MEAN / cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY).mean()
    )


def roughened(frame: Array, random: np.random.Generator) -> Array:
    """Tilted by up to 28°, up to a quarter smaller, blurred, with another tone curve, and noisy."""
    height, width = frame.shape[:2]
    tilt, zoom, blur, gamma = random.uniform((-28, 0.75, 0.3, 0.8), (28, 1, 1.2, 1.4))
    warp = cv2.getRotationMatrix2D((width / 2, height / 2), tilt, zoom)
    moved = cv2.warpAffine(frame, warp, (width, height), borderMode=cv2.BORDER_REPLICATE)
    toned = 255 * (cv2.GaussianBlur(moved, (0, 0), blur) / 255) ** gamma
    return np.asarray(np.clip(toned + random.normal(0, 3, (height, width, 1)), 0, 255), np.uint8)


def measure_set(lbph_python: Path, name: str) -> dict[str, Scores]:
    cv2.setNumThreads(1)
    seen, other = Seen.load(name), TRAINED_ON[name]
    background = train(Seen.load(other).by_person()) if other else Background.load(BACKGROUND_FILE)
    look, random = Detector().look, np.random.default_rng(0)
    dark = [look(darkened(frame)) for frame in seen.frames]
    rough = [look(roughened(frame, random)) for frame in seen.frames]
    photos, halves = seen.photos, seen.photos.splits()
    matcher = partial(our_matcher, background, seen)
    crooked = replace(background, steps=background.steps[:0])
    ours = matcher(seen.sightings)
    return {
        OURS: measure(photos, ours, halves),
        "Three quarters enrolled": measure(photos, ours, photos.splits(0.75)),
        "One player, each in turn": measure(photos, ours, [[who] for who in photos.people]),
        "Per login, not per frame": measure(photos, ours, halves, each_login),
        f"Attempts darkened to a mean of {DARK_MEAN}": measure(photos, matcher(dark), halves),
        "Attempts tilted, blurred and noisy": measure(photos, matcher(rough), halves),
        "The same, not straightened": measure(photos, our_matcher(crooked, seen, rough), halves),
        "LBP alone": measure(photos, matcher(seen.sightings, kind=LbpAlone), halves),
        "Enrolled from one photo": measure(photos, matcher(seen.sightings, 1), halves),
        NAIVE: measure(photos, face_peers.naive_matcher(photos, seen.sightings), halves),
        LBPH: measure(photos, face_peers.lbph_matcher(lbph_python, photos, seen.sightings), halves),
    }


def milliseconds(work: Callable[[Array], object], frame: Array) -> float:
    start = time.process_time()
    work(frame)
    return 1000 * (time.process_time() - start)


def measure_speed() -> dict[str, float]:
    """The mean CPU time of a 640×480 frame on one thread, from pixels to the best player."""
    cv2.setNumThreads(1)
    seen, detector = Seen.load("Caltech"), Detector()
    found = [sighting for sighting in seen.sightings if sighting.finds]
    turns = np.arange(PLAYERS * SAMPLES).reshape(PLAYERS, SAMPLES) % len(found)
    textbook = [face_peers.naive_features(crop) for crop in face_peers.crops_of(found, 1).values()]
    with tempfile.TemporaryDirectory() as folder:
        gallery = open_gallery(Folders(Path(folder)))
        for player, row in enumerate(turns):
            gallery.enrol(str(player), str(player), [describe(found[n]) for n in row])
    works: dict[str, Callable[[Array], object]] = {
        "ours_ms": lambda frame: gallery.identify(detector.look(frame)),
        "detection_ms": detector.look,
        "naive_ms": partial(
            face_peers.naive_frame, detector, players=[[textbook[n] for n in row] for row in turns]
        ),
    }
    frames = [cv2.resize(f, (726, 480))[:, 43:-43] for f in seen.frames[:: len(found) // FRAMES]]
    times = [[milliseconds(work, frame) for work in works.values()] for frame in frames]
    speed = dict(zip(works, map(mean, zip(*times, strict=True)), strict=True))
    return speed | {"ratio": speed["ours_ms"] / speed["naive_ms"]}


def table_of(rates: dict[str, dict[str, dict[str, float]]]) -> list[str]:
    lines = [
        f"| Accepted / wrong name / strangers, % | {' | '.join(TRAINED_ON)} |",
        "|---" * 4 + "|",
    ]
    for row, by_set in rates.items():
        cells = [
            "{accepted:.1f} / {wrong_name:.2f} / {strangers:.2f}".format(**r)
            for r in by_set.values()
        ]
        lines.append(f"| {row} | {' | '.join(cells)} |")
    return lines


def run() -> Report:
    if not FACES.is_dir():
        raise UserError(f"This benchmark needs the photos in {FACES}.")
    python = face_peers.lbph_python()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # For the workers: one core each.
    with multiprocessing.get_context("spawn").Pool(
        min(len(TRAINED_ON), os.cpu_count() or 1)
    ) as pool:
        measured = pool.map(partial(measure_set, python), TRAINED_ON, chunksize=1)
        speed = pool.apply(measure_speed)
    sets = dict(zip(TRAINED_ON, measured, strict=True))
    thresholds = {LBPH: max(rows[LBPH].threshold_for(strangers=1) for rows in measured)}
    rates = {
        row: {name: rows[row].rates(thresholds.get(row, THRESHOLD)) for name, rows in sets.items()}
        for row in measured[0]
    }
    rates["LBPH, best threshold for each set"] = {
        name: rows[LBPH].rates(rows[LBPH].threshold_for(strangers=1)) for name, rows in sets.items()
    }
    curves = {"AI Maze": OURS, "LBPH": LBPH, "Naive": NAIVE}
    PLOT.parent.mkdir(parents=True, exist_ok=True)
    PLOT.write_bytes(plot({n: {c: rows[r] for c, r in curves.items()} for n, rows in sets.items()}))
    timing = (
        f"A 640×480 frame against {PLAYERS} players of {SAMPLES} samples takes"
        f" {speed['ours_ms']:.0f} ms of CPU ({speed['detection_ms']:.0f} ms of it detection),"
        f" {speed['ratio']:.2f} of the naive pipeline's {speed['naive_ms']:.0f} ms."
    )
    where = PLOT.relative_to(PROJECT).as_posix()
    text = "\n".join([*table_of(rates), "", timing, "", f"The trade-off is plotted in {where}."])
    return Report({"rates": rates, "speed": speed, "plot": where}, text)
