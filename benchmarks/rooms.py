"""Face login in bad rooms and with a classmate behind, for people who enrolled in good light."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import cv2
import numpy as np

from ai_maze.addon import Report
from benchmarks.face_protocol import Matcher, measure
from benchmarks.face_rooms import ROOMS, Room, in_front_of, side_lit
from benchmarks.face_sets import SETS, FaceSet, table_of
from face_auth import THRESHOLD, Array, Detector, Sighting

STRENGTHS = {"mild": 0.5, "bad": 1.0, "severe": 1.4}
GOOD_LIGHT = "Good light"


def matcher_for(people: FaceSet, frame_of: Callable[[int], Array]) -> Matcher:
    """A photo in which no face is found even in good light stays a rejection."""
    look, good = Detector().look, people.sightings
    seen = {n: look(frame_of(n)) if good[n].finds else good[n] for n in people.attempts}
    return people.matcher(people.probes(seen))


def in_room(people: FaceSet, room: Room, strength: float, photo: int) -> Array:
    seen, random = people.sightings[photo], np.random.default_rng(photo)
    return room(seen.grey, seen.finds[0], strength, random)


def rates_in(people: FaceSet, room: Room, strength: float) -> dict[str, float]:
    matcher = matcher_for(people, partial(in_room, people, room, strength))
    return measure(people.photos, matcher).rates(THRESHOLD)


def named_with_a_classmate(people: FaceSet) -> dict[str, int]:
    """How often a side-lit player is named, and how often a well-lit classmate behind them."""
    photos = people.photos

    def frame_of(photo: int) -> Array:
        classmate = photos.attempts((photos.owners[photo] + 1) % len(photos.people))
        behind = next(people.sightings[n] for n in classmate if people.sightings[n].finds)
        front = Sighting(in_room(people, side_lit, 1, photo), people.sightings[photo].finds)
        return in_front_of(front, behind)

    scores = measure(photos, matcher_for(people, frame_of))
    front, behind = (int(sum(named > THRESHOLD)) for named in (scores.right, scores.wrong))
    return {"frames": len(scores.right), "front": front, "behind": behind}


def measure_set(people: FaceSet) -> dict[str, Any]:
    good = measure(people.photos, people.matcher(people.probes(people.sightings)))
    rates = {GOOD_LIGHT: good.rates(THRESHOLD)} | {
        f"{name}, {degree}": rates_in(people, room, strength)
        for name, room in ROOMS.items()
        for degree, strength in STRENGTHS.items()
    }
    worst = good.worst_person(THRESHOLD)
    return {"rates": rates, "worst_person": worst, "named": named_with_a_classmate(people)}


def run() -> Report:
    cv2.setNumThreads(1)
    sets = {name: measure_set(FaceSet.load(name)) for name in SETS}
    rows = {row: {n: sets[n]["rates"][row] for n in SETS} for row in sets["Yale"]["rates"]}
    notes = [
        f"{name}: the worst person is accepted in {found['worst_person']:.0f}% of frames in good"
        " light. Of {frames} frames with two people, {front} name the one in front and {behind}"
        " someone else.".format(**found["named"])
        for name, found in sets.items()
    ]
    return Report(sets, "\n".join([*table_of(rows), "", *notes]))
