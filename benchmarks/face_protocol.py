"""The open-set protocol that every face matcher is measured by.

Everyone enrols with the first half of their photos. Each of the others is tried twice: against
everyone, as a player, and against everyone else, as a stranger. A missed face is a rejection.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from face_auth import Array, Attempt, Match

PATIENCE = 100  # The frames for which someone stays in front of the camera.

Matcher = Callable[[int, Sequence[int]], Match | None]
"""Given a photo and who is enrolled, the best match, whose key is that person's number."""


@dataclass(frozen=True)
class Photos:
    """A set's photos, known by their numbers. `owners` says whose each one is."""

    owners: Array

    @property
    def people(self) -> range:
        return range(self.owners.max() + 1)

    def of(self, person: int) -> list[int]:
        return [int(photo) for photo in np.flatnonzero(self.owners == person)]

    def enrolment(self, person: int) -> list[int]:
        photos = self.of(person)
        return photos[: len(photos) // 2]

    def attempts(self, person: int) -> list[int]:
        return self.of(person)[len(self.enrolment(person)) :]


@dataclass(frozen=True)
class Scores:
    """The best score of every try. Each array has an entry for each, and `owners` says whose."""

    owners: Array
    right: Array
    wrong: Array
    strangers: Array

    def rates(self, threshold: float) -> dict[str, float]:
        tries = {"accepted": self.right, "wrong_name": self.wrong, "strangers": self.strangers}
        return {name: 100 * float(np.mean(scores > threshold)) for name, scores in tries.items()}

    def worst_person(self, threshold: float) -> float:
        accepted = self.right > threshold
        return 100 * min(float(accepted[self.owners == n].mean()) for n in {*self.owners})

    def threshold_for(self, strangers: float) -> float:
        """The lowest threshold that lets in at most this percentage of strangers."""
        return float(np.quantile(self.strangers, 1 - strangers / 100, method="higher"))


def each_frame(matches: list[Match | None], random: np.random.Generator) -> list[Match | None]:
    return matches


def each_login(matches: list[Match | None], random: np.random.Generator) -> list[Match | None]:
    """One login, on frames drawn from all of a person's photos: more variety than a real wait."""
    attempt = Attempt()
    for frame in random.integers(len(matches), size=PATIENCE):
        attempt.add(matches[frame])
    return [attempt.winner]


def measure(
    photos: Photos,
    matcher: Matcher,
    tries: Callable[[list[Match | None], np.random.Generator], list[Match | None]] = each_frame,
) -> Scores:
    rows, random = [], np.random.default_rng(0)
    for person in photos.people:
        galleries = photos.people, [other for other in photos.people if other != person]
        as_player, as_stranger = (
            tries([matcher(photo, players) for photo in photos.attempts(person)], random)
            for players in galleries
        )
        for match, stranger in zip(as_player, as_stranger, strict=True):
            right = match is not None and match.key == str(person)
            wrong = score_of(None if right else match)
            rows.append((person, score_of(match if right else None), wrong, score_of(stranger)))
    return Scores(*np.array(rows).T)


def score_of(match: Match | None) -> float:
    return match.score if match and not match.contested else -np.inf


def from_table(table: dict[int, Array]) -> Matcher:
    """A matcher that looks up each photo's score against each person."""

    def match(photo: int, players: Sequence[int]) -> Match | None:
        if photo not in table:
            return None
        best = max(players, key=lambda person: table[photo][person])
        return Match(str(best), "", float(table[photo][best]))

    return match
