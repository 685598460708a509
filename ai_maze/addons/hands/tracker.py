"""The worker that turns the camera's newest frame into a gesture."""

from __future__ import annotations

import threading
import time
from pathlib import Path
from typing import NamedTuple

from ai_maze.addons.hands.hand import Hand
from ai_maze.addons.hands.pointing import Compass, Gesture
from ai_maze.capture.camera import Camera, Frame
from ai_maze.storage.errors import UserError

# Seconds
STALE_AFTER = 0.7  # an older sight of the hand no longer steers
STOP_WAIT = 0.3


class Reading(NamedTuple):
    frame: Frame | None = None
    hand: Hand | None = None  # as in a mirror
    gesture: Gesture = Gesture()


class Tracker:
    """Opens the camera when it is made, and keeps `reading` up to date until `close`."""

    def __init__(self, source: str | None, models: Path, compass: Compass) -> None:
        self.compass = compass
        self.reading = Reading()  # replaced whole, so that any thread may read it
        self.camera = Camera(source)
        self._failure = ""
        self._closing = threading.Event()
        self._worker = threading.Thread(target=self._run, args=(models,), name="hands", daemon=True)
        self._worker.start()

    @property
    def trouble(self) -> str:
        """Why it cannot see, and what to do about it; empty while all is well."""
        fault = self.camera.fault
        return f"{fault.title}. {fault.advice}" if fault else self._failure

    @property
    def unseen_for(self) -> float:
        return time.monotonic() - self.reading.gesture.seen

    @property
    def is_fresh(self) -> bool:
        return self.unseen_for <= STALE_AFTER

    def close(self) -> None:
        self._closing.set()
        self.camera.close()
        self._worker.join(STOP_WAIT)

    def _run(self, models: Path) -> None:
        try:
            self._track(models)
        except UserError as error:
            self._failure = str(error)
        except Exception as error:  # the game carries on by keyboard, and says why
            self._failure = f"Hand tracking stopped: {' '.join(str(error).split())[:160]}"

    def _track(self, models: Path) -> None:
        import cv2

        from ai_maze.addons.hands.vision import HandFinder

        finder, hand = HandFinder(models), None
        cv2.setNumThreads(1)  # left alone, the models take every core, the game's included
        try:
            while not self._closing.is_set():
                if frame := self.camera.wait(self.reading.frame):
                    hand = finder.follow(frame.pixels, hand, frame.time)
                    mirrored = hand.mirrored(frame.pixels.shape[1]) if hand else None
                    gesture = self.reading.gesture.after(mirrored, frame.time, self.compass)
                    self.reading = Reading(frame, mirrored, gesture)
        finally:
            cv2.setNumThreads(-1)  # back to OpenCV's own choice
