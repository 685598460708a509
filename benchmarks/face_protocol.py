"""The open-set protocol that every face matcher is measured by.

Some people enrol with the first half of their photos. Their other photos are the players' frames,
and everyone else's are the strangers'. A missed face is a rejection. Seeded splits are pooled.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from face_auth import Array, Attempt, Match

SPLITS = 20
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

    def splits(self, share: float = 0.5) -> list[list[int]]:
        orders = [np.random.default_rng(seed).permutation(self.people) for seed in range(SPLITS)]
        return [order[: int(len(order) * share)].tolist() for order in orders]

    def visits(self, players: Sequence[int]) -> Iterator[tuple[int, list[int]]]:
        """Each person, with the photos that they try to log in with."""
        for person in self.people:
            used = len(self.enrolment(person)) if person in players else 0
            yield person, self.of(person)[used:]


@dataclass(frozen=True)
class Scores:
    """The best score of every try. `right` and `wrong` have an entry for each try by a player."""

    right: Array
    wrong: Array
    strangers: Array

    def rates(self, threshold: float) -> dict[str, float]:
        tries = {"accepted": self.right, "wrong_name": self.wrong, "strangers": self.strangers}
        return {name: 100 * float(np.mean(scores > threshold)) for name, scores in tries.items()}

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
    splits: Sequence[Sequence[int]],
    tries: Callable[[list[Match | None], np.random.Generator], list[Match | None]] = each_frame,
) -> Scores:
    right, wrong, strangers = [], [], []
    random = np.random.default_rng(0)
    for players in splits:
        for person, shown in photos.visits(players):
            for match in tries([matcher(photo, players) for photo in shown], random):
                key, score = (match.key, match.score) if match else ("", -np.inf)
                if person in players:
                    right.append(score if key == str(person) else -np.inf)
                    wrong.append(-np.inf if key == str(person) else score)
                else:
                    strangers.append(score)
    return Scores(np.array(right), np.array(wrong), np.array(strangers))


def from_table(table: dict[int, Array]) -> Matcher:
    """A matcher that looks up each photo's score against each person."""

    def match(photo: int, players: Sequence[int]) -> Match | None:
        if photo not in table:
            return None
        best = max(players, key=lambda person: table[photo][person])
        return Match(str(best), "", float(table[photo][best]))

    return match
