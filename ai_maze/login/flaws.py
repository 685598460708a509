"""Judging a frame: whether to register from it, and what would help. Importing loads OpenCV."""

from __future__ import annotations

import cv2
import numpy as np

from ai_maze.login.advice import Advice
from face_auth import BESIDE, BYSTANDER, Array, Sighting, as_seen, describe, restored

NEAR_PIXELS, NEAR_SHARE = 100, 0.25  # A face is near enough at either: pixels, or frame heights.
SAMPLE_VOTES = 4  # With fewer it may be a clock on the wall.
SAMPLE_GRAIN = 15
DARK_MEAN = 45
DARK_HIGHLIGHT, LIT_HIGHLIGHT = 55, 100  # The second is for a face in a dark frame.
VEILED_RANGE = 50  # A face against a window spans fewer tones.
WINDOW_TONE, WINDOW_SHARE = 200, 0.1
DEEP_SHADE = 0.55
BLURRED_DETAIL = 1.9  # Sharp faces give 2.2 to 5; a crop blurred by σ 3 gives about 1.8.


def detail_of(crop: Array) -> float:
    """Fine contrast against coarse, in the direction that has least: a shake blurs only one."""
    soft = [cv2.GaussianBlur(crop.astype(np.float32), (0, 0), sigma) for sigma in (1.5, 4)]
    fine, coarse = (np.array([np.diff(s, 2, axis).std() for axis in (0, 1)]) for s in soft)
    return float((fine / (coarse + 1e-6)).min())


def has_second_face(sighting: Sighting, share: float) -> bool:
    return any(other.side > share * sighting.finds[0].side for other in sighting.finds[1:])


def flaw_of(sighting: Sighting) -> Advice | None:
    """What speaks against registering from this frame, if anything."""
    dark = cv2.mean(sighting.grey)[0] < DARK_MEAN
    if not sighting.finds:
        return Advice.TOO_DARK if dark else Advice.NO_FACE
    face, seen = sighting.finds[0], as_seen(sighting)
    crop, (shadow, highlight, grain, *_) = seen.crop(), restored(seen).conditions
    small, lit = face.side < NEAR_PIXELS, highlight >= LIT_HIGHLIGHT
    veiled = highlight - shadow < VEILED_RANGE and not lit
    flaws = (
        (veiled and np.mean(sighting.grey > WINDOW_TONE) > WINDOW_SHARE, Advice.BACKLIT),
        # Highlights, not the mean, so that neither dark skin nor a dark room behind a face counts.
        (np.percentile(crop, 95) < (LIT_HIGHLIGHT if dark else DARK_HIGHLIGHT), Advice.TOO_DARK),
        (has_second_face(sighting, BYSTANDER), Advice.SECOND_FACE),
        (small and face.side < NEAR_SHARE * min(sighting.grey.shape), Advice.TOO_SMALL),
        (face.votes < SAMPLE_VOTES, Advice.NO_FACE),
        (grain > SAMPLE_GRAIN, Advice.TOO_SMALL if small and lit else Advice.TOO_DARK),
        (detail_of(crop) < BLURRED_DETAIL, Advice.BLURRED),
    )
    return next((advice for found, advice in flaws if found), None)


def advice_on(sighting: Sighting) -> Advice | None:
    """The one thing that most stands in the way of a login, if anything does."""
    if has_second_face(sighting, BESIDE):
        return Advice.SIDE_BY_SIDE
    if flaw := flaw_of(Sighting(sighting.grey, sighting.finds[:1])):
        return flaw
    return Advice.SIDE_LIT if describe(sighting).conditions.shade > DEEP_SHADE else None
