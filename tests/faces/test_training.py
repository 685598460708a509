import numpy as np
import pytest

from ai_maze.login import train_background
from benchmarks.face_protocol import Photos, each_login, from_table, measure
from face_auth import Background, Gallery
from tests.faces.portraits import save_portraits


def test_retraining_locks_nobody_out(gallery, folders, seen, tmp_path, monkeypatch):
    monkeypatch.setattr(train_background, "SETTLING_ROUNDS", 1)
    for person in range(10, 16):
        save_portraits(tmp_path / "set" / str(person), person, range(3))
    train_background.main([str(tmp_path / "set"), "-o", str(tmp_path / "new.npz")])
    retrained = Gallery(folders.faces, Background.load(tmp_path / "new.npz"), None)
    matches = [retrained.identify(seen(person)) for person in range(3)]
    assert [match.accepted and match.name for match in matches] == ["Ann", "Bo", False]


def test_training_without_photos_says_so_and_saves_nothing(tmp_path):
    with pytest.raises(SystemExit, match="SET/PERSON/PHOTO"):
        train_background.main([str(tmp_path), "-o", str(tmp_path / "new.npz")])
    assert not (tmp_path / "new.npz").exists()


def test_the_benchmark_counts_as_its_protocol_says():
    # Each of three people enrols with two photos and tries two. Photo 6 shows no face.
    photos = Photos(np.repeat([0, 1, 2], 4))
    first, both, low = np.array([[0.9, 0.1, 0.1], [0.5, 0.9, 0.1], [0.3, 0.1, 0.2]])
    table = {2: first, 3: low, 7: both, 10: first, 11: low}
    scores = measure(photos, from_table(table))
    rates = {"accepted": 2 / 6, "wrong_name": 1 / 6, "strangers": 2 / 6}
    assert scores.rates(0.32) == pytest.approx({name: 100 * rates[name] for name in rates})
    assert scores.worst_person(0.32) == 0
    logins = measure(photos, from_table({2: first, 3: first, 7: low}), each_login)
    assert logins.rates(0.32) == {
        "accepted": pytest.approx(100 / 3),
        "wrong_name": 0,
        "strangers": 0,
    }
