"""Face login on people it was not trained on, beside the naive formula and OpenCV's LBPH."""

from __future__ import annotations

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean

import cv2
import numpy as np

from ai_maze.addon import Report
from ai_maze.login.gallery import open_gallery
from ai_maze.storage.folders import PROJECT, Folders
from benchmarks import face_peers
from benchmarks.face_plot import plot
from benchmarks.face_protocol import Scores, each_login, measure
from benchmarks.face_sets import SETS, FaceSet, table_of
from face_auth import STRANGER_HISTOGRAM, THRESHOLD, Array, Detector, Face, Features, describe

PLOT = PROJECT / "docs" / "images" / "face-tradeoff.png"
OURS, LBPH, NAIVE = "AI Maze", "LBPH, best single threshold", "Naive at 0.32"
PLAYERS, SAMPLES, FRAMES = 35, 15, 20


class LbpAlone(Face):
    def cosines(self, probe: Features) -> tuple[Array, Array]:
        return super().cosines(probe)[0], np.array([STRANGER_HISTOGRAM])

    def orb(self, probe: Features, sample: int) -> float:
        return 0


def measure_set(lbph_python: Path, people: FaceSet) -> dict[str, Scores]:
    photos, probes = people.photos, people.probes(people.sightings)
    matchers = {
        OURS: people.matcher(probes),
        "LBP alone": people.matcher(probes, kind=LbpAlone),
        "Enrolled from one photo": people.matcher(probes, most=1),
        NAIVE: face_peers.naive_matcher(photos, people.sightings),
        LBPH: face_peers.lbph_matcher(lbph_python, photos, people.sightings),
    }
    scores = {row: measure(photos, matcher) for row, matcher in matchers.items()}
    return scores | {"AI Maze, per login": measure(photos, matchers[OURS], each_login)}


def milliseconds(work: Callable[[Array], object], frame: Array) -> float:
    start = time.process_time()
    work(frame)
    return 1000 * (time.process_time() - start)


def measure_speed(people: FaceSet) -> dict[str, float]:
    """The mean CPU time of a 640×480 frame on one thread, from pixels to the best player."""
    detector, found = Detector(), [sighting for sighting in people.sightings if sighting.finds]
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
    shown = [cv2.cvtColor(seen.grey, cv2.COLOR_GRAY2BGR) for seen in found[:: len(found) // FRAMES]]
    frames = [cv2.resize(frame, (726, 480))[:, 43:-43] for frame in shown]
    times = [[milliseconds(work, frame) for work in works.values()] for frame in frames]
    speed = dict(zip(works, map(mean, zip(*times, strict=True)), strict=True))
    return speed | {"ratio": speed["ours_ms"] / speed["naive_ms"]}


def run() -> Report:
    cv2.setNumThreads(1)
    people, python = {name: FaceSet.load(name) for name in SETS}, face_peers.lbph_python()
    sets = {name: measure_set(python, people[name]) for name in SETS}
    speed = measure_speed(people["Caltech"])
    thresholds = {LBPH: max(rows[LBPH].threshold_for(strangers=1) for rows in sets.values())}
    rates = {
        row: {name: rows[row].rates(thresholds.get(row, THRESHOLD)) for name, rows in sets.items()}
        for row in sets["Yale"]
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
