import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from final_mazeT import STORE, Director, Result, Settings, Stats, Store, parse_stats

SIX_KEYS = {"mode": "maze", "level": 3, "time_s": 9, "wrong": 1, "efficiency": 0.9, "score": 70}
WIN = Result("night", 1, 8.5, 0, 1.0, 900, played="2026-01-01T00:00:00+00:00")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "ai_maze_stats_ann.json"


def record(stats, result=WIN):
    stats.record(result, Director().after_clear())
    STORE.flush()


def test_the_first_format_opens_whole(path):
    shutil.copy(Path(__file__).parents[1] / "formats" / "stats-v1.json", path)
    stats = Stats.load(path)
    assert stats.name == "José"
    assert stats.history[0] == Result("maze", 1, 12.5, 2, 0.93, 810)
    assert stats.history[1][6:] == (False, "2026-12-25T10:00:00+01:00", ("x-ray",), "", 46, 1.005)
    assert stats.settings == Settings(0.2, 1.0, 0.75, True, True, "Explorer", {"stun": ["Q"]})
    assert stats.director("maze") == Director(46, 1.005, 1, 0)
    assert stats.level_reached("maze") == 2


def test_six_keys_and_no_version_are_enough(path):
    path.write_text(json.dumps({"history": [SIX_KEYS]}))
    stats = Stats.load(path)
    assert (stats.level_reached("maze"), stats.level_reached("night")) == (4, 1)
    record(stats)
    saved = json.loads(path.read_bytes())
    assert saved["version"] == 1 and saved["history"][0] == SIX_KEYS
    assert {*SIX_KEYS, "won", "played", "assists"} == saved["history"][1].keys()


def test_results_and_the_director_come_back(path):
    record(Stats.load(path))
    again = Stats.load(path)
    assert again.history == [WIN]
    assert again.director("night").skill == 58 and again.director("maze").skill == 50


def test_switching_the_director_off_keeps_what_it_had_learnt(path):
    stats = Stats.load(path)
    record(stats)
    stats.change_settings(director=False)
    assert stats.director("night") == Director(on=False)
    stats.record(WIN, stats.director("night"))
    stats.change_settings(director=True)
    assert stats.director("night").skill == 58


def test_bad_entries_and_unknown_keys_cost_nothing_and_survive(path):
    bad = [None, 7, {}, {**SIX_KEYS, "level": "x"}, {**SIX_KEYS, "efficiency": 90}]
    before = {"history": [*bad, SIX_KEYS], "pet": "cat", "settings": {"music": "loud", "hue": 3}}
    path.write_text(json.dumps(before))
    stats = Stats.load(path)
    assert len(stats.history) == 1 and stats.settings == Settings()
    assert STORE.notices.pop().endswith("don't count: 5")
    stats.change_settings(speed=0.5)
    record(stats)
    saved = json.loads(path.read_bytes())
    assert saved["history"][:-1] == before["history"] and saved["pet"] == "cat"
    assert saved["settings"] == {"music": "loud", "hue": 3, "speed": 0.5}


@pytest.mark.parametrize(
    "damage", [b"", b'{"history": [', b"[]", b'{"history": 3}', b"\xff\x00\x01"]
)
def test_a_damaged_file_is_set_aside_with_a_message(path, damage):
    for number in (1, 2):
        path.write_bytes(damage)
        record(Stats.load(path))
        assert path.with_name(f"{path.name}.damaged-{number}").read_bytes() == damage
        assert f"damaged-{number}" in STORE.notices[-1]
    assert Stats.load(path).history == [WIN]


def test_a_later_version_is_left_alone(path):
    future = json.dumps({"version": 2, "history": [SIX_KEYS]})
    path.write_text(future)
    stats = Stats.load(path)
    record(stats)
    assert path.read_text() == future and stats.history == [WIN]
    assert all("later version" in notice for notice in STORE.notices) and len(STORE.notices) == 2


def test_two_copies_of_the_game_keep_each_others_results(path):
    first, second = Stats.load(path), Stats.load(path)
    record(first)
    record(second, WIN._replace(score=1))
    assert [result.score for result in Stats.load(path).history] == [900, 1]


def test_a_failed_save_is_told_and_made_up_for(path, monkeypatch):
    def full(path, data):
        raise OSError(28, "No space left on device")

    stats = Stats.load(path)
    with monkeypatch.context() as patch:
        patch.setattr(Store, "replace", staticmethod(full))
        record(stats)
    assert "No space left" in STORE.notices[0]
    record(stats)
    assert len(Stats.load(path).history) == 2


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


def spoilt(fields):
    return st.fixed_dictionaries({key: st.just(value) | JSON for key, value in fields.items()})


@given(
    st.lists(spoilt(WIN._asdict()), max_size=3),
    spoilt(vars(Settings())) | JSON,
    spoilt(vars(Director())) | JSON,
)
def test_any_json_inside_a_stats_file_is_usable(history, settings, director):
    document = {"history": history, "settings": settings, "directors": {"night": director}}
    stats = Stats(Path("unused"), parse_stats(json.dumps(document).encode()))
    assert stats.profile and stats.averages.reason and stats.level_reached("night") >= 1
    assert 0.4 <= stats.director("night").after_death().difficulty <= 1.6
