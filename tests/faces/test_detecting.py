import cv2
import numpy as np
import pytest

from face_auth import Detector, Find, Flaw, Sighting, brighten, describe, distinct, flaw_of
from tests.faces.portraits import portrait


def flat(level, height=240, width=320):
    return np.full((height, width), level, np.uint8)


def test_gamma_is_045():
    # 255 × (32/255)^0.45 = 100.2 and 255 × (128/255)^0.45 = 187.0
    assert brighten(np.array([[0, 32, 128, 255]], np.uint8)).tolist() == [[0, 100, 187, 255]]


@pytest.mark.parametrize(("level", "after"), [(44, 116), (45, 45)])
def test_only_frames_under_45_are_brightened(look, level, after):
    sighting = look(flat(level))
    assert (sighting.brightness, sighting.grey[0, 0]) == (level, after)


@pytest.mark.parametrize("zoom", [1, 4])
def test_the_box_is_in_the_frames_own_pixels(look, zoom):
    [box] = look(cv2.resize(portrait(0), None, fx=zoom, fy=zoom)).boxes
    centre = np.array([box.x + box.width / 2, box.y + box.height / 2]) / zoom
    assert centre == pytest.approx((160, 122), abs=15)
    assert 110 < box.width / zoom < 170


def test_harder_and_then_looser_searches_are_tried_only_when_needed():
    class Counting:
        def detectMultiScale2(self, frame, *how, **limits):
            searches.append(how)
            return cascade.detectMultiScale2(frame, *how, **limits)

    detector, searches = Detector(), []
    cascade, detector.cascade = detector.cascade, Counting()
    assert detector.look(portrait(0)).boxes
    assert searches == [(1.1, 5)]
    searches.clear()
    assert not detector.look(flat(128)).boxes
    assert searches == [(1.1, 5)] * 4 + [(1.05, 3)]


@pytest.mark.parametrize("tilt", [-32, 32])
def test_a_tilted_head_is_found_and_straightened(look, background, tilt):
    def lean(frame):
        pose = describe(look(frame)).aligned(background.steps).pose
        return np.degrees(np.arctan2(-pose[1, 0], pose[0, 0]))

    assert lean(portrait(0, tilt=tilt)) - lean(portrait(0)) == pytest.approx(tilt, abs=1.5)


def test_a_face_that_fills_the_frame_is_found(look):
    assert not look(portrait(0)[55:200, 100:220]).doubtful


def test_clutter_and_repeats_are_dropped_but_a_second_face_is_not():
    face, again = Find(100, 100, 80, 0, 90), Find(105, 98, 90, 22, 40)
    clutter, nearer = Find(300, 300, 150, 0, 8), Find(300, 100, 120, 0, 35)
    assert distinct([clutter, again, face, nearer]) == [nearer, face]


@pytest.mark.parametrize("shape", [(1, 1), (1, 90_000), (90_000, 1), (30, 30)])
def test_odd_frames_have_no_face(look, shape):
    assert look(flat(90, *shape)).boxes == []


@pytest.mark.parametrize(
    ("spoil", "flaw"),
    [
        (lambda frame: frame, None),
        (lambda frame: flat(128), Flaw.NO_FACE),
        (lambda frame: flat(5), Flaw.TOO_DARK),
        (lambda frame: frame // 4, Flaw.TOO_DARK),
        (lambda frame: np.hstack([frame, portrait(1)]), Flaw.SECOND_FACE),
        (lambda frame: cv2.GaussianBlur(frame, (0, 0), 4), Flaw.BLURRED),
        (lambda frame: cv2.blur(frame, (17, 1)), Flaw.BLURRED),
        (lambda frame: cv2.copyMakeBorder(frame, 120, 120, 160, 160, cv2.BORDER_CONSTANT), None),
    ],
    ids=["good", "wall", "black", "dim", "two", "unfocused", "shaken", "lit in a dark room"],
)
def test_registration_judges_frames(look, spoil, flaw):
    assert flaw_of(look(spoil(portrait(0)))) is flaw


def test_a_far_face_is_too_small_and_a_far_bystander_does_not_matter(look, seen):
    far = cv2.resize(portrait(0), None, fx=0.5, fy=0.5)
    room = cv2.copyMakeBorder(far, 100, 260, 100, 380, cv2.BORDER_CONSTANT, value=(100,) * 3)
    assert flaw_of(look(room)) is Flaw.TOO_SMALL
    near = seen(0)
    behind = Find(30, 30, near.finds[0].side / 3, 0, 50)
    assert flaw_of(Sighting(near.grey, near.brightness, [*near.finds, behind])) is None
