"""A hand's 21 landmarks, and what its shape says."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]

WRIST, MIDDLE_KNUCKLE, MIDDLE_TIP = 0, 9, 12
THUMB = (1, 2, 3, 4)
FINGERS = ((5, 6, 7, 8), (9, 10, 11, 12), (13, 14, 15, 16), (17, 18, 19, 20))  # knuckle to tip

# A finger's reach is how far its tip is from the wrist, over how far its knuckle is.
STRAIGHT = 1.45
CURLED = 1.15


@dataclass(frozen=True, eq=False)
class Hand:
    points: Points  # x and y, in the picture's pixels
    presence: float = 1  # how sure the model is that this is a hand

    @property
    def angle(self) -> float:
        """From the wrist to the middle fingertip, in degrees: 0 is right and 90 is up."""
        dx, dy = self.points[MIDDLE_TIP] - self.points[WRIST]
        return math.degrees(math.atan2(-dy, dx)) % 360

    @property
    def palm_length(self) -> float:
        return self.from_wrist(MIDDLE_KNUCKLE)

    @property
    def is_open(self) -> bool:
        """The middle finger is the pointer, so it alone has to be straight."""
        return self.from_wrist(MIDDLE_TIP) > STRAIGHT * self.palm_length

    @property
    def is_fist(self) -> bool:
        return all(self.from_wrist(tip) < CURLED * self.from_wrist(k) for k, *_, tip in FINGERS)

    def from_wrist(self, landmark: int) -> float:
        return math.dist(self.points[landmark], self.points[WRIST])

    def mirrored(self, width: int) -> Hand:
        return Hand(self.points * (-1, 1) + (width, 0), self.presence)
