"""Finding a hand in a picture, by running MediaPipe's two models on OpenCV.

The palm model looks at the whole picture and proposes crops. The landmark model looks at one crop,
turned so that the fingers point up. From frame to frame the landmarks give the next crop, which
spares the slower palm model.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from ai_maze.addons.hands import models
from ai_maze.addons.hands.hand import MIDDLE_KNUCKLE, WRIST, Hand, Points

PALM_INPUT, LANDMARK_INPUT = 192, 224  # pixels square
OUTPUTS = ("Identity", "Identity_1")  # asked for by name, as OpenCV lists them in another order
ANCHOR_GRIDS = ((24, 2), (12, 6))  # cells across, and anchors in each
SAME_PALM = 0.3  # intersection over union
MOST_PALMS = 3
CORNER = 0.6  # of a photo's width and height, so that the four overlap
LIKELY_PALM = -1.5  # a logit. It is low, to catch a distant hand, as a palm is checked afterwards
PRESENT, SURE, CERTAIN = 0.5, 0.9, 0.95  # the landmark model's belief that a hand is in its crop
OPEN_HAND_BONUS = 1.5  # of several hands the largest steers, and an open one counts as larger
STEADY_LANDMARKS = [0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18]  # those that curling moves least
WELL_LIT, MOST_GAIN = 200, 6  # the level, of 255, to which highlights are raised, and by how much
RECHECK_SECONDS = 1.0  # how often a doubtful or idle hand is compared with any others


class Crop(NamedTuple):
    """A turned square of a picture."""

    centre: Points
    side: float
    up: Points  # a unit vector

    @classmethod
    def round_palm(cls, palm: Points) -> Crop:
        """`palm` is rows of x and y: its box's centre and size, then seven keypoints."""
        centre, size, wrist, _, knuckle, *_ = palm
        up = towards(wrist, knuckle)
        return cls(centre + up * size[1] / 2, 2.6 * size.max(), up)

    @classmethod
    def round_hand(cls, hand: Hand) -> Crop:
        up = towards(hand.points[WRIST], hand.points[MIDDLE_KNUCKLE])
        upright = hand.points[STEADY_LANDMARKS] @ axes(up)
        low, high = upright.min(axis=0), upright.max(axis=0)
        centre, size = axes(up) @ (low + high) / 2, high - low
        return cls(centre + up * size[1] / 10, 2 * size.max(), up)

    @property
    def to_picture(self) -> Points:
        """The affine map from the landmark model's input to the picture."""
        turn = axes(self.up) * self.side / LANDMARK_INPUT
        return np.column_stack([turn, self.centre - turn.sum(axis=1) * LANDMARK_INPUT / 2])

    def covers(self, other: Crop) -> bool:
        return math.dist(self.centre, other.centre) < self.side / 2

    def resembles(self, other: Crop, degrees: float, scale: float) -> bool:
        aligned = self.up @ other.up > math.cos(math.radians(degrees))
        return bool(aligned and 1 / scale < self.side / other.side < scale)


def towards(start: Points, end: Points) -> Points:
    angle = math.atan2(end[1] - start[1], end[0] - start[0])
    return np.array([math.cos(angle), math.sin(angle)])


def axes(up: Points) -> Points:
    """A crop's x and y axes, as columns."""
    return np.array([[-up[1], -up[0]], [up[0], -up[1]]])


def anchors() -> Points:
    """The points that the palm model's proposals are measured from: cell centres, row by row."""
    centres = [
        ((x + 0.5) / cells, (y + 0.5) / cells)
        for cells, each in ANCHOR_GRIDS
        for y, x, _ in np.ndindex(cells, cells, each)
    ]
    return np.array(np.multiply(centres, PALM_INPUT), np.float64)


def merged(palms: Points, scores: Points) -> Iterator[Points]:
    """One palm for each cluster of overlapping proposals, the surest first."""
    while len(palms):
        best = scores.argmax()
        centres, sizes = palms[:, 0], palms[:, 1]
        low, high = centres - sizes / 2, centres + sizes / 2
        shared = (np.minimum(high, high[best]) - np.maximum(low, low[best])).clip(0).prod(axis=1)
        areas = sizes.prod(axis=1)
        same = shared > SAME_PALM * (areas + areas[best] - shared)
        same[best] = True
        yield np.average(palms[same], axis=0, weights=scores[same])
        palms, scores = palms[~same], scores[~same]


def brightened(image: MatLike) -> MatLike:
    """A dim picture, as if it had been exposed for longer."""
    highlights = max(1.0, float(np.percentile(np.asarray(image)[::4, ::4], 99)))
    return cv2.convertScaleAbs(image, alpha=min(max(WELL_LIT / highlights, 1), MOST_GAIN))


def prominence(hand: Hand) -> float:
    return hand.palm_length * (OPEN_HAND_BONUS if hand.is_open else 1)


def infer(net: cv2.dnn.Net, image: MatLike) -> list[Points]:
    net.setInput(cv2.dnn.blobFromImage(image, 1 / 255, swapRB=True))
    return [np.array(output, np.float64).ravel() for output in net.forward(OUTPUTS)]


class HandFinder:
    """Finds one hand in BGR pictures. Use one finder on one thread."""

    def __init__(self, folder: Path) -> None:
        # From bytes, because OpenCV cannot open a non-ASCII path on Windows.
        self.contents = [np.frombuffer(model, np.uint8) for model in models.load(folder)]
        self.palm_net, self.landmark_net = map(cv2.dnn.readNetFromTFLite, self.contents)
        self.anchors = anchors()
        self.search_due = 0.0

    def find(self, picture: MatLike) -> Hand | None:
        """Search the whole picture."""
        return self.best(picture, self.palms(picture))

    def scour(self, photo: MatLike) -> Hand | None:
        """Where there is time: failing that, search its corners enlarged, for a distant hand."""
        return self.find(photo) or self.best(photo, self.palms_in_corners(photo))

    def best(self, picture: MatLike, crops: Iterable[Crop]) -> Hand | None:
        hands: list[Hand] = []
        for crop in crops:
            if not any(Crop.round_hand(hand).covers(crop) for hand in hands):
                hand = self.landmarks(picture, crop)
                if hand.presence >= SURE:
                    hands.append(hand)
        return max(hands, key=prominence, default=None)

    def follow(self, picture: MatLike, last: Hand | None, now: float) -> Hand | None:
        """Look where the hand was in the frame before, and search only if that will not do."""
        hand = self.near(picture, last) if last else None
        steering = hand and hand.is_open and hand.presence >= SURE
        if steering:
            self.search_due = now + RECHECK_SECONDS
        if hand and now < self.search_due:
            return hand
        self.search_due = now + RECHECK_SECONDS
        return self.find(picture) or hand

    def near(self, picture: MatLike, last: Hand) -> Hand | None:
        """The hand, if it has moved little.

        In a crop that no longer fits, the model still sees a hand but gets it wrong: a fist that
        is upside down comes out open. So the less sure it is, the closer the fit must be.
        """
        crop = Crop.round_hand(last)
        hand = self.landmarks(picture, crop)
        degrees, scale = (40, 1.4) if hand.presence >= CERTAIN else (10, 1.15)
        fits = hand.presence >= PRESENT and crop.resembles(Crop.round_hand(hand), degrees, scale)
        return hand if fits else None

    def palms(self, picture: MatLike) -> list[Crop]:
        height, width = picture.shape[:2]
        scale = PALM_INPUT / max(height, width)
        size = max(1, round(width * scale)), max(1, round(height * scale))
        left, top = ((PALM_INPUT - side) // 2 for side in size)
        square = np.zeros((PALM_INPUT, PALM_INPUT, 3), np.uint8)
        small = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
        square[top : top + size[1], left : left + size[0]] = brightened(small)
        proposals, logits = infer(self.palm_net, square)
        likely = logits > LIKELY_PALM
        palms = proposals.reshape(-1, 9, 2)[likely]
        places = [0, *range(2, 9)]  # every row but the size
        palms[:, places] += self.anchors[likely, None] - (left, top)
        scores = 1 / (1 + np.exp(-logits[likely]))
        return [Crop.round_palm(palm) for palm in merged(palms / scale, scores)][:MOST_PALMS]

    def palms_in_corners(self, picture: MatLike) -> Iterator[Crop]:
        spare_y, spare_x = (int(side * (1 - CORNER)) for side in picture.shape[:2])
        height, width = picture.shape[0] - spare_y, picture.shape[1] - spare_x
        for left, top in itertools.product((0, spare_x), (0, spare_y)):
            for crop in self.palms(picture[top : top + height, left : left + width]):
                yield crop._replace(centre=np.add(crop.centre, (left, top)))

    def landmarks(self, picture: MatLike, crop: Crop) -> Hand:
        to_picture = crop.to_picture
        image = cv2.warpAffine(
            picture,
            to_picture,
            (LANDMARK_INPUT, LANDMARK_INPUT),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        points, (presence,) = infer(self.landmark_net, brightened(image))
        in_crop = points.reshape(-1, 3)[:, :2]
        return Hand(in_crop @ to_picture[:, :2].T + to_picture[:, 2], float(presence))
