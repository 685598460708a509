"""A made-up webcam."""

import threading
import time

import cv2

from ai_maze.capture import camera
from tests.faces.portraits import portrait


class Webcam:
    """Stands in for the device. It loops `pictures`, and its reads fail while there are none."""

    def __init__(self):
        self.indexes, self.pictures = {0}, []
        self.answers = threading.Event()
        self.answers.set()
        self.users = self.reads = 0
        self.silent_backends = set()

    def show(self, person, shots=range(10, 16)):
        self.pictures = [portrait(person, shot) for shot in shots]

    def capture(self, index, backend):
        self.answers.wait()
        self.users += index in self.indexes
        return Capture(self, index in self.indexes, backend in self.silent_backends)


class Capture:
    def __init__(self, webcam, opened, silent):
        self.webcam, self.opened, self.silent = webcam, opened, silent

    def isOpened(self):
        return self.opened

    def read(self):
        time.sleep(0.02)
        pictures = [] if self.silent else self.webcam.pictures
        self.webcam.reads += 1
        return (True, pictures[self.webcam.reads % len(pictures)]) if pictures else (False, None)

    def release(self):
        self.webcam.users -= self.opened


def plug_in(monkeypatch):
    """With the waits that are meant for people cut short."""
    device = Webcam()
    monkeypatch.setattr(cv2, "VideoCapture", device.capture)
    monkeypatch.setattr(camera, "why_closed", lambda *_, **__: camera.Fault.ABSENT)
    monkeypatch.setattr(camera, "FAILING_FOR", 0.1)
    monkeypatch.setattr(camera, "BLACK_AFTER", 0.1)
    return device
