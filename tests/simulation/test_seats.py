"""`batch` with several seats, and its row for each game."""

import pytest

from ai_maze.catalog import CATALOG
from ai_maze.simulation.batch import play_game, seed_for
from final_mazeT import MAZE, Director, Setup

QUICK = ("--workers", 1, "--json")


def test_results_have_a_row_for_each_game_in_order(cli):
    _, report, _ = cli("batch", "maze", "--agent", "expert", "--games", 3, "--seed", 7, *QUICK)
    rows = report["results"]
    assert [row["seed"] for row in rows] == [7, 8, 9]
    assert list(rows[0]) == ["seed", "won", "seconds", "score", "level", "difficulty", "error"]
    assert sum(row["won"] for row in rows) == report["wins"] == 3
    assert 1 < rows[0]["difficulty"] < rows[1]["difficulty"] < rows[2]["difficulty"]


def test_the_seats_scores_add_up_to_the_teams(cli):
    line = ("batch", "maze", "--agent", "expert", "--with", "NOVICE", "--games", 2)
    _, report, _ = cli(*line, *QUICK)
    assert [seat["agent"] for seat in report["seats"]] == ["expert", "novice"]
    assert sum(seat["mean_score"] for seat in report["seats"]) == report["mean_score"]
    assert "Seat 2, novice: won 2" in cli(*line)[1]


@pytest.mark.parametrize(
    ("more", "cause"), [(["--with", "expert"] * 4, "at most 4"), (["--with", "nobody"], "nobody")]
)
def test_a_bad_seat_is_refused_in_one_line(cli, more, cause):
    code, _, errors = cli("batch", "maze", "--agent", "expert", *more)
    assert code and cause in errors and len(errors.splitlines()) == 1


def test_two_of_a_kind_do_not_move_as_one():
    novice, setup = CATALOG.agent("maze", "novice"), Setup(3, director=Director(on=False))
    first, second = play_game(MAZE, novice, setup, 1, [novice]).seats
    assert seed_for(0, 1) == 1 and abs(first.score - second.score) > 0
    assert novice.make(seed_for(1, 1)).rng.random() != novice.make(1).rng.random()
