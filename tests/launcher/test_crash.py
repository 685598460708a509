import tempfile
from pathlib import Path

import pygame
import pytest

import final_mazeT
import launch
from ai_maze.launcher import cli, crash
from ai_maze.storage.errors import UserError


def test_an_error_in_play_keeps_the_run_and_names_its_log(window, folders, capsys, monkeypatch):
    def play_until_it_breaks(title, seconds):
        play = final_mazeT.PlayScene(title.game, final_mazeT.SURVIVAL)
        title.game.push(play)
        play.world.tick = final_mazeT.ticks(8)
        raise ZeroDivisionError("a bug")

    monkeypatch.setattr(final_mazeT.TitleScene, "update", play_until_it_breaks)
    assert cli.main(["--data-dir", str(folders.root), "--guest"], launch.play) == 1

    [log] = folders.logs.iterdir()
    [line] = capsys.readouterr().err.splitlines()
    assert line.endswith(str(log))
    assert "ZeroDivisionError: a bug" in log.read_text(encoding="utf-8")
    [run] = final_mazeT.Stats.load(folders.stats_file("guest")).history
    assert (run.mode, run.time_s) == ("survival", 8)


def test_a_real_window_shows_where_the_log_is(window, folders, monkeypatch):
    shown = []
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "x11")
    monkeypatch.setattr(pygame.display, "quit", lambda: None)
    monkeypatch.setattr(crash, "SHOWN_FOR_SECONDS", 0.2)
    monkeypatch.setattr(final_mazeT.Dialog, "enter", lambda dialog: shown.append(dialog.message))
    with pytest.raises(UserError), crash.guard(folders):
        raise KeyError
    assert str(folders.logs) in shown[0]


def test_the_log_goes_elsewhere_if_the_data_folder_refuses(folders, tmp_path, monkeypatch):
    folders.root.write_text("a file in the folder's place")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(UserError) as told, crash.guard(folders):
        raise KeyError("a bug")
    log = Path(str(told.value).partition("details are in ")[2])
    assert "a bug" in log.read_text(encoding="utf-8")


def test_a_users_mistake_is_no_crash(folders):
    with pytest.raises(UserError, match="No such player"), crash.guard(folders):
        raise UserError("No such player")
    assert not folders.root.exists()
