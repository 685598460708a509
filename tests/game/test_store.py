import os

import pytest

from final_mazeT import STORE, Stats, read_result

GOOD = {"mode": "maze", "level": 1, "time_s": 2, "wrong": 0, "efficiency": 1, "score": 5}


def test_all_of_a_file_is_on_disk_before_it_takes_the_old_ones_place(tmp_path, monkeypatch):
    path, synced = tmp_path / "file", []
    path.write_bytes(b"old")
    monkeypatch.setattr(
        os, "fsync", lambda handle: synced.append((os.fstat(handle).st_size, path.read_bytes()))
    )
    STORE.write(path, b"newer")
    assert synced == [(5, b"old")] and path.read_bytes() == b"newer"


def test_stats_that_cannot_be_read_are_reported(tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(5, "Input/output error")

    monkeypatch.setattr(STORE, "read", fail)
    assert Stats.load(tmp_path / "ann.json").history == []
    assert list(STORE.notices) == ["Could not read ann.json: Input/output error"]


@pytest.mark.parametrize(
    ("key", "too_much"),
    [("level", 1e9), ("wrong", 1e9), ("time_s", 1e9), ("score", 1e15), ("efficiency", 1.01)],
)
def test_a_result_counts_only_with_every_number_in_its_range(key, too_much):
    assert read_result(GOOD | {key: 0}) and read_result(GOOD | {key: 1})
    assert not read_result(GOOD | {key: too_much}) and not read_result(GOOD | {key: -1})
