import threading
import time
from contextlib import ExitStack

import cv2
import pygame
import pytest

from ai_maze.capture import camera
from ai_maze.login import pins, players, sampling
from ai_maze.login.face_camera import FaceCamera
from ai_maze.login.forms import Waiting
from ai_maze.login.gallery import open_gallery
from ai_maze.login.start_screen import Recognising, StartScreen
from ai_maze.storage.names import Player
from face_auth import Detector, describe
from final_mazeT import Shell
from tests.driver import Driver
from tests.faces.portraits import portrait


class Webcam:
    """Stands in for the device. It loops `pictures`, and its reads fail while there are none."""

    def __init__(self):
        self.indexes, self.pictures = {0}, []
        self.answers = threading.Event()
        self.answers.set()
        self.users = self.reads = 0

    def show(self, person, shots=range(10, 16)):
        self.pictures = [portrait(person, shot) for shot in shots]

    def capture(self, index, backend):
        self.answers.wait()
        self.users += index in self.indexes
        return Capture(self, index in self.indexes)


class Capture:
    def __init__(self, webcam, opened):
        self.webcam, self.opened = webcam, opened

    def isOpened(self):
        return self.opened

    def read(self):
        time.sleep(0.02)
        pictures = self.webcam.pictures
        self.webcam.reads += 1
        return (True, pictures[self.webcam.reads % len(pictures)]) if pictures else (False, None)

    def release(self):
        self.webcam.users -= 1


@pytest.fixture
def webcam(monkeypatch):
    """A made-up webcam, with the waits that are meant for people cut short."""
    device = Webcam()
    monkeypatch.setattr(cv2, "VideoCapture", device.capture)
    monkeypatch.setattr(camera, "why_closed", lambda *_, **__: camera.Fault.ABSENT)
    monkeypatch.setattr(camera, "FAILING_FOR", 0.1)
    monkeypatch.setattr(camera, "BLACK_AFTER", 0.1)
    monkeypatch.setattr(sampling, "SAMPLE_GAP", 0)
    monkeypatch.setattr(Recognising, "FRAME_GAP", 0)
    yield device
    device.answers.set()


@pytest.fixture
def quick_pins(monkeypatch):
    monkeypatch.setattr(pins, "SCRYPT_COST", 16)


def enrol(folders, name, person):
    """As `faces enroll` does it: a face file and nothing else."""
    detector = Detector()
    samples = [describe(detector.look(portrait(person, shot))) for shot in range(5)]
    open_gallery(folders).enrol(Player(name).key, name, samples)


def with_pin(folders, name, pin="1234"):
    player = Player(name)
    pins.Pin.of(folders, player.key).set(pin)
    players.save_name(folders, player)
    return player


class Person(Driver):
    def until(self, condition, patience=60):
        super().until(lambda: time.sleep(0.02) or condition(), patience)

    def settle(self):
        self.until(lambda: not (self.shell.scenes and isinstance(self.scene, Waiting)))

    def fill(self, *answers):
        for answer in answers:
            self.type(answer)
            self.press(pygame.K_RETURN)
        self.settle()

    def choose(self, *labels):
        for label in labels:
            super().choose(label)
            self.settle()

    def sees(self, title):
        self.until(lambda: self.scene.title == title)

    def reads(self, headline):
        self.until(lambda: self.scene.status()[0] == headline)


@pytest.fixture
def arrive(window, folders, webcam, quick_pins):
    """Puts a person at the first screen."""
    with ExitStack() as cleanup:

        def arrive():
            pygame.event.clear()
            person = Person(Shell())
            person.door = StartScreen(person.shell, FaceCamera(folders, None))
            person.shell.push(person.door)
            cleanup.callback(person.shell.stop)
            return person

        yield arrive


def roster(folders):
    return [players.player_of(folders, key) for key in sorted(players.registered_keys(folders))]
