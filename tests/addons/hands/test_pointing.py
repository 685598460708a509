import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai_maze.addons.hands.pointing import Calibration, Compass, Gesture, apart
from ai_maze.storage.folders import PROJECT
from final_mazeT import DOWN, LEFT, RIGHT, UP, parse_stats
from tests.addons.hands.stand_ins import FIST, HALF, hand_at

COMFORTABLE = {UP: 95, RIGHT: 35, DOWN: 215, LEFT: 160}


def gestures(*hands):
    """One after each frame, at 20 frames a second."""
    gesture = Gesture()
    return [gesture := gesture.after(hand, i / 20, Compass()) for i, hand in enumerate(hands)]


@given(st.floats(0, 360))
def test_a_mirror_swaps_left_and_right(angle):
    hand = hand_at(angle)
    assert apart(hand.angle, angle) < 1e-6
    assert apart(hand.mirrored(320).angle, 180 - angle) < 1e-6


def test_the_four_sectors():
    angles = (44, 46, 134, 136, 224, 226, 314, 316)
    assert [*map(Compass().nearest, angles)] == [RIGHT, UP, UP, LEFT, LEFT, DOWN, DOWN, RIGHT]


def test_a_hand_near_a_border_does_not_flicker():
    said = gestures(*map(hand_at, (30, 50, 40, 53, 56, 40, 50, 37, 34)))
    assert [gesture.direction for gesture in said] == [RIGHT] * 4 + [UP] * 4 + [RIGHT]


@pytest.mark.parametrize("unclear", [None, hand_at(0, HALF)])
def test_a_direction_outlasts_a_blur_but_no_more(unclear):
    said = gestures(hand_at(90), *[unclear] * 5)
    assert (said[2].direction, said[5].direction) == (UP, None)


def test_a_fist_stops_at_once_and_closes_once_for_each_opening():
    fist, half = hand_at(90, FIST), hand_at(90, HALF)
    said = gestures(fist, hand_at(90), fist, half, fist, None, fist, hand_at(90), half, fist)
    assert said[2].direction is None
    assert sorted({gesture.closed for gesture in said if gesture.closed >= 0}) == [2 / 20, 9 / 20]


def hold(calibration, *angles, seconds=2.5):
    for frame in range(round(seconds * 20)):
        calibration.watch(angles[frame % len(angles)], 1 / 20)


def test_calibration_takes_each_steady_angle():
    calibration = Calibration()
    for wobbling in ((94, 95, 96), (358, 0, 2), (215,), (160,)):
        hold(calibration, *wobbling)
    assert calibration.angles == {UP: 95, RIGHT: 0, DOWN: 215, LEFT: 160}


def test_calibration_waits_out_a_waving_absent_or_unmoved_hand():
    calibration = Calibration()
    hold(calibration, 60, 120)
    hold(calibration, 90, None)
    assert not calibration.angles
    hold(calibration, 90, seconds=6)
    assert (calibration.asking, calibration.clash) == (RIGHT, UP)


def test_the_saved_form_opens():
    saved = parse_stats((PROJECT / "tests/formats/hands-1.json").read_bytes())["extras"]["hands"]
    compass = Compass.from_saved(saved)
    assert compass.angles == COMFORTABLE and compass.saved() == saved
    assert (compass.nearest(200), Compass().nearest(200)) == (DOWN, LEFT)


@pytest.mark.parametrize(
    "change",
    [
        {"version": 2},
        {"angles": [1, 2, 3, 4]},
        {"angles": {"up": 90}},
        {"angles": {"up": 90, "down": 91, "left": 180, "right": 0}},
        {"angles": {"up": "90", "down": float("nan"), "left": 180, "right": None}},
    ],
)
def test_an_unusable_calibration_gives_the_standard_one(change):
    assert Compass.from_saved(Compass(COMFORTABLE).saved() | change) == Compass()
