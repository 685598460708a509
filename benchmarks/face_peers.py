"""What face login is compared with: the formula in its textbook form, and OpenCV's LBPH."""

from __future__ import annotations

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

import face_auth
from ai_maze.storage.errors import UserError
from ai_maze.storage.folders import PROJECT
from benchmarks.face_protocol import Matcher, Photos, from_table
from face_auth import CROP, Array, Detector, Features, Sighting, cell_counts, unit

LBPH_VENV = PROJECT / ".venv-lbph"
LBPH_PACKAGE = "opencv-contrib-python-headless>=4.10,<5"
LBPH_CROP = 0.85  # Of the box. LBPH does better without the background.
NAIVE_SMALLEST_FACE, NAIVE_SEARCHES = (60, 60), ((1.1, 5), (1.05, 3))


def box_crop(grey: Array, box: Sequence[int], share: float = 1.0) -> Array:
    x, y, side, _ = map(int, box)
    patch = cv2.getRectSubPix(grey, (round(side * share),) * 2, (x + side / 2, y + side / 2))
    return cv2.createCLAHE(2.0, (8, 8)).apply(cv2.resize(patch, (CROP, CROP)))


def naive_features(crop: Array) -> Features:
    """Raw histograms: 4×4 cells of 32 LBP bins, 3×3 cells of 16 levels, and ORB as it comes."""
    padded, codes = np.pad(crop, 1, mode="edge"), np.zeros_like(crop)
    for bit, (top, left) in enumerate(np.array(face_auth.LBP_RING) + 1):
        codes |= (padded[top : top + CROP, left : left + CROP] >= crop).view(np.uint8) << bit
    lbp, histogram = cell_counts(codes // 8, 4, 32), cell_counts(crop // 16, 3, 16)
    _, descriptors = cv2.ORB.create().compute(crop, cv2.ORB.create().detect(crop))
    orb = np.zeros((0, 32), np.uint8) if descriptors is None else descriptors
    return Features(unit(lbp.ravel()), unit(histogram.ravel()), orb)


def naive_score(probe: Features, stored: Sequence[Features]) -> float:
    matcher, scores = cv2.BFMatcher(cv2.NORM_HAMMING), []
    for sample in stored:
        pairs = matcher.knnMatch(probe.orb, sample.orb, 2) if len(sample.orb) > 1 else ()
        good = sum(best.distance < face_auth.ORB_RATIO * next.distance for best, next in pairs)
        scores.append(
            face_auth.LBP_WEIGHT * probe.lbp @ sample.lbp
            + face_auth.HISTOGRAM_WEIGHT * probe.histogram @ sample.histogram
            + face_auth.ORB_WEIGHT * good / max(1, len(pairs))
        )
    return face_auth.better_half(np.array(scores))


def naive_frame(detector: Detector, frame: Array, players: Sequence[Sequence[Features]]) -> float:
    """All the work of one frame, for timing."""
    grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
    for step, neighbours in NAIVE_SEARCHES:
        boxes = detector.cascade.detectMultiScale(
            grey, step, neighbours, minSize=NAIVE_SMALLEST_FACE
        )
        if len(boxes):
            probe = naive_features(box_crop(grey, max(boxes, key=lambda box: box[2])))
            return max(naive_score(probe, stored) for stored in players)
    return 0.0


def crops_of(seen: Sequence[Sighting], share: float) -> dict[int, Array]:
    """The peers are given our detections, so that only the matching differs."""
    return {n: box_crop(s.grey, s.boxes[0], share) for n, s in enumerate(seen) if s.finds}


def naive_matcher(photos: Photos, seen: Sequence[Sighting]) -> Matcher:
    found = {photo: naive_features(crop) for photo, crop in crops_of(seen, 1.0).items()}
    stored = [[found[n] for n in photos.enrolment(who) if n in found] for who in photos.people]
    return from_table(
        {n: np.array([naive_score(probe, one) for one in stored]) for n, probe in found.items()}
    )


def lbph_python() -> Path:
    """A Python with OpenCV contrib, which cannot share an environment with opencv-python."""
    python = LBPH_VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    try:
        if not python.exists():
            subprocess.run([sys.executable, "-m", "venv", LBPH_VENV], check=True)
        install = [str(python), "-m", "pip", "install", "--quiet", LBPH_PACKAGE]
        subprocess.run(install, check=True, stdout=sys.stderr)
    except subprocess.CalledProcessError as error:
        raise UserError(f"Could not install {LBPH_PACKAGE} into {LBPH_VENV}.") from error
    return python


def lbph_matcher(python: Path, photos: Photos, seen: Sequence[Sighting]) -> Matcher:
    crops = crops_of(seen, LBPH_CROP)
    enrolled = [photo in photos.enrolment(photos.owners[photo]) for photo in crops]
    with tempfile.TemporaryDirectory() as folder:
        question, answer = Path(folder, "crops.npz"), Path(folder, "distances.npy")
        owners = photos.owners[list(crops)]
        np.savez(question, crops=list(crops.values()), owners=owners, enrolled=enrolled)
        script = Path(__file__).with_name("face_lbph.py")
        subprocess.run([python, "-I", script, question, answer], check=True)
        return from_table(dict(zip(crops, -np.load(answer), strict=True)))
