import json
import os

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame
import pytest
from hypothesis import settings

import final_mazeT
from ai_maze.storage.folders import PROJECT, Folders
from ai_maze.storage.names import Player
from tests.driver import Driver

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """Other people's photos, maps and mazes, which are not part of the project."""
    folder = PROJECT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("../shared/data is not beside this checkout")
    return folder


@pytest.fixture
def folders(tmp_path):
    return Folders(tmp_path / "dätä folder")


@pytest.fixture(autouse=True)
def _leave_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(final_mazeT, "SAVE_FILE", tmp_path / "stats" / "ai_maze_stats_guest.json")
    yield
    final_mazeT.STORE.flush()
    final_mazeT.STORE.notices.clear()
    final_mazeT.Shell.keys_down.clear()


@pytest.fixture
def window():
    screen = final_mazeT.open_window()
    pygame.event.clear()
    return screen


@pytest.fixture
def visit(window, folders):
    """Ann at the main menu, with every add-on."""
    from ai_maze.catalog import CATALOG
    from ai_maze.launcher.patch import visiting

    with visiting(final_mazeT, CATALOG, folders, Player("Ann"), seed=1) as visit:
        visit.game.push(final_mazeT.TitleScene(visit.game))
        yield visit
        visit.game.stop()


@pytest.fixture
def player(visit):
    """Ann's hands on the keyboard and mouse."""
    return Driver(visit.game)


@pytest.fixture
def cli(folders, capsys):
    """Runs a command line, and returns its exit code, output (parsed, for --json) and errors."""
    from ai_maze.launcher.cli import main

    def run(*arguments):
        code = main(["--data-dir", str(folders.root), *map(str, arguments)])
        out, err = capsys.readouterr()
        return code, json.loads(out) if "--json" in arguments and out else out, err

    return run
