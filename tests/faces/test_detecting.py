import cv2
import numpy as np
import pytest

from ai_maze.login.advice import Advice
from ai_maze.login.flaws import advice_on, flaw_of
from face_auth import BYSTANDER, Find, Sighting, describe, distinct
from tests.faces.portraits import in_room, portrait


def flat(level, height=240, width=320):
    return np.full((height, width), level, np.uint8)


@pytest.mark.parametrize("zoom", [1, 4])
def test_the_box_is_in_the_frames_own_pixels(look, zoom):
    [box] = look(cv2.resize(portrait(0), None, fx=zoom, fy=zoom)).boxes
    centre = np.array([box.x + box.width / 2, box.y + box.height / 2]) / zoom
    assert centre == pytest.approx((160, 122), abs=15)
    assert 110 < box.width / zoom < 170


@pytest.mark.parametrize("tilt", [-32, 32])
def test_a_tilted_head_is_found_and_straightened(look, background, tilt):
    def lean(frame):
        pose = describe(look(frame)).aligned(background.steps).pose
        return np.degrees(np.arctan2(-pose[1, 0], pose[0, 0]))

    assert lean(portrait(0, tilt=tilt)) - lean(portrait(0)) == pytest.approx(tilt, abs=1.5)


def test_a_face_that_fills_the_frame_is_found(look):
    assert look(portrait(0)[55:200, 100:220]).finds[0].sure


def test_clutter_and_repeats_are_dropped_but_a_second_face_is_not():
    face, again = Find(100, 100, 80, 0, 90), Find(105, 98, 90, 22, 40)
    clutter, nearer = Find(300, 300, 150, 0, 2), Find(300, 100, 120, 0, 35)
    assert distinct([clutter, again, face, nearer]) == [nearer, face]


@pytest.mark.parametrize("shape", [(1, 1), (1, 90_000), (90_000, 1), (30, 30)])
def test_odd_frames_have_no_face(look, shape):
    assert look(flat(90, *shape)).boxes == []


@pytest.mark.parametrize(
    ("spoil", "flaw"),
    [
        (lambda frame: frame, None),
        (lambda frame: flat(128), Advice.NO_FACE),
        (lambda frame: flat(5), Advice.TOO_DARK),
        (lambda frame: frame // 4, Advice.TOO_DARK),
        (lambda frame: np.hstack([frame, portrait(1)]), Advice.SECOND_FACE),
        (lambda frame: cv2.GaussianBlur(frame, (0, 0), 4), Advice.BLURRED),
        (lambda frame: cv2.blur(frame, (17, 1)), Advice.BLURRED),
        (lambda frame: cv2.copyMakeBorder(frame, 120, 120, 160, 160, cv2.BORDER_CONSTANT), None),
    ],
    ids=["good", "wall", "black", "dim", "two", "unfocused", "shaken", "lit in a dark room"],
)
def test_registration_judges_frames(look, spoil, flaw):
    assert flaw_of(look(spoil(portrait(0)), BYSTANDER)) is flaw


def test_a_far_face_is_too_small_and_a_far_bystander_does_not_matter(look, seen):
    far = cv2.resize(portrait(0), None, fx=0.5, fy=0.5)
    room = cv2.copyMakeBorder(far, 100, 260, 100, 380, cv2.BORDER_CONSTANT, value=(100,) * 3)
    assert flaw_of(look(room)) is Advice.TOO_SMALL
    near = seen(0)
    behind = Find(30, 30, near.finds[0].side / 3, 0, 50)
    assert flaw_of(Sighting(near.grey, [*near.finds, behind])) is None


@pytest.mark.parametrize(
    ("room", "advice"),
    [
        ("Backlit", Advice.BACKLIT),
        ("Dim and noisy", Advice.TOO_DARK),
        ("Moving", Advice.BLURRED),
        ("Far", Advice.TOO_SMALL),
        ("Side-lit", Advice.SIDE_LIT),
    ],
)
def test_each_bad_room_gets_its_own_advice(look, seen, room, advice):
    assert advice_on(look(in_room(room, seen(0), 1.2))) is advice


def test_a_good_room_needs_no_advice(seen):
    assert advice_on(seen(0)) is None


def test_a_noisy_picture_is_not_registered_from(look):
    noisy = portrait(0) + np.random.default_rng(0).normal(0, 20, (240, 320, 1))
    assert flaw_of(look(noisy.clip(0, 255).astype(np.uint8))) is Advice.TOO_DARK
