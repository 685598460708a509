"""The scoreboard with 30 players, one of whom has 100,000 results: does it hold up any frame?"""

from __future__ import annotations

import json
import sys

from ai_maze.addon import Report, Visit
from ai_maze.addons.records.progress import ProgressScene
from ai_maze.addons.records.scoreboard import Scoreboard
from benchmarks.history import frame_gaps, frames_for, write_history
from benchmarks.measure import frame_ms, guest_visit, milliseconds
from final_mazeT import Stats, encode_document

PLAYERS, RESULTS_EACH = 30, 300


def fill(visit: Visit) -> None:
    folders = visit.folders
    write_history(folders.stats_file("veteran"))
    history = json.loads(folders.stats_file("veteran").read_bytes())["history"]
    for pupil in range(PLAYERS - 1):
        document = {"history": history[pupil * RESULTS_EACH :][:RESULTS_EACH]}
        folders.stats_file(f"pupil_{pupil}").write_bytes(encode_document(document))


def open_scoreboard(visit: Visit) -> list[float]:
    scene = Scoreboard(visit)
    visit.game.push(scene)
    gaps = frame_gaps(visit.game, lambda: scene.ready)
    assert len(scene.board) >= PLAYERS
    return gaps


def run() -> Report:
    sys.setswitchinterval(0.0005)  # as in Shell.run
    with guest_visit() as visit:
        fill(visit)
        game, veteran = visit.game, visit.folders.stats_file("veteran")
        floor = milliseconds(lambda: json.loads(veteran.read_bytes()))
        first, again, idle = open_scoreboard(visit), open_scoreboard(visit), frames_for(game, 2)
        game.stats = Stats.load(veteran)
        progress = milliseconds(lambda: game.push(ProgressScene(game))) + frame_ms(game)
    figures = {
        "json_ms": floor,
        "first_ms": sum(first),
        "again_ms": sum(again),
        "reading_longest_frame_ms": max(first),
        "idle_longest_frame_ms": max(idle),
        "progress_ms": progress,
    }
    text = (
        "The board is filled after {first_ms:.0f} ms ({ratio:.1f}× json.loads of the long history),"
        " and after {again_ms:.0f} ms the next time\n"
        "The longest frame while reading: {reading_longest_frame_ms:.0f} ms"
        " (afterwards: {idle_longest_frame_ms:.0f} ms)\n"
        "Progress opens on the long history in {progress_ms:.0f} ms"
    )
    return Report(figures, text.format(**figures, ratio=sum(first) / floor))
