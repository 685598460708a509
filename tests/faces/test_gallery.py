import io
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import face_auth
from ai_maze.login.gallery import open_gallery
from face_auth import FaceFileError, Find, Sighting
from tests.faces.portraits import portrait

FIRST_VERSION = Path(__file__).parent.parent / "formats" / "face-1.npz"


def altered(saved, **changes):
    file = io.BytesIO()
    np.savez(file, **{**np.load(io.BytesIO(saved)), **changes})
    return file.getvalue()


def who(gallery, sighting):
    match = gallery.identify(sighting)
    return match.name if match.accepted else None


def test_players_are_known_after_a_restart_and_strangers_are_not(gallery, folders, seen):
    again = open_gallery(folders)
    assert [who(again, seen(person)) for person in range(4)] == ["Ann", "Bo", None, None]


def test_a_player_is_known_tilted_and_in_the_dark(gallery, look):
    assert who(gallery, look(portrait(1, 5, tilt=25) // 5)) == "Bo"


def test_noise_is_nobody_and_doubtful_noise_is_not_even_a_face(gallery):
    stripes = np.tile(np.random.default_rng(0).integers(0, 256, 320, np.uint8), (240, 1))
    assert who(gallery, Sighting(stripes, [Find(160, 120, 140, 0, 99)])) is None
    assert gallery.identify(Sighting(stripes, [Find(160, 120, 140, 0, 5)])) is None


def test_there_is_no_match_without_a_face_or_a_player(gallery, seen):
    assert gallery.identify(Sighting(seen(0).grey, [])) is None
    gallery.remove("ann")
    gallery.remove("bo")
    assert gallery.identify(seen(0)) is None


def test_the_file_holds_features_and_no_picture(gallery, folders):
    with np.load(folders.face_file("ann"), allow_pickle=False) as file:
        shapes = {name: file[name].shape for name in file}
        points = file["orb_counts"].sum()
    assert shapes == {
        "version": (),
        "name": (),
        "lbp": (3, 5900),
        "histogram": (3, 144),
        "orb": (points, 34),
        "orb_counts": (3,),
    }


def test_the_first_versions_file_still_logs_its_player_in(folders, seen):
    folders.faces.mkdir(parents=True)
    shutil.copy(FIRST_VERSION, folders.face_file("josé"))
    gallery = open_gallery(folders)
    assert gallery.identify(seen(0)).score > 2 * face_auth.THRESHOLD
    assert [who(gallery, seen(0)), who(gallery, seen(1))] == ["José", None]


def test_samples_from_two_running_copies_add_up(gallery, folders, samples):
    open_gallery(folders).enrol("ann", "Ann", samples(0))
    gallery.enrol("ann", "Ann", samples(0))
    assert gallery.sample_count("ann") == 9


def test_the_oldest_samples_make_way(gallery, samples, seen, monkeypatch):
    monkeypatch.setattr(face_auth, "MOST_SAMPLES", 3)
    gallery.enrol("ann", "Ann", samples(2))
    assert [who(gallery, seen(0)), who(gallery, seen(2))] == [None, "Ann"]


def test_renaming_and_removing(gallery, folders, seen):
    folders.face_file("ann").rename(folders.face_file("李明"))
    gallery.rename("李明", "李明")
    gallery.rename("faceless", "Faceless")
    gallery.remove("bo")
    assert open_gallery(folders).names == gallery.names == {"李明": "李明"}
    assert who(gallery, seen(0)) == "李明"


def test_a_face_under_another_name_is_noticed_and_locks_nobody_out(gallery, samples, seen):
    assert gallery.lookalike(samples(0)).name == "Ann"
    assert gallery.lookalike(samples(0), but="ann") is None
    assert gallery.lookalike(samples(2)) is None
    gallery.enrol("annie", "Annie", samples(0))
    assert who(gallery, seen(0)) in {"Ann", "Annie"}


DAMAGE = {
    "empty": lambda saved: b"",
    "text": lambda saved: b"not a face",
    "cut short": lambda saved: saved[: len(saved) // 2],
    "pickle": lambda saved: altered(saved, name=np.array([{}], object)),
    "wrong size": lambda saved: altered(saved, lbp=np.zeros((3, 59))),
    "not a number": lambda saved: altered(saved, lbp=np.full((3, 5900), np.nan)),
    "uneven": lambda saved: altered(saved, histogram=np.zeros((2, 144))),
    "no samples": lambda saved: altered(
        saved, lbp=[], histogram=[], orb=[], orb_counts=np.zeros(0, int)
    ),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_costs_only_its_player_who_can_register_again(
    gallery, folders, seen, samples, damage
):
    path = folders.face_file("ann")
    path.write_bytes(damaged := damage(path.read_bytes()))
    gallery.reload()
    [problem] = gallery.problems
    assert (problem.key, str(problem)) == ("ann", "The face file ann.npz is damaged.")
    assert who(gallery, seen(1)) == "Bo"
    gallery.enrol("ann", "Ann", samples(0))
    assert (gallery.problems, who(gallery, seen(0))) == ([], "Ann")
    assert path.with_name("ann.npz.damaged-1").read_bytes() == damaged


@given(st.integers(-400, 400), st.integers(1, 255))
def test_a_changed_byte_is_harmless_or_noticed(place, flip):
    saved = bytearray(FIRST_VERSION.read_bytes())
    saved[place] ^= flip
    try:
        name, stored = face_auth.decode(FIRST_VERSION, bytes(saved))
    except FaceFileError as problem:
        assert not problem.later
    else:
        assert (name, len(stored)) == ("José", 2)


def test_a_later_versions_file_is_left_alone(gallery, folders, samples):
    path = folders.face_file("ann")
    path.write_bytes(later := altered(path.read_bytes(), version=2))
    gallery.reload()
    assert (gallery.names, gallery.problems[0].later) == ({"bo": "Bo"}, True)
    with pytest.raises(FaceFileError, match="later version"):
        gallery.enrol("ann", "Ann", samples(0))
    with pytest.raises(FaceFileError, match="later version"):
        gallery.rename("ann", "ANN")
    assert path.read_bytes() == later


def test_the_files_that_macos_leaves_on_a_usb_stick_are_not_faces(gallery, folders):
    (folders.faces / "._ann.npz").write_bytes(b"\0\5\26\7")
    assert open_gallery(folders).problems == []
