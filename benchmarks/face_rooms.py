"""Bad rooms, simulated on a grey photo that was taken in good light.

Each takes the photo, where its face is, and a strength: 1 is a bad room, 0.5 a mild one.
"""

from __future__ import annotations

from collections.abc import Callable

import cv2
import numpy as np

from face_auth import Array, Find, Sighting, shrink

Random = np.random.Generator
Room = Callable[[Array, Find, float, Random], Array]


def through_sensor(light: Array, noise: float, random: Random) -> Array:
    return np.asarray(np.clip(light + random.normal(0, noise, light.shape), 0, 255), np.uint8)


def backlit(photo: Array, face: Find, strength: float, random: Random) -> Array:
    """A white window all round, which veils the player and leaves a fifth of their contrast."""
    player, x, y, side = np.zeros(photo.shape, np.float32), *map(round, face[:3])
    cv2.ellipse(player, ((x, y), (1.15 * side, 1.55 * side), 0), [1], cv2.FILLED)
    cv2.ellipse(player, ((x, y + 1.6 * side), (2.4 * side, 2 * side), 0), [1], cv2.FILLED)
    cover = cv2.GaussianBlur(player, (0, 0), side * random.uniform(0.02, 0.07))
    veiled = photo * 0.2**strength + strength * random.uniform(15, 45)
    return through_sensor(cover * veiled + (1 - cover) * 250, 2, random)


def dim(photo: Array, face: Find, strength: float, random: Random) -> Array:
    """A quarter of the light, and noise of σ 6."""
    return through_sensor(photo * 0.25**strength, 6 * strength**0.5, random)


def moving(photo: Array, face: Find, strength: float, random: Random) -> Array:
    """Smeared by a tenth of the face's width, within 20° of sideways."""
    length = 0.1 * strength * face.side
    size = int(length) // 2 * 2 + 3
    smear = np.zeros((size, size), np.float32)
    smear[size // 2] = np.clip(length / 2 + 0.5 - abs(np.arange(size) - size // 2), 0, 1)
    turn = cv2.getRotationMatrix2D((size // 2, size // 2), random.uniform(-20, 20), 1)
    turned = cv2.warpAffine(smear, turn, (size, size))
    return through_sensor(cv2.filter2D(photo, -1, turned / turned.sum()), 2, random)


def far(photo: Array, face: Find, strength: float, random: Random) -> Array:
    """At 0.4 of the size, in a frame as large as before."""
    small = shrink(photo, 0.4**strength)
    spare = np.subtract(photo.shape, small.shape)
    padded = np.pad(small, [(rest // 2, rest - rest // 2) for rest in spare], mode="edge")
    return through_sensor(padded, 3, random)


def side_lit(photo: Array, face: Find, strength: float, random: Random) -> Array:
    """One cheek gets a fifth of the other's light."""
    across = (np.arange(photo.shape[1]) - face.x) / face.side * random.choice([-1, 1])
    lit, shade = 0.5 + 0.5 * np.tanh(across * random.uniform(3, 8)), 0.2**strength
    return through_sensor(photo * 1.15 * (shade + (1 - shade) * lit), 2, random)


ROOMS: dict[str, Room] = {
    "Backlit": backlit,
    "Dim and noisy": dim,
    "Moving": moving,
    "Far": far,
    "Side-lit": side_lit,
}


def in_front_of(player: Sighting, classmate: Sighting, share: float = 0.6) -> Array:
    """A white room with the player at the left, and a classmate at a share of their size."""
    frame = np.full((480, 680), 250, np.uint8)
    for seen, width, left, top in ((player, 320, 20, 160), (classmate, int(320 * share), 350, 40)):
        x, y, side, _, _ = seen.finds[0]
        head = cv2.getRectSubPix(seen.grey, (int(1.8 * side),) * 2, (x, y))
        frame[top : top + width, left : left + width] = shrink(head, width / len(head))
    return frame
