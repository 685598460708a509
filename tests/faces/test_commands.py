import struct

import cv2
import numpy as np
import pytest

from ai_maze.capture import photos
from ai_maze.storage.errors import UserError
from tests.faces.portraits import portrait, save_portraits


@pytest.fixture
def album(tmp_path):
    (tmp_path / "фото 写真").mkdir()
    return tmp_path / "фото 写真"


def save(path, image):
    path.write_bytes(cv2.imencode(path.suffix.lower(), image)[1].tobytes())
    return path


def save_sideways(path, image):
    """A JPEG as a phone held upright saves it: on its side, with EXIF orientation 6."""
    jpeg = cv2.imencode(".jpg", cv2.rotate(image, cv2.ROTATE_90_COUNTERCLOCKWISE))[1].tobytes()
    exif = b"Exif\0\0MM" + struct.pack(">HIHHHIHHI", 42, 8, 1, 0x112, 3, 1, 6, 0, 0)
    path.write_bytes(jpeg[:2] + struct.pack(">HH", 0xFFE1, len(exif) + 2) + exif + jpeg[2:])
    return path


def test_enrol_list_identify_and_remove(cli, album, folders):
    assert cli("faces", "enroll", " José ", *save_portraits(album, 0, [0, 1]))[0] == 0
    assert cli("faces", "enroll", "JOSE\u0301", *save_portraits(album, 0, [2]))[0] == 0
    assert cli("faces", "list", "--json")[1] == [{"name": "José", "key": "josé", "samples": 3}]
    tries = [*save_portraits(album, 1, [9]), *save_portraits(album, 0, [9])]
    _, (stranger, player), _ = cli("faces", "identify", *tries, "--json")
    assert stranger.pop("score") < 0.32 < player.pop("score")
    assert stranger == {"file": str(tries[0]), "face": True, "name": None, "best": "José"}
    assert player == {"file": str(tries[1]), "face": True, "name": "José", "best": "José"}
    assert cli("faces", "remove", "josé")[0] == 0
    assert not folders.face_file("josé").exists()
    assert cli("faces", "remove", "josé")[0] == 1
    assert "nobody is registered" in cli("faces", "identify", tries[1])[1]


def test_photos_as_people_have_them(cli, gallery, album):
    face = portrait(0, 9)
    save(album / "grey.png", face[..., 0])
    save(album / "alpha.png", cv2.cvtColor(face, cv2.COLOR_BGR2BGRA))
    save(album / "deep.png", face.astype(np.uint16) * 257)
    save(album / "12 MP.JPG", cv2.resize(face, (4000, 3000)))
    save_sideways(album / "phone.jpg", face)
    assert [row["name"] for row in cli("faces", "identify", album, "--json")[1]] == ["Ann"] * 5


def test_bad_photos_are_named_and_the_rest_go_on(cli, album):
    (album / "notes.jpg").write_text("no picture")
    (album / "empty.png").touch()
    wall = save(album / "wall.png", np.full((99, 99), 128, np.uint8))
    dark = save(album / "dark.png", portrait(0) // 5)
    bad = [album / "notes.jpg", album / "empty.png", album / "missing.png", wall, dark]
    files = [*bad, *save_portraits(album, 0, [1])]
    code, result, errors = cli("faces", "enroll", "Ann", *files, "--json")
    assert (code, result["added"]) == (0, 1)
    assert [row["file"] for row in result["skipped"]] == list(map(str, bad))
    assert "wall.png shows no face" in errors
    assert "dark.png is too dark" in errors
    code, rows, _ = cli("faces", "identify", *files, "--json")
    assert code == 0
    assert ["error" in row for row in rows] == [True] * 3 + [False] * 3
    assert [row["face"] for row in rows] == [False] * 4 + [True] * 2


@pytest.mark.parametrize("command", [("enroll", "Ann"), ("identify",)])
def test_with_no_usable_photo_a_command_fails_in_one_line(cli, folders, command):
    code, _, errors = cli("faces", *command, "missing.png")
    assert (code, errors.count("\n"), "missing.png" in errors) == (1, 1, True)
    assert not folders.faces.exists()


@pytest.mark.parametrize(
    ("name", "reason"),
    [(" ", "empty"), ("x" * 41, "40"), ("GUEST", "guests"), ("Ann Marie", "Ann-Marie")],
)
def test_names_follow_the_screens_rules(cli, album, name, reason):
    cli("faces", "enroll", "Ann-Marie", *save_portraits(album, 0, [0]))
    code, _, errors = cli("faces", "enroll", name, *save_portraits(album, 1, [0]))
    assert (code, reason in errors) == (1, True)


def test_a_name_cannot_leave_the_folder(cli, album, folders):
    cli("faces", "enroll", "../../x", *save_portraits(album, 0, [0]))
    assert list(folders.root.parent.rglob("*.npz")) == [folders.faces / "______x.npz"]


def test_enrolling_a_known_face_under_another_name_warns(cli, gallery, album):
    code, _, errors = cli("faces", "enroll", "Cy", *save_portraits(album, 1, [7]))
    assert (code, "already, as Bo" in errors) == (0, True)


def test_files_that_cannot_be_used_are_named_and_a_later_one_is_kept(cli, gallery, folders, album):
    folders.face_file("ann").write_bytes(b"?")
    np.savez(folders.face_file("cy"), version=2)
    later = folders.face_file("cy").read_bytes()
    code, listed, errors = cli("faces", "list")
    assert (code, listed) == (0, "Bo: 3 samples\n")
    assert "ann.npz is damaged" in errors
    code, _, errors = cli("faces", "enroll", "Cy", *save_portraits(album, 2, [0]))
    assert (code, errors.count("\n"), "later version" in errors) == (1, 1, True)
    assert folders.face_file("cy").read_bytes() == later


def test_a_huge_file_is_refused_unread(album, monkeypatch):
    monkeypatch.setattr(photos, "LARGEST_FILE_MB", 0)
    with pytest.raises(UserError, match="too large"):
        photos.read_photo(*save_portraits(album, 0, [0]))


def test_yale_whom_the_statistic_has_never_seen(cli, shared_data):
    people = [sorted(person.iterdir()) for person in sorted(shared_data.glob("faces/yale/*"))]
    expected = {photo: None for photos in people[::2] for photo in photos}
    for own in people[1::2]:
        name, half = own[0].parent.name, len(own) // 2
        assert cli("faces", "enroll", name, *own[:half])[0] == 0
        expected |= dict.fromkeys(own[half:], name)
    rows = cli("faces", "identify", *expected, "--json")[1]
    pairs = [(row["name"], name) for row, name in zip(rows, expected.values(), strict=True)]
    assert np.mean([found == name for found, name in pairs if name]) >= 0.8
    assert np.mean([found is not None for found, name in pairs if not name]) <= 0.01


def test_a_stranger_joins_a_players_face_only_on_purpose(cli, album):
    own, strange = save_portraits(album, 0, range(5)), save_portraits(album, 1, range(3))

    def enrol(*arguments):
        code, report, errors = cli("faces", "enroll", *arguments, "--json")
        return code, report["samples"], report["unlike_earlier"], "--anyway" in errors

    assert enrol("Émile Roux", *own[:3]) == (0, 3, False, False)
    assert enrol("ÉMILE ROUX", *strange) == (1, 3, True, True)
    assert enrol("émile roux", *own[3:], strange[0]) == (0, 5, True, True)
    assert enrol("Émile Roux", *strange, "--anyway") == (0, 8, True, False)
