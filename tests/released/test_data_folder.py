"""A data folder that the release wrote opens whole, in place and from its backup."""

import json

import numpy as np
import pygame
import pytest

from tests.released import contents
from tests.released.running import STORED, command, copy_of_data, report, stored, trimmed

REPLAYS = sorted(file.name for file in STORED.glob("data/replays/*/*.replay"))


@pytest.fixture(params=["in place", "restored"])
def data(request, tmp_path):
    if request.param == "in place":
        return copy_of_data(tmp_path)
    assert not report(tmp_path / "data", "restore", STORED / "backup.zip")["problems"]
    return tmp_path / "data"


@pytest.mark.parametrize("kind", contents.KINDS)
def test_it_holds_what_it_held(data, kind):
    expected = stored("contents.json")[kind]
    found = json.loads(json.dumps(contents.KINDS[kind](data)))
    assert trimmed(found, expected) == expected
    assert not list(data.rglob("*.damaged-*"))


def test_the_backup_brings_back_every_file(tmp_path):
    def names(folder):
        return {file.relative_to(folder) for file in folder.rglob("*.*")}

    report(tmp_path / "data", "restore", STORED / "backup.zip")
    assert names(tmp_path / "data") >= names(STORED / "data")


def test_restoring_over_the_same_players_doubles_no_result(data):
    assert not report(data, "restore", STORED / "backup.zip")["problems"]
    assert len(contents.export(data)) == len(stored("contents.json")["export"])


@pytest.mark.parametrize("name", REPLAYS)
def test_a_replay_is_drawn_from_start_to_end(tmp_path, window, monkeypatch, name):
    pictures = []

    def look_and_press():
        pictures.append(pygame.surfarray.array2d(pygame.display.get_surface())[::2, 80:600:2])
        end = pygame.event.Event(pygame.KEYDOWN, key=pygame.K_END, scancode=0, mod=0, unicode="")
        pygame.event.post(end if len(pictures) == 1 else pygame.event.Event(pygame.QUIT))

    monkeypatch.setattr(pygame.display, "flip", look_and_press)
    file = STORED / "data" / "replays" / "ann_marie" / name
    assert command(tmp_path, "replay", file) == (0, "", "")
    start, end = pictures[:2]
    assert (start != end).any()
    assert len(np.unique(start)) > 50


@pytest.mark.parametrize("senses", ["full", "basic"])
def test_a_saved_network_plays(data, senses):
    network = data / "networks" / f"{senses}.network"
    played = report(data, "batch", "survival", "--agent", network, "--games", 1, "--workers", 1)
    assert played["games"] == 1 and played["mean_score"] > 0


@pytest.mark.parametrize(
    ("data", "senses"), [("in place", "full"), ("restored", "basic")], indirect=["data"]
)
def test_training_resumes(data, senses):
    network, curve = (data / "networks" / f"{senses}{end}" for end in (".network", "-curve.csv"))
    before = curve.read_text().splitlines()
    run = report(data, "train", "-o", network, "--generations", 2, "--workers", 1)
    assert (run["generations"], run["seed"], run["population"], run["senses"]) == (2, 3, 4, senses)
    assert curve.read_text().splitlines()[:-1] == before
