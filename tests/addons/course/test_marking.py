import csv
from contextlib import closing
from pathlib import Path

import pytest

from ai_maze.addons.course.bot_marking import bot_marker
from ai_maze.addons.course.sample_mazes import TRAPS, mazes_of
from ai_maze.addons.course.solver_marking import SOLVER_TASKS, Marker
from ai_maze.addons.course.templates import BOT, SOLVER
from ai_maze.catalog import CATALOG
from ai_maze.simulation.pupils.solver import PupilSolver
from tests.addons.course.solvers import HEAP, RIGHT, WRONG


@pytest.fixture(autouse=True)
def _mark_briefly(monkeypatch):
    """On a fifth of the mazes. `python -m benchmarks course` uses them all."""
    monkeypatch.setattr(
        "ai_maze.addons.course.solver_marking.mazes_of",
        lambda family: TRAPS.get(family, []) + mazes_of(family)[::5],
    )
    monkeypatch.setattr("ai_maze.addons.course.solver_marking.SHRINKING_SECONDS", 0.1)


@pytest.fixture(scope="module")
def marks_of(tmp_path_factory):
    """One process serves them all, as it loads the file afresh for every maze."""
    with closing(PupilSolver(tmp_path_factory.mktemp("pupil") / "answer.py")) as solver:

        def mark(task, source):
            solver.file.write_text(source, encoding="utf-8")
            return Marker(solver, SOLVER_TASKS[task]).mark()

        yield mark


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_solver_gets_full_marks(marks_of, name):
    marks = marks_of(*RIGHT[name])
    assert (marks.total, marks.out_of, marks.remarks, marks.example) == (10, 10, [], None)


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_solver_is_told_its_mistake(marks_of, monkeypatch, name):
    monkeypatch.setattr("ai_maze.addons.course.solver_marking.SHRINKING_SECONDS", 0)
    if name in ("forgets", "tries every path"):  # they are too slow on only a few mazes
        monkeypatch.setattr("ai_maze.addons.course.solver_marking.mazes_of", mazes_of)
    task, source, told = WRONG[name]
    marks = marks_of(task, source)
    assert marks.total < marks.out_of and marks.example
    assert [remark for remark in marks.remarks if told in remark], marks.remarks
    assert len(marks.remarks) == 1 or name in ("stack for a queue", "forgets"), marks.remarks


def test_a_class_is_marked_into_a_spreadsheet_with_the_smallest_maze(tmp_path, cli):
    handed_in = {"=Ann/a.py": HEAP, "Ли Бо/a.py": WRONG["counts steps"][1], "Cy/a.py.txt": ""}
    for name, source in handed_in.items():
        (tmp_path / "class" / name).parent.mkdir(parents=True)
        (tmp_path / "class" / name).write_text(source, encoding="utf-8")
    sheet = tmp_path / "marks.csv"
    code, rows, errors = cli(
        "grade", tmp_path / "class", "--task", "AStar", "-o", sheet, "--workers", 1, "--json"
    )
    assert code == 0 and errors.startswith("Nothing to mark in: Cy\n") and "Cy/a.py.txt" in errors
    assert [(row["file"], row["marks"]) for row in rows] == [("=Ann/a.py", 10), ("Ли Бо/a.py", 7)]
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        assert [row[0] for row in csv.reader(file)] == ["file", "'=Ann/a.py", "Ли Бо/a.py"]
    saved = Path(rows[1]["feedback"].split('"')[1])
    assert "A right path" in rows[1]["feedback"]
    solved = cli("maze", "solve", saved, "--json")[1]
    assert (solved["length"], solved["cost"]) == (2, 2)


def test_a_bot_is_marked_between_random_and_its_yardstick(tmp_path, monkeypatch):
    monkeypatch.setattr("ai_maze.addons.course.bot_marking.SEEDS", range(2))
    mark, file = bot_marker.__wrapped__(CATALOG, "maze"), tmp_path / "bot.py"
    totals = []
    for source in ("def move(game): 1 / 0", "def move(game): pass", BOT):
        file.write_text(source, encoding="utf-8")
        totals.append(mark(file).total)
    assert totals[:2] == [0, 2] and 2 < totals[2] < 10


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (("grade", "nobody.py", "--task", "bfs"), "no file or folder called nobody.py"),
        (("grade", ".", "--task", "sorting"), "The tasks are dfs, bfs"),
        (("tournament", "chess", "random"), "no mode 'chess'"),
        (("tournament", "maze", "nobody"), "neither a file nor an agent"),
        (("template", "bot", "-o", "bot.txt"), "ends in .py"),
    ],
)
def test_a_mistake_gets_one_line(cli, arguments, told):
    code, out, errors = cli(*arguments)
    assert (code, out, errors.count("\n")) == (1, "", 1) and told in errors


def test_a_template_loses_no_earlier_file(tmp_path, cli):
    (tmp_path / "mine.py").write_text("my work")
    assert cli("template", "solver", "-o", tmp_path / "mine.py")[0] == 0
    kept = {file.read_text(encoding="utf-8") for file in tmp_path.glob("*.py")}
    assert kept == {"my work", SOLVER}


def test_a_broken_entry_stops_nothing_and_all_play_the_same_games(tmp_path, cli):
    entries = {"Ann/bot.py": BOT, "Bo/bot.py": "def move(:", "Cy/bot.py": BOT}
    for name, source in entries.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(source, encoding="utf-8")
    _, rows, _ = cli("tournament", "maze", tmp_path, "--games", 2, "--workers", 1, "--json")
    assert [(r["agent"], r["errors"]) for r in rows] == [
        *(("Ann/bot.py", 0), ("Cy/bot.py", 0), ("Bo/bot.py", 2))
    ]
    assert rows[0]["mean_score"] == rows[1]["mean_score"] > rows[2]["mean_score"]


def test_a_race_gives_a_broken_entry_no_points(tmp_path, cli):
    (tmp_path / "broken.py").write_text("def move(:", encoding="utf-8")
    _, rows, _ = cli(
        "tournament", "race", tmp_path, "novice", "--games", 1, "--workers", 1, "--json"
    )
    assert [row["agent"] for row in rows] == ["novice", "broken.py"]
    assert rows[0]["mean_score"] >= 3 and rows[1]["mean_score"] == 0
