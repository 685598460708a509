"""The geometry round the models, and the worker, with made-up models."""

import threading

import cv2
import numpy as np
import pytest

from ai_maze.addons.hands import models, vision
from ai_maze.addons.hands.pointing import Compass, apart
from ai_maze.addons.hands.tracker import Tracker
from ai_maze.addons.hands.vision import HandFinder
from final_mazeT import LEFT
from tests.addons.hands.stand_ins import FIST, drawn_hand, hand_at, save
from tests.desktop import wait_for

PICTURE = np.full((384, 768, 3), 200, np.uint8)  # four times the palm model's scale


class Net:
    def __init__(self, *outputs):
        self.outputs, self.runs = outputs, 0

    def setInput(self, blob):
        self.blob = blob

    def forward(self, names):
        self.runs += 1
        return self.outputs


def upright_hand(presence=1, **shape):
    points = hand_at(shape.pop("angle", 90), wrist=(112, 185), palm=85, **shape).points
    return np.pad(points, ((0, 0), (0, 1))), [presence]


@pytest.fixture
def finder(folders, wheel, monkeypatch):
    """Its palm model sees, twice over, a palm at (400, 208) that points right."""
    proposals, logits = np.zeros((2016, 9, 2)), np.full(2016, -9.0)
    cell = 2 * (12 * 24 + 12)
    proposals[cell : cell + 2, 1:5] = (20, 20), (-10, 0), (0, 0), (10, 0)
    logits[cell : cell + 2] = 3
    nets = {"palm": Net(proposals, logits), "hand": Net(*upright_hand())}
    monkeypatch.setattr(cv2.dnn, "readNetFromTFLite", lambda model: nets[bytes(model[:4]).decode()])
    models.copy(folders.models, wheel)
    return HandFinder(folders.models)


def test_a_palm_becomes_one_crop_round_the_whole_hand(finder):
    (crop,) = finder.palms(PICTURE)
    assert [*crop.centre, crop.side, *crop.up] == pytest.approx([440, 208, 208, 1, 0])


def test_landmarks_are_turned_back_into_the_picture(finder):
    hand = finder.find(PICTURE)
    assert apart(hand.angle, 0) < 1e-6
    assert hand.points[0] == pytest.approx((440 - 73 * 208 / 224, 208))


def test_a_palm_in_a_corner_is_placed_in_the_whole_photo(finder):
    top_left, *_, bottom_right = finder.palms_in_corners(PICTURE)
    assert bottom_right.centre - top_left.centre == pytest.approx((307, 153))
    assert top_left.side == pytest.approx(208 * 0.6, abs=1)


def test_a_palm_is_no_hand_unless_the_landmark_model_agrees(finder):
    finder.landmark_net.outputs = upright_hand(presence=0.7)
    assert finder.find(PICTURE) is None


def test_the_models_get_brightened_rgb(finder):
    finder.find(np.full((50, 50, 3), (10, 20, 50), np.uint8))
    assert finder.landmark_net.blob[0, :, 0, 0] * 255 == pytest.approx((200, 80, 40))


@pytest.mark.parametrize(
    ("seen", "at", "searches"),
    [
        (upright_hand(), 5, False),
        (upright_hand(angle=115), 0.1, False),
        (upright_hand(0.7), 0.1, False),
        (upright_hand(reach=FIST), 0.1, False),
        (upright_hand(0.7, angle=115), 0.1, True),
        (upright_hand(angle=270), 0.1, True),
        (upright_hand(0.2), 0.1, True),
        (upright_hand(reach=FIST), 5, True),
    ],
)
def test_it_searches_again_only_when_in_doubt(seen, at, searches, finder):
    hand = finder.follow(PICTURE, None, 0)
    finder.landmark_net.outputs = seen
    finder.follow(PICTURE, hand, at)
    assert finder.palm_net.runs == 1 + searches


def test_read_gives_a_row_for_every_photo(finder, cli, tmp_path):
    photos = [save(tmp_path / "ruka ž.png", PICTURE), tmp_path / "absent.jpg"]
    code, rows, _ = cli("hands", "read", *photos, "--json")
    assert [row["file"] for row in rows] == [*map(str, photos)]
    assert [row["direction"] for row in rows] == ["right", None]
    assert code == 1 and "absent.jpg" in rows[1]["error"]
    finder.landmark_net.outputs = upright_hand(reach=FIST)
    assert cli("hands", "read", photos[0])[1] == f"{photos[0]}: not open\n"


def test_the_tracker_mirrors_off_the_main_thread_and_ends(finder, folders, tmp_path, monkeypatch):
    threads, infer = set(), vision.infer
    monkeypatch.setattr(
        vision, "infer", lambda *a: threads.add(threading.current_thread()) or infer(*a)
    )
    photo = save(tmp_path / "photos" / "1.png", drawn_hand())
    tracker = Tracker(str(photo.parent), folders.models, Compass())
    assert wait_for(lambda: tracker.reading.gesture.direction, "a direction") is LEFT
    tracker.close()
    (worker,) = threads
    wait_for(lambda: not worker.is_alive(), "the worker to end")


def test_a_tracker_that_cannot_work_says_why(folders, tmp_path):
    photo = save(tmp_path / "photos" / "1.png", drawn_hand())
    tracker = Tracker(str(photo.parent), folders.models, Compass())
    assert "hands setup" in wait_for(lambda: tracker.trouble, "the trouble")
    tracker.close()
