"""Drawn people, whom the cascade finds and the matcher tells apart, for tests without photos."""

import cv2
import numpy as np

from benchmarks.face_rooms import ROOMS

SIZE = (320, 240)


def portrait(person, shot=0, tilt=0):
    """A BGR frame. Each shot of a person is placed, lit and speckled a little differently."""
    luck = np.random.default_rng([person, shot])
    warp = cv2.getRotationMatrix2D((160, 120), tilt + luck.uniform(-3, 3), luck.uniform(0.95, 1.05))
    warp[:, 2] += luck.uniform(-8, 8, 2)
    frame = cv2.warpAffine(_head(person), warp, SIZE, borderMode=cv2.BORDER_REPLICATE)
    frame = frame * luck.uniform(0.85, 1.05) + luck.normal(0, 2, frame.shape)
    return cv2.cvtColor(np.clip(frame, 0, 255).astype(np.uint8), cv2.COLOR_GRAY2BGR)


def in_room(room, sighting, strength=1):
    return ROOMS[room](sighting.grey, sighting.finds[0], strength, np.random.default_rng(0))


def save_portraits(folder, person, shots):
    """The paths of these shots, saved as PNG files."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{person}-{shot}.png" for shot in shots]
    for path, shot in zip(paths, shots, strict=True):
        path.write_bytes(cv2.imencode(".png", portrait(person, shot))[1].tobytes())
    return paths


def _head(person):
    looks = np.random.default_rng(person)
    apart, brow, nose, mouth, lips = looks.integers((21, 10, 16, 36, 14), (27, 15, 23, 44, 24))
    head = np.full(SIZE[::-1], 100, np.float32)

    def blob(x, y, width, height, shade):
        cv2.ellipse(head, (160 + int(x), 120 + int(y)), (int(width), height), 0, 0, 360, shade, -1)

    blob(0, 0, 58, 78, 185)
    for x in (-apart, apart):
        blob(x, -17, 17, 11, 135)
        blob(x, -16 - brow, 16, 3, 70)
        blob(x, -15, 9, 4, 45)
    blob(0, -2, 5, 18, 210)
    blob(0, nose, 11, 4, 110)
    blob(0, mouth, lips, 4, 85)
    skin = cv2.GaussianBlur(looks.normal(0, 55, head.shape), (0, 0), 1.8)
    return cv2.GaussianBlur(head, (0, 0), 1.8) + skin
