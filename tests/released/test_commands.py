"""Every released command keeps its flags and its JSON keys. It may gain more."""

import json
import os

import pytest

from tests.released import commands
from tests.released.running import PROJECT, copy_of_data, python, report, stored

RELEASED = stored("commands.json")


@pytest.mark.parametrize("name", RELEASED["flags"])
def test_it_keeps_its_flags(tmp_path, name):
    assert set(commands.offered(tmp_path, name)) >= set(RELEASED["flags"][name])


@pytest.mark.parametrize("name", RELEASED["keys"])
def test_it_keeps_its_json_keys(tmp_path, window, monkeypatch, name):
    monkeypatch.chdir(data := copy_of_data(tmp_path))
    assert set(commands.keys_reported(data, name)) >= set(RELEASED["keys"][name])


def test_the_hand_commands_keep_their_json_keys(tmp_path):
    if not (models := os.environ.get("AI_MAZE_TEST_MODELS")):
        pytest.skip("AI_MAZE_TEST_MODELS does not name a folder that `hands setup` has filled")
    ready = report(tmp_path, "hands", "setup", "--from", models)
    assert set(ready) >= {"folder", "models", "downloaded"}
    (row,) = report(tmp_path, "hands", "read", commands.ANN / "0.jpg")
    assert set(row) >= {"file", "direction", "angle", "hand"}


def test_the_launcher_prints_nothing_but_the_json(tmp_path):
    out = python(tmp_path, PROJECT / "launch.py", "--data-dir", tmp_path, "city", "list", "--json")
    assert json.loads(out)[0]["built_in"]
