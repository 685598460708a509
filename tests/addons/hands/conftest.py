import hashlib
import os
import time
import zipfile
from pathlib import Path

import pytest

from ai_maze.addons.hands import models, steering
from tests.addons.hands.stand_ins import Puppet


@pytest.fixture(scope="session")
def real_models():
    folder = os.environ.get("AI_MAZE_TEST_MODELS")
    if not folder:
        pytest.skip("AI_MAZE_TEST_MODELS does not name a folder that `hands setup` has filled")
    return Path(folder)


@pytest.fixture
def wheel(tmp_path, monkeypatch):
    """A wheel of made-up models, whose hashes the product takes for the right ones."""
    contents = {model.member: model.name.encode() * 20_000 for model in models.MODELS}
    made_up = [models.Model(name, hashlib.sha256(c).hexdigest()) for name, c in contents.items()]
    monkeypatch.setattr(models, "MODELS", made_up)
    path = tmp_path / "wheels" / "mediapipe-0.10.21-cp311-cp311-manylinux_2_28_x86_64.whl"
    path.parent.mkdir()
    about = "mediapipe-0.10.21.dist-info"
    contents[f"{about}/METADATA"] = "Metadata-Version: 2.1\nName: mediapipe\nVersion: 0.10.21\n"
    contents[f"{about}/WHEEL"] = "Wheel-Version: 1.0\n"
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    monkeypatch.setattr(models, "WHEEL_BYTES", path.stat().st_size)
    return path


@pytest.fixture(autouse=True)
def _pip_sees_only_the_test_folder(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", (tmp_path / "wheels").as_uri())


@pytest.fixture
def puppet(visit, wheel, monkeypatch):
    """Puts a puppet in the tracker's place, and lets the game's frames drive the clock."""
    now = [time.monotonic()]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    monkeypatch.setattr(steering, "Tracker", Puppet)
    hands = steering.HandSteering.of(visit)

    def each_frame(seconds):
        now[0] += seconds
        if hands.tracker:
            hands.tracker.look()

    visit.game.tickers.append(each_frame)
    return hands
