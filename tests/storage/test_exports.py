"""A mistyped output name must cost no other file."""

import errno
import gzip
import os
import shutil
from argparse import _SubParsersAction
from pathlib import Path

import pytest

from ai_maze.catalog import CATALOG
from ai_maze.launcher.cli import build_parser
from ai_maze.storage import files
from ai_maze.storage.errors import UserError
from ai_maze.storage.folders import PROJECT

SAMPLES = PROJECT / "tests" / "formats"
COMMANDS = {
    "csv": ("stats", "export", "-o"),
    "maze": ("maze", "new", "--size", "3x3", "-o"),
    "png": ("maze", "solve", SAMPLES / "maze.txt", "--png"),
    "zip": ("backup",),
}
OTHER_PEOPLES = {
    "thesis.gz": gzip.compress(b"Chapter 1"),
    "notes.txt": b"Buy milk\n",
    "marks.csv": b"name,mark\nAnn,7\n",
    "photo.jpg": b"\xff\xd8\xff\xe0\x00\x10JFIF",
    "photo.png": b"\x89PNG\r\n\x1a\n and so on",
    **{name: (SAMPLES / name).read_bytes() for name in ("stats-v1.json", "network-1.network")},
}


@pytest.mark.parametrize("command", COMMANDS)
def test_what_was_there_is_left_alone_or_kept_under_a_name_that_is_printed(cli, tmp_path, command):
    for name, content in OTHER_PEOPLES.items():
        (file := tmp_path / name).write_bytes(content)
        code, _, errors = cli(*COMMANDS[command], file)
        holder = file if code else file.with_stem(f"{file.stem}.earlier-1")
        assert holder.read_bytes() == content
        assert holder.name in errors and errors.count("\n") == 1
        assert code or file.suffix in (".txt", ".csv", ".png")


def test_writing_again_and_again_keeps_each_different_file_once(cli, tmp_path):
    (file := tmp_path / "out.txt").touch()
    written = []
    for seed in (1, 1, 2, 3):
        assert cli(*COMMANDS["maze"], file, "--seed", seed)[0] == 0
        written.append(file.read_bytes())
    assert [path.read_bytes() for path in sorted(tmp_path.glob("out*"))] == written[1:]


def test_a_picture_does_not_replace_its_maze_nor_a_maze_a_later_version(cli, tmp_path):
    maze = shutil.copy(SAMPLES / "maze.txt", tmp_path)
    assert "another kind" in cli("maze", "solve", maze, "--png", maze)[2]
    (later := tmp_path / "later.maze").write_text('{"format": "ai-maze maze", "version": 2}')
    assert "later version" in cli(*COMMANDS["maze"], later)[2]


def output_flags(parser):
    for action in parser._actions:
        if isinstance(action, _SubParsersAction):
            for command in action.choices.values():
                yield from output_flags(command)
        elif {"-o", "--png"} & set(action.option_strings):
            yield parser.prog, action.type


def test_every_output_flag_is_checked_before_the_work_starts():
    flags = dict(output_flags(build_parser(CATALOG)))
    assert len(flags) >= 6
    assert [name for name, kind in flags.items() if kind is not files.output_path] == []


@pytest.mark.parametrize("typed", [".", "", "..", "new/", "new/..", "file/a.csv", "x" * 300])
def test_a_place_that_cannot_be_written_gets_one_line(cli, tmp_path, monkeypatch, typed):
    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    code, _, errors = cli(*COMMANDS["csv"], typed)
    assert (code, errors.count("\n"), list(Path().iterdir())) == (1, 1, [Path("file")])


def fail(error):
    def failing(*_, **__):
        raise OSError(error, os.strerror(error))

    return failing


def test_a_read_only_folder_is_found_out_by_trying(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "touch", fail(errno.EROFS))
    with pytest.raises(UserError, match="Read-only"):
        files.output_path(str(tmp_path / "a.png"))


def test_a_missing_folder_is_made_and_named(cli, tmp_path):
    code, _, errors = cli(*COMMANDS["csv"], file := tmp_path / "new" / "a.csv")
    assert code == 0 and file.exists() and f"{file.parent} is missing" in errors


def test_making_a_folder_of_the_games_own_is_no_news(folders):
    files.export(folders.mazes / "a.txt", b"maze")
    assert not files.STORE.notices


def test_a_full_disk_leaves_the_folder_as_it_was(tmp_path, monkeypatch):
    (file := tmp_path / "a.txt").write_text("old")
    monkeypatch.setattr(os, "fsync", fail(errno.ENOSPC))
    with pytest.raises(UserError, match="No space"):
        files.export(file, b"new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
