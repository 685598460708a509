"""The people whom face login is measured on: every second one of ORL and Caltech, and all of Yale.

The other half is for choosing constants, and trains the statistic that the first is measured with.
Yale, which nothing is trained on, gets the shipped one.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ai_maze.capture.photos import read_photo
from ai_maze.login.gallery import BACKGROUND_FILE
from ai_maze.login.train_background import photos_by_person, train
from ai_maze.storage.errors import UserError
from benchmarks import SHARED_DATA
from benchmarks.face_protocol import Matcher, Photos
from face_auth import (
    Background,
    Detector,
    Face,
    Features,
    Match,
    Probe,
    Sighting,
    best_match,
    describe,
)

FACES = SHARED_DATA / "faces"
SETS = ("Caltech", "ORL", "Yale")
FOR_TUNING, FOR_REPORTING = slice(0, None, 2), slice(1, None, 2)
PHOTOS_EACH = 12


def sightings_in(name: str, who: slice) -> list[list[Sighting]]:
    if not (people := photos_by_person(FACES / name.lower())):
        raise UserError(f"This benchmark needs the photos in {FACES}.")
    look = Detector().look
    return [[look(read_photo(file)) for file in files[:PHOTOS_EACH]] for files in people[who]]


@cache
def trained_on_others() -> Background:
    return train(sightings_in("ORL", FOR_TUNING) + sightings_in("Caltech", FOR_TUNING))


@dataclass(frozen=True)
class FaceSet:
    """A set's photos in good light, and each person's features from the first half of theirs."""

    photos: Photos
    sightings: list[Sighting]
    background: Background
    stored: list[list[Features]]

    @classmethod
    def load(cls, name: str) -> FaceSet:
        people = sightings_in(name, slice(None) if name == "Yale" else FOR_REPORTING)
        background = Background.load(BACKGROUND_FILE) if name == "Yale" else trained_on_others()
        photos = Photos(np.repeat(range(len(people)), list(map(len, people))))
        seen = [sighting for own in people for sighting in own]
        stored = [
            [background.features(describe(seen[n])) for n in photos.enrolment(who) if seen[n].finds]
            for who in photos.people
        ]
        return cls(photos, seen, background, stored)

    @property
    def attempts(self) -> list[int]:
        return [photo for who in self.photos.people for photo in self.photos.attempts(who)]

    def probes(self, seen: Sequence[Sighting] | Mapping[int, Sighting]) -> dict[int, Probe | None]:
        return {photo: self.background.probe_in_front(seen[photo]) for photo in self.attempts}

    def matcher(
        self, probes: Mapping[int, Probe | None], most: int | None = None, kind: type[Face] = Face
    ) -> Matcher:
        faces = [kind("", stored[:most], self.background) for stored in self.stored]

        def match(photo: int, players: Iterable[int]) -> Match | None:
            probe = probes[photo]
            return best_match(probe, {str(n): faces[n] for n in players}) if probe else None

        return match


def table_of(rates: Mapping[str, Mapping[str, Mapping[str, float]]]) -> list[str]:
    lines = [f"| Accepted / wrong name / strangers, % | {' | '.join(SETS)} |", "|---" * 4 + "|"]
    cell = "{accepted:.0f} / {wrong_name:.1f} / {strangers:.1f}"
    for row, by_set in rates.items():
        lines.append(f"| {row} | {' | '.join(cell.format(**by_set[name]) for name in SETS)} |")
    return lines
