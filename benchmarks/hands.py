"""Steering by hand: how often it is right, how fast it tracks, and what it costs the game.

It uses the models in AI_MAZE_TEST_MODELS, or else those that `hands setup` put in the data folder.
"""

from __future__ import annotations

import csv
import itertools
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
import pygame

from ai_maze.addon import Report
from ai_maze.addons.hands import models
from ai_maze.addons.hands.pointing import Compass
from ai_maze.addons.hands.steering import HandSteering
from ai_maze.addons.hands.vision import HandFinder
from ai_maze.capture.camera import Pixels
from ai_maze.capture.photos import read_photo
from ai_maze.storage.errors import UserError
from ai_maze.storage.folders import Folders
from benchmarks import SHARED_DATA
from benchmarks.measure import guest_visit
from final_mazeT import (
    DOWN,
    LEFT,
    MAZE,
    RIGHT,
    TICK_RATE,
    UP,
    Direction,
    Event,
    Overlay,
    PlayScene,
    Setup,
)

HANDS = SHARED_DATA / "hands"
OPEN_HANDS = {"people": ("four_",), "closeups": ("four.", "palm.", "stop.", "stop_inv.")}
WEBCAM, WEBCAM_RATE = (640, 480), 30
HOLD_FRAMES, PLAY_SECONDS = 15, 12
TURN_FRAMES = {"turning": 7, "jumping": 1}  # a quick wrist, and a cut that always loses the track
# What the player means by an upright hand that is turned anticlockwise, as the camera sees it.
QUARTERS = (UP, RIGHT, DOWN, LEFT)
# An open room with no enemies, so that the game lasts and every turn can be taken at once.
WALL, OPEN = "#" * 39, f"#{'':.^37}#"
ROOM = (WALL, f"#{'E':.<37}#", *[OPEN] * 8, f"#{'P':.^37}#", *[OPEN] * 9, WALL)


def turned(photo: Pixels, degrees: float) -> Pixels:
    height, width = photo.shape[:2]
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    return cv2.warpAffine(photo, turn, (width, height))


def darkened(photo: Pixels) -> Pixels:
    noise = np.random.default_rng(0).normal(0, 2, photo.shape)
    return np.asarray((photo / 4 + noise).clip(0, 255), np.uint8)


# Each changes a photo, and the angle of the hand in it.
COPIES: dict[str, Callable[[Pixels, float], tuple[Pixels, float]]] = {
    "plain": lambda photo, angle: (photo, angle),
    "mirrored": lambda photo, angle: (cv2.flip(photo, 1), 180 - angle),
    "tilted": lambda photo, angle: (turned(photo, 15), angle + 15),
    "darker": lambda photo, angle: (darkened(photo), angle),
}


def references(folder: str) -> Iterator[tuple[str, Pixels, str]]:
    for row in csv.DictReader((HANDS / folder / "reference.csv").read_text().splitlines()):
        photo = np.rot90(read_photo(HANDS / folder / row["file"]), int(row["rot90_ccw"]))
        yield row["file"], photo.copy(), row["angle_deg_ccw_from_right"]


def accuracy(finder: HandFinder) -> dict[str, dict[str, int]]:
    def direction(photo: Pixels) -> Direction | None:
        hand = finder.scour(photo)
        return Compass().nearest(hand.angle) if hand and hand.is_open else None

    hands = [
        (photo, float(angle))
        for folder, names in OPEN_HANDS.items()
        for file, photo, angle in references(folder)
        if angle and file.startswith(names)
    ]
    empty = [photo for _, photo, _ in references("none")]
    return {
        name: {
            "open_hands": len(hands),
            "agreed": sum(
                direction(photo) is Compass().nearest(angle)
                for photo, angle in itertools.starmap(copy, hands)
            ),
            "without_a_hand": len(empty),
            "false_directions": sum(bool(direction(copy(photo, 0)[0])) for photo in empty),
        }
        for name, copy in COPIES.items()
    }


def webcam_view(degrees: float) -> Pixels:
    photo = read_photo(HANDS / "closeups" / "palm.jpg")
    turn = cv2.getRotationMatrix2D((photo.shape[1] / 2, photo.shape[0] / 2), degrees, 1)
    shift = np.subtract(WEBCAM, photo.shape[1::-1]) / 2
    centred = np.add(turn, np.outer(shift, (0, 0, 1)))
    return cv2.warpAffine(photo, centred, WEBCAM, borderMode=cv2.BORDER_REPLICATE)


def tracking(finder: HandFinder) -> dict[str, float]:
    """One thread's CPU time: a hand that turns 6° a frame, and one that jumps 90°."""

    def ms_a_tracked_frame(degrees: int, count: int) -> float:
        frames = [webcam_view(degrees * index) for index in range(count)]
        hand, tracked, start = None, 0, time.thread_time()
        for index, frame in enumerate(frames):
            hand = finder.follow(frame, hand, index / WEBCAM_RATE)
            tracked += hand is not None
        return (time.thread_time() - start) * 1000 / tracked

    turning, jumping = ms_a_tracked_frame(6, 120), ms_a_tracked_frame(90, 20)
    return {
        "tracked_fps": round(1000 / turning, 1),
        "jump_cpu_ms": round(jumping),
        "jump_over_tracked": round(jumping / turning, 1),
    }


def film(path: Path, turn_frames: int) -> None:
    """A hand that makes a quarter turn twice a second, over so many frames.

    The brightness of a corner tells which quarter a frame is nearest.
    """
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), WEBCAM_RATE, WEBCAM)
    for quarter, step in itertools.product(range(len(QUARTERS)), range(HOLD_FRAMES)):
        quarters = quarter + min(1, step / turn_frames)
        frame = webcam_view(90 * quarters)
        frame[:16, :16] = 64 * (round(quarters) % len(QUARTERS)) + 32
        writer.write(frame)
    writer.release()


class Stopwatch(Overlay):
    """Times each change of direction, from the camera's first frame of it to the game's tick.

    As with a key, the player then turns on reaching the next tile. That wait is not counted.
    """

    def __init__(self, steering: HandSteering) -> None:
        self.steering = steering
        self.shown: Direction | None = None
        self.since: float | None = None
        self.changes = 0
        self.delays: list[float] = []

    def tick(self, play: PlayScene, events: Sequence[Event]) -> None:
        tracker = self.steering.tracker
        assert tracker and tracker.camera.frame
        frame = tracker.camera.frame
        shown = QUARTERS[frame.pixels[4, 4, 1] // 64]
        if self.shown and shown is not self.shown:
            self.since, self.changes = frame.time, self.changes + 1
        self.shown = shown
        if self.since and tracker.reading.gesture.direction is shown:
            self.delays.append((time.monotonic() - self.since) * 1000)
            self.since = None


def frames_a_second(play: PlayScene, seconds: float) -> float:
    """Run the game as `Shell.run` does."""
    clock, frames, start = pygame.time.Clock(), 0, time.perf_counter()
    while (passed := time.perf_counter() - start) < seconds:
        play.game.frame(clock.tick(TICK_RATE) / 1000)
        pygame.display.flip()
        frames += 1
    return round(frames / passed, 1)


def playing(source: Path, turn_frames: int) -> dict[str, float]:
    with guest_visit() as visit, tempfile.TemporaryDirectory() as scratch:
        models.copy(visit.folders.models, source)
        steering = HandSteering.of(visit)
        steering.source = str(Path(scratch) / "hand.avi")
        film(Path(steering.source), turn_frames)
        play = PlayScene(visit.game, MAZE, Setup(layout=ROOM))
        visit.game.push(play)
        alone = frames_a_second(play, 3)
        steering.switch_on()
        frames_a_second(play, 3)  # while the models load
        stopwatch = Stopwatch(steering)
        play.overlays.append(stopwatch)
        steered = frames_a_second(play, PLAY_SECONDS)
        steering.switch_off()
    return {
        "game_fps": steered,
        "game_fps_without_hand": alone,
        "changes": stopwatch.changes,
        "changes_followed": len(stopwatch.delays),
        "latency_median_ms": round(statistics.median(stopwatch.delays)),
        "latency_worst_ms": round(max(stopwatch.delays)),
    }


def run() -> Report:
    if not HANDS.is_dir():
        raise UserError(f"This benchmark needs the photos in {HANDS}.")
    source = Path(os.environ.get("AI_MAZE_TEST_MODELS") or Folders.default().models)
    finder = HandFinder(source)
    cv2.setNumThreads(1)
    agreement, speed = accuracy(finder), tracking(finder)
    for way, frames in TURN_FRAMES.items():
        speed |= {f"{way}_{name}": value for name, value in playing(source, frames).items()}
    lines = [
        f"{name}: {row['agreed']} of {row['open_hands']} open hands agree with the reference;"
        f" {row['false_directions']} of {row['without_a_hand']} without a hand get a direction"
        for name, row in agreement.items()
    ]
    lines += [f"{name.replace('_', ' ')}: {value}" for name, value in speed.items()]
    return Report({"accuracy": agreement, **speed}, "\n".join(lines))
