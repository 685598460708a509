import pytest

from face_auth import Attempt, Match

FRAMES = {
    "A": Match("ann", "Ann", 0.5),
    "B": Match("bo", "Bo", 0.5),
    "-": Match("ann", "Ann", 0.3),
    " ": None,
}


def after(frames):
    attempt = Attempt()
    for frame in frames:
        attempt.add(FRAMES[frame])
    return attempt


@pytest.mark.parametrize(
    ("frames", "winner"),
    [("AAAA", "ann"), ("A-AB  AA", "ann"), ("AAABBBB", "bo"), ("-" * 20 + "AAAA", "ann")],
)
def test_four_of_the_last_six_frames_log_in(frames, winner):
    assert not after(frames[:-1]).over
    assert after(frames).over
    assert after(frames).winner.key == winner


@pytest.mark.parametrize("frames", ["A-" * 50, "AB" * 50, "-" * 21 + "A" * 99])
def test_waiting_does_not_let_a_stranger_in(frames):
    attempt = after(frames)
    assert (attempt.over, attempt.winner, attempt.frames) == (True, None, 24)


def test_an_empty_room_uses_up_nothing():
    assert not after(" " * 500).over


def test_the_winner_stays_the_winner():
    assert after("AAAABBBBBB").winner.key == "ann"


def test_progress():
    assert [after(frames).progress for frames in ("", "AB", "A-A", "AAAA")] == [0, 0.25, 0.5, 1]
