"""Hands for tests: made-up landmarks, a drawing that the real models accept, and a puppet."""

import math
import time
from types import SimpleNamespace

import cv2
import numpy as np

from ai_maze.addons.hands.hand import FINGERS, THUMB, Hand
from ai_maze.addons.hands.tracker import Reading, Tracker
from ai_maze.capture.camera import Frame

OPEN, HALF, FIST = 1.9, 1.3, 0.8


def hand_at(angle, reach=OPEN, wrist=(160, 120), palm=40, presence=1):
    """Landmarks that point at an angle, with fingertips `reach` palms from the wrist."""
    upright = np.zeros((21, 2))  # across the palm, and along it
    for across, finger in zip((-0.25, 0, 0.25, 0.5), FINGERS, strict=True):
        upright[list(finger)] = [(across, along) for along in (1, 1.3, (1.3 + reach) / 2, reach)]
    upright[list(THUMB)] = [(-0.2 * joint, 0.2 * joint) for joint in THUMB]
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return Hand(upright @ [[sin, cos], [cos, -sin]] * palm + wrist, presence)


def drawn_hand(angle=90):
    """A picture, 480 pixels square, of an open hand."""
    picture, skin = np.full((480, 480, 3), 204, np.uint8), np.array((120, 150, 205))
    limbs = [
        (84, [(240, 480), (240, 360)]),
        (36, [(215, 340), (165, 295), (135, 255), (112, 228)]),
        (29, [(196, 235), (172, 105)]),
        (29, [(228, 225), (224, 82)]),
        (29, [(259, 230), (274, 98)]),
        (29, [(286, 245), (322, 145)]),
    ]
    for width, line in limbs:
        for share in np.linspace(1, 0.15, 8):  # darker towards the edges, so that it looks round
            shade = (skin * (1.05 - 0.35 * share**3)).tolist()
            cv2.polylines(picture, [np.array(line)], False, shade, int(width * share))
    palm = [(184, 238), (228, 222), (299, 248), (296, 315), (276, 368), (205, 368), (184, 315)]
    cv2.fillConvexPoly(picture, np.array(palm), skin.tolist())
    for crease in ([(196, 262), (212, 295), (228, 350)], [(196, 258), (240, 280), (280, 300)]):
        cv2.polylines(picture, [np.array(crease)], False, (skin * 0.8).tolist(), 2)
    return turned(cv2.GaussianBlur(picture, (0, 0), 2), angle - 90)


def turned(picture, degrees):
    height, width = picture.shape[:2]
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    return cv2.warpAffine(picture, turn, (width, height), borderMode=cv2.BORDER_REPLICATE)


def save(path, picture):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(cv2.imencode(path.suffix, picture)[1].tobytes())
    return path


class Puppet(Tracker):
    """A tracker with no camera, models or thread. It sees `hand` whenever it is told to look."""

    def __init__(self, source, models, compass):
        self.compass, self.reading, self._failure = compass, Reading(), ""
        self.camera = SimpleNamespace(source=source, fault=None, frame=None, next_source="1")
        self.hand, self.closed = None, False

    def look(self):
        if not self.camera.fault:
            frame = self.camera.frame = Frame(np.zeros((240, 320, 3), np.uint8), time.monotonic())
            gesture = self.reading.gesture.after(self.hand, frame.time, self.compass)
            self.reading = Reading(frame, self.hand, gesture)

    def close(self):
        self.closed = True
