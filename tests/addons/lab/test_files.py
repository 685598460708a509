import json
import tracemalloc
from pathlib import Path

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai_maze.addons.lab import formats
from ai_maze.addons.lab.solver_table import SOLVERS
from ai_maze.search.maze import FLOOR, WALL, Maze
from final_mazeT import TooNew, Unreadable
from tests.search.mazes import mazes

SAMPLES = Path(__file__).parents[2] / "formats"
LENGTHS = {"maze.txt": 3, "maze.map": 5, "maze.maze": 4}


def whole(maze):
    return maze.tiles.tolist(), maze.thin, maze.start, maze.goal


def lab_file(**changes):
    return json.dumps(json.loads((SAMPLES / "maze.maze").read_bytes()) | changes).encode()


@pytest.mark.parametrize("name", LENGTHS)
def test_the_sample_of_each_format_opens(cli, name):
    code, answer, _ = cli("maze", "solve", SAMPLES / name, "--json")
    assert (code, answer["solver"], answer["found"]) == (0, "astar", True)
    assert answer["length"] == LENGTHS[name]


@pytest.mark.parametrize(("name", "length"), [("maze-24x12.txt", 160), ("maze-48x24.txt", 402)])
def test_wall_lists_from_the_original_program(shared_data, cli, name, length):
    path = shared_data / "mazes" / name
    assert formats.encode_wall_list(formats.load(path)) == path.read_bytes()
    for solver in ("bfs", "bi-bfs", "astar", "dijkstra"):
        assert cli("maze", "solve", path, "--solver", solver, "--json")[1]["length"] == length


@given(mazes() | mazes((FLOOR, WALL)).map(lambda maze: Maze.of(maze.tiles, maze.thin)))
def test_every_kind_of_file_on_offer_keeps_the_whole_maze(maze):
    for suffix in formats.suffixes_for(maze):
        assert whole(formats.parse(formats.ENCODERS[suffix](maze))) == whole(maze)


@pytest.mark.parametrize("name", LENGTHS)
@pytest.mark.parametrize("line_end", [b"\r\n", b"\r", b" \t\n", b"\n\n", b"\r\r\n"])
@pytest.mark.parametrize("before", [b"", b"\xef\xbb\xbf", b"\n \n"])
def test_files_read_the_same_however_they_were_saved(name, line_end, before):
    clean = (SAMPLES / name).read_bytes().strip()
    for after in (b"", line_end):
        untidy = before + clean.replace(b"\n", line_end) + after
        assert whole(formats.parse(untidy)) == whole(formats.parse(clean))


def test_a_typed_wall_list_may_have_a_title_and_separators():
    typed = b"Homework\n2 x 1\n1,0\n1 1\n"
    assert formats.encode_wall_list(formats.parse(typed)) == b"2 1\n10\n11"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "is empty"),
        (b"\nhello\n10", "line 2 should be 'columns rows'"),
        (b"2 2\n00\n01\n10", "ends at line 4, after 3 of the 4 cells"),
        (b"1 1\n11\n\n11", "line 4, past the 1 cells"),
        (b"2 1\r\n\r\n10\r\n12", "'12' on line 4"),
        (b"0 4", "at least 1×1"),
        (b"height 1\nmap\n.", "no width"),
        (b"height 1\nwidth 1\n.", "says 'map'"),
        (b"height 2\nwidth 2\nmap\n..\n.", "1 tiles on line 5, not 2"),
        (b"height 1\nwidth 2\nmap\n.?", r"'\?' on line 4 at x = 1"),
        (b"height 1\nwidth 1\nmap\n@", "no open tile"),
        (lab_file(walls="blocks"), "wall at 0,1, so the start"),
        (lab_file(goal=[3, 0]), "goal at 3,0 is outside"),
        (lab_file(start="01"), r"needs \[x, y\]"),
        (lab_file(tiles=["###", "###", "###"]), "row 1 at x = 1"),
        (lab_file(tiles=["..", ".."]), "odd number"),
        (lab_file(tiles=7), "no rows"),
        (lab_file(format="ai-maze city"), "not an AI Maze maze"),
    ],
)
def test_a_bad_file_is_told_by_its_line_or_place(data, message):
    with pytest.raises(Unreadable, match=message):
        formats.parse(data)


def test_a_later_version_is_refused():
    with pytest.raises(TooNew):
        formats.parse(lab_file(version=2))


@pytest.mark.parametrize("header", [b"1024 1024", b"height 2049\nwidth 99999999999\nmap"])
def test_a_huge_header_is_refused_before_anything_is_allocated(header):
    tracemalloc.start()
    with pytest.raises(Unreadable, match="past the limit"):
        formats.parse(header)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200_000


@given(
    st.sampled_from(list(LENGTHS)), st.integers(0, 180), st.integers(0, 4), st.binary(max_size=3)
)
def test_a_damaged_file_is_a_sound_maze_or_a_message(name, at, cut, inserted):
    data = (SAMPLES / name).read_bytes()
    at %= len(data)
    try:
        maze = formats.parse(data[:at] + inserted + data[at + cut :])
    except Unreadable:
        return
    assert WALL not in (maze.cells.flat[maze.start], maze.cells.flat[maze.goal])


@pytest.mark.parametrize("suffix", [".txt", ".map", ".maze", ""])
def test_a_new_maze_is_solved_by_every_solver(cli, tmp_path, suffix):
    path, picture = tmp_path / f"néw{suffix}", tmp_path / "search.png"
    assert cli("maze", "new", "--size", "5X1", "--seed", 3, "-o", path)[0] == 0
    for solver in SOLVERS:
        answer = cli("maze", "solve", path, "--solver", solver, "--json")[1]
        assert answer["length"] == pytest.approx(8 if suffix == ".map" else 4, rel=0.1)
    cli("maze", "solve", path, "--png", picture)
    assert pygame.image.load(picture).get_width() >= 1000


def test_no_path_is_an_answer(cli, tmp_path):
    (path := tmp_path / "shut.txt").write_text("2 1\n11\n11")
    code, answer, _ = cli("maze", "solve", path, "--json")
    assert (code, answer["found"], answer["length"], answer["visited"]) == (0, False, None, 1)


def test_points_that_do_not_connect_are_told_from_no_path(cli):
    options = ("--solver", "random-sample", "--points", 1, "--distance", 0.5)
    code, words, _ = cli("maze", "solve", SAMPLES / "maze.map", *options)
    assert code == 0
    assert "do not connect" in words
    assert "--points 2" in words


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("solve", SAMPLES / "maze.map", "--from", "2,0"), "wall at 2,0, so the start"),
        (("solve", SAMPLES / "maze.txt", "--to", "-1,0"), "goal at -1,0 is outside"),
        (("solve", SAMPLES / "maze.txt", "--to", "4"), "two whole numbers"),
        (("solve", SAMPLES / "maze.txt", "--points", "999999"), "at most"),
        (("solve", SAMPLES / "absent.txt"), "Could not read"),
        (("new", "--size", "9999x9", "-o", "unmade.txt"), "1023x1023"),
    ],
)
def test_a_mistake_gets_one_line(cli, arguments, message):
    code, out, error = cli("maze", *arguments)
    assert (code, out, error.count("\n")) == (1, "", 1)
    assert message in error
