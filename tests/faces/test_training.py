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
    # People 0 and 1 enrol with photos 0, 1 and 4, 5; person 2 is the stranger.
    photos = Photos(np.repeat([0, 1, 2], 4))
    right, wrong, low = np.array([[0.9, 0.1], [0.1, 0.9], [0.3, 0.1]])
    table = {2: right, 3: wrong, 7: low, 8: low, 9: low, 10: low, 11: right}  # 6 shows no face.
    rates = measure(photos, from_table(table), [[0, 1]]).rates(0.32)
    assert rates == {"accepted": 25, "wrong_name": 25, "strangers": 25}
    logins = measure(photos, from_table({2: right, 3: right, 8: low}), [[0, 1]], each_login)
    assert logins.rates(0.32) == {"accepted": 50, "wrong_name": 0, "strangers": 0}
