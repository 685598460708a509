"""Retrain the background statistic from sets of photos laid out as SET/PERSON/PHOTO.

    python -m ai_maze.login.train_background ../shared/data/faces/orl ../shared/data/faces/caltech

It needs no landmarks or other labels, and the same photos give the same result.
docs/face-matching.md says what is learnt and why.
"""

from __future__ import annotations

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import cv2
import numpy as np

from ai_maze.capture.photos import read_photo
from ai_maze.login.gallery import BACKGROUND_FILE
from ai_maze.storage.errors import UserError
from face_auth import (
    CROP,
    LBP_BINS,
    Array,
    Background,
    Detector,
    Sample,
    Sighting,
    as_seen,
    features_of,
    restored,
    to_bytes,
    unit,
)

Random = np.random.Generator

DIRECTIONS = 224
SHARED_TRAITS = 20
WHITENING = 0.75  # A direction keeps (the last one's variance / its own) to this power.
PHOTOS_EACH = 10  # So that nobody outweighs the others.
SETTLING_ROUNDS = 4
RIDGE = 0.02
CELL_WHITENING, BIN_WHITENING = 0.4, 0.5  # Powers of the covariance; 0.5 whitens fully.

# How far a pose is knocked in training: shift, zoom, tilt, stretch or shear, and turn or nod.
FAR = (0.05, 0.08, 0.17, 0.04, 0.08)
NEAR = (0.025, 0.05, 0.07, 0.04, 0.08)
MIRROR = np.array([-2, 0, 0, 0, 0, 0, 0, 0])
SYMMETRIC = np.array([1, 0, 0, 0, 0, 1, 1, 1])  # The parts of a step that a mirror leaves alone.
EYES_X, EYES_Y = (46, 114), 58


# ---- Straightening -----------------------------------------------------------------------------


def knock(spread: Sequence[float], random: Random) -> Array:
    """A random step for `Sample.moved`."""
    x, y, zoom, tilt, stretch, shear, turn, nod = random.normal(
        0, np.repeat(spread, (2, 1, 1, 2, 2))
    )
    return np.array([zoom + stretch, shear - tilt, x, turn, shear + tilt, zoom - stretch, y, nod])


def step_between(start: Sample, end: Sample) -> Array:
    return np.asarray(np.linalg.solve(start.pose, end.pose) - np.eye(4))[:2].ravel()


def learn_step(
    samples: Sequence[Sample], spread: Sequence[float], knocks: int, random: Random
) -> Array:
    """Knock faces out of their pose, and fit the linear map from their outline to the way back."""
    targets = [face for sample in samples for face in (sample, sample.moved(MIRROR))] * knocks
    knocked = [target.moved(knock(spread, random)) for target in targets]
    outlines = np.array([sample.outline() for sample in knocked])
    ways_back = np.array(list(map(step_between, knocked, targets)), np.float32)
    ridge = RIDGE * len(outlines) * np.eye(outlines.shape[1], dtype=np.float32)
    return np.linalg.solve(outlines.T @ outlines + ridge, outlines.T @ ways_back)


def settle(samples: Sequence[Sample], random: Random) -> list[Sample]:
    """Move each face towards the pose that the others agree on.

    A linear map cannot learn each box's own error, so it learns the consensus. The average size
    and place stay Haar's, which keeps stored features valid when this is retrained.
    """
    step = learn_step(samples, NEAR, 3, random)
    moved = [sample.aligned(np.array([step, step])) for sample in samples]
    drift = np.mean(list(map(step_between, moved, samples)), axis=0) * SYMMETRIC
    return [sample.moved(drift) for sample in moved]


def in_poor_room(seen: Sample, pose: Array, random: Random) -> Sample:
    """Blurred one way or both, unevenly lit and noisy; then restored, as at login, and posed."""
    width = seen.grey.shape[1]
    across, down = random.uniform(0.1, 1, 2) ** 3 * width / (50, 90)
    blurred = cv2.GaussianBlur(seen.grey.astype(np.float32), (0, 0), across, sigmaY=down)
    lit = blurred * np.linspace(random.uniform(0.1, 1), random.uniform(0.1, 1), width)
    noise = random.normal(0, random.uniform(0, 1) ** 2 * width / 16, lit.shape)
    return replace(restored(Sample(to_bytes(lit + noise), seen.pose)), pose=pose)


def learn_steps(seen: Sequence[Sample], random: Random) -> Array:
    samples = list(map(restored, seen))
    for _ in range(SETTLING_ROUNDS):
        samples = settle(samples, random)
    pairs = zip(seen, samples, strict=True)
    samples += [in_poor_room(one, settled.pose, random) for one, settled in pairs]
    coarse, fine = (learn_step(samples, spread, 3, random) for spread in (FAR, NEAR))
    return np.array([coarse, coarse, fine, fine])


# ---- What faces have in common -----------------------------------------------------------------


def with_glasses(crop: Array, random: Random) -> Array:
    width, height, rim, drop = map(int, random.integers((22, 13, 2, -4), (30, 23, 6, 5)))
    frame, y = np.zeros_like(crop), EYES_Y + drop
    cv2.line(frame, (0, y - 6), (CROP, y - 6), [255], rim)
    for x in EYES_X:
        cv2.ellipse(frame, (x, y), (width, height), 0, 0, 360, [0], cv2.FILLED)
        cv2.ellipse(frame, (x, y), (width, height), 0, 0, 360, [255], rim)
    cover = cv2.GaussianBlur(frame, (0, 0), 1) / 255 * random.uniform(0.4, 0.9)
    return np.asarray(crop * (1 - cover) + cover * random.choice([10, 10, 200]), np.uint8)


def lbp_of_copies(seen: Sample, steps: Array, random: Random) -> list[Array]:
    sample = restored(seen).aligned(steps)
    mirrored, jittered = sample.moved(MIRROR), sample.moved(knock(NEAR, random) / 4)
    poor = [in_poor_room(seen, face.pose, random).crop() for face in (mirrored, jittered)]
    copies = (sample.crop(), mirrored.crop(), with_glasses(mirrored.crop(), random), *poor)
    return [features_of(copy).lbp for copy in copies]


def principal(rows: Array, most: int) -> tuple[Array, Array]:
    """The largest variances of centred rows, and their directions."""
    variances, mixes = np.linalg.eigh(rows @ rows.T)
    largest = np.argsort(-variances)[: min(most, len(rows) // 2)]
    return variances[largest], unit(mixes.T[largest] @ rows)


def common_variation(lbp: Sequence[Array]) -> tuple[Array, Array, Array]:
    """A Background's `mean`, `directions` and `kept`, from each person's features.

    Of what differs between people only the broadest traits are used. The rest is who these
    particular people are, and says nothing about anyone else.
    """
    people = np.array([rows.mean(0) for rows in lbp])
    mean = people.mean(0)
    _, traits = principal(people - mean, SHARED_TRAITS)
    spread = [rows - rows.mean(0) + traits @ (rows.mean(0) - mean) @ traits for rows in lbp]
    variances, directions = principal(np.concatenate(spread), DIRECTIONS)
    return mean, directions, (variances[-1] / variances) ** WHITENING


def whitening(covariance: Array, power: float) -> Array:
    variances, axes = np.linalg.eigh(covariance)
    return np.asarray(axes * (variances / variances.mean() + 0.03) ** -power @ axes.T, np.float32)


def background_of(steps: Array, lbp: Sequence[Array]) -> Background:
    """Neighbouring cells, and similar patterns, repeat each other. Whitened, each counts once."""
    mean, directions, kept = common_variation(lbp)
    rest = np.concatenate(lbp) - mean
    rest -= (rest @ directions.T * (1 - kept)) @ directions
    cells = rest.reshape(len(rest), -1, LBP_BINS)
    bins = whitening(np.cov(cells.reshape(-1, LBP_BINS).T, dtype=np.float32), BIN_WHITENING)
    between_cells = np.asarray(np.corrcoef(np.hstack(list(cells @ bins)), dtype=np.float32))
    return Background(steps, mean, directions, kept, whitening(between_cells, CELL_WHITENING), bins)


def train(people: Sequence[Sequence[Sighting]]) -> Background:
    """Learn from each person's photos, as a Detector saw them."""
    random = np.random.default_rng(0)
    clear = [[one for one in seen if one.finds and one.finds[0].sure] for seen in people]
    faces = [[as_seen(sighting) for sighting in seen[:PHOTOS_EACH]] for seen in clear if seen]
    if len(faces) < 2:
        raise UserError("Training needs clear photos of several people, as SET/PERSON/PHOTO.")
    steps = learn_steps([sample for samples in faces for sample in samples], random)
    lbp = [np.concatenate([lbp_of_copies(one, steps, random) for one in seen]) for seen in faces]
    return background_of(steps, lbp)


def photos_by_person(folder: Path) -> list[list[Path]]:
    """The photos of a set, in name order."""
    people = [sorted(person.glob("[!.]*")) for person in sorted(folder.glob("*"))]
    return [photos for photos in people if photos]


def main(argv: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(description="Retrain the background statistic of face login.")
    parser.add_argument("sets", nargs="+", type=Path, metavar="SET", help="a folder per person")
    parser.add_argument("-o", "--output", type=Path, default=BACKGROUND_FILE)
    args = parser.parse_args(argv)
    detector = Detector()
    people = [photos for folder in args.sets for photos in photos_by_person(folder)]
    try:
        background = train([[detector.look(read_photo(p)) for p in photos] for photos in people])
        halved = {name: part.astype(np.float16) for name, part in asdict(background).items()}
        np.savez_compressed(args.output, **halved)
    except (UserError, OSError) as error:
        sys.exit(str(error))
    print(f"Trained on {len(people)} people and saved {args.output}.")


if __name__ == "__main__":
    main()
