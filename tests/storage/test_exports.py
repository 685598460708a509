"""A mistyped output name must cost no other file."""

import shutil

import pytest

from ai_maze.storage.folders import PROJECT

SAMPLES = PROJECT / "tests" / "formats"
COMMANDS = {
    "csv": ("stats", "export", "-o"),
    "maze": ("maze", "new", "--size", "3x3", "-o"),
    "png": ("maze", "solve", SAMPLES / "maze.txt", "--png"),
}


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("name", ["backup-1.zip", "stats-v1.json", "network-1.network"])
def test_a_saved_file_is_not_replaced(cli, tmp_path, command, name):
    code, _, errors = cli(*COMMANDS[command], shutil.copy(SAMPLES / name, tmp_path))
    assert code == 1 and name in errors
    assert (tmp_path / name).read_bytes() == (SAMPLES / name).read_bytes()


@pytest.mark.parametrize("command", COMMANDS)
def test_an_empty_file_or_an_earlier_export_is_replaced(cli, tmp_path, command):
    (file := tmp_path / f"out.{command}").touch()
    assert cli(*COMMANDS[command], file)[0] == cli(*COMMANDS[command], file)[0] == 0
    assert file.stat().st_size


def test_a_picture_does_not_replace_its_maze_nor_a_maze_a_later_version(cli, tmp_path):
    maze = shutil.copy(SAMPLES / "maze.txt", tmp_path)
    assert "another kind" in cli("maze", "solve", maze, "--png", maze)[2]
    (later := tmp_path / "later.maze").write_text('{"format": "ai-maze maze", "version": 2}')
    assert "later version" in cli(*COMMANDS["maze"], later)[2]
