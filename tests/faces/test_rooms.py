"""Who logs in when the room is bad, or there are two people in it."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from ai_maze.capture.photos import read_photo
from ai_maze.login.gallery import open_gallery
from benchmarks.face_rooms import ROOMS, in_front_of
from face_auth import Conditions, Find, Sighting, Smear, describe
from tests.faces.portraits import in_room, portrait
from tests.faces.test_gallery import who


@pytest.mark.parametrize("room", ROOMS)
def test_a_bad_room_lets_in_a_player_and_no_stranger(gallery, look, seen, room):
    named = [who(gallery, look(in_room(room, seen(person), 0.8))) for person in (0, 2)]
    assert named == ["Ann", None]


def test_a_smear_and_noise_are_measured(look, seen):
    moving = describe(look(cv2.blur(portrait(0), (15, 1)))).conditions
    assert moving.smear == pytest.approx((15 / seen(0).finds[0].side, 0), abs=0.02)
    still, dim = (
        describe(s).conditions for s in (seen(0), look(in_room("Dim and noisy", seen(0))))
    )
    assert (still.smear, dim.smear) == (Smear(), Smear())
    assert still.grain < 8 < 20 < dim.grain


@pytest.mark.parametrize(
    ("room", "allowance"),
    [
        (Conditions(grain=15, shade=0.3), 1),
        (Conditions(grain=31), 1 + 0.07 * 4),
        (Conditions(smear=Smear(0.1)), 1 + 2 * 0.1),
        (Conditions(shade=0.8), 1 + 0.45 * 0.5),
    ],
)
def test_only_noise_smear_and_shade_raise_the_gain(background, seen, room, allowance):
    sample = replace(describe(seen(0)), conditions=room)
    assert background.probe(sample).allowance == pytest.approx(allowance)


@pytest.mark.parametrize(("person", "name"), [(0, "Ann"), (2, None)])
def test_a_well_lit_player_behind_is_not_the_one_who_logs_in(gallery, look, seen, person, name):
    front = Sighting(in_room("Side-lit", seen(person)), seen(person).finds)
    assert who(gallery, look(in_front_of(front, seen(1)))) == name


def test_two_faces_about_as_near_name_nobody(gallery, look, seen, cli, tmp_path):
    frame = in_front_of(seen(0), seen(1), share=0.95)
    assert gallery.identify(look(frame)).contested
    cv2.imwrite(str(tmp_path / "two.png"), frame)
    [row] = cli("faces", "identify", tmp_path / "two.png", "--json")[1]
    assert (row["name"], row["unclear"]) == (None, True)


def test_clutter_neither_hides_a_player_nor_rivals_them(gallery, seen):
    stripes = np.tile(np.random.default_rng(0).integers(0, 256, 320, np.uint8), (240, 1))
    frame, [face] = np.hstack([seen(0).grey, stripes]), seen(0).finds
    larger, smaller = (Find(480, 120, face.side * share, 0, 5) for share in (1.1, 0.9))
    assert who(gallery, Sighting(frame, [larger, face])) == "Ann"
    assert who(gallery, Sighting(frame, [face, smaller])) == "Ann"


def test_a_real_face_lit_from_one_side_comes_before_a_classmate(folders, look, shared_data):
    def photo(person, number):
        [file] = shared_data.glob(f"faces/yale/{person}/{number:02}.*")
        return read_photo(file)

    gallery, frame = open_gallery(folders), np.full((480, 680, 3), 250, np.uint8)
    for person, numbers in (("s13", (1, 3, 8, 9, 10)), ("s14", (2, 3, 8, 9, 10))):
        gallery.enrol(person, person, [describe(look(photo(person, n))) for n in numbers])
    frame[-243:, :320] = photo("s13", 7)
    frame[40:186, -192:] = cv2.resize(photo("s14", 5), (192, 146), interpolation=cv2.INTER_AREA)
    assert gallery.identify(look(frame)).key == "s13"


@pytest.mark.parametrize("order", [1, -1])
def test_a_leaning_player_is_found_on_either_side_of_a_clear_classmate(look, order):
    behind = np.pad(cv2.resize(portrait(1), (240, 180)), ((0, 60), (0, 0), (0, 0)), "edge")
    sighting = look(np.hstack([portrait(0, tilt=35), behind][::order]))
    assert sighting.finds[0].x == pytest.approx(160 if order > 0 else 400, abs=25)


def test_a_weakly_found_face_beside_the_player_is_a_rival(gallery, seen):
    [face], [other] = seen(0).finds, seen(1).finds
    weak = other._replace(x=other.x + 320, votes=4)
    assert gallery.identify(
        Sighting(np.hstack([seen(0).grey, seen(1).grey]), [face, weak])
    ).contested


def test_a_known_smear_is_undone():
    sharp = portrait(0)[..., 0]
    smeared = cv2.blur(sharp, (15, 1))
    undone = Conditions(30, 200, smear=Smear(0.1)).undone(smeared, side=150)  # the same tones
    assert cv2.norm(undone, sharp) < 0.8 * cv2.norm(smeared, sharp)
