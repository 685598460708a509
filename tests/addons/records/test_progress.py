import pygame

from ai_maze.addons.records.profile_trend import profile_trend
from ai_maze.addons.records.progress import MOST_POINTS, thinned
from final_mazeT import Averages, Profile
from tests.addons.records.histories import result

ROAMING = result("maze", time_s=60, wrong=20, efficiency=0.6)
CAREFUL = result("maze", time_s=40, wrong=0, efficiency=1.0)


def test_a_newcomer_sees_every_mode_empty(visit, player):
    player.choose("Progress")
    for _ in visit.game.modes:
        player.press(pygame.K_RIGHT)
        assert not player.scene.lines
    assert not any(player.scene.bests.values())
    assert "2 more levels" in player.scene.profile_trend


def test_the_charts_show_cleared_levels_recent_or_all(visit, player):
    history = visit.game.stats.history
    history += [result("maze", score, efficiency=0.5) for score in range(35)]
    history += [result("survival"), result("maze", 999, won=False)]
    player.choose("Progress")
    time, efficiency, score = (line.values for line, _ in player.scene.lines)
    assert (time, efficiency, score) == ([10] * 30, [50] * 30, list(range(5, 35)))
    player.press(pygame.K_DOWN, pygame.K_RIGHT)
    assert player.scene.lines[2][0].values == list(range(35))


def test_a_best_is_from_the_variant_last_played(visit, player):
    scores = (("Rome", 900), ("Oslo", 70), ("Oslo", 50))
    visit.game.stats.history += [result("city", score, variant=city) for city, score in scores]
    player.choose("Progress")
    assert player.scene.bests["City Escape"] == "70 points  ·  Oslo"


def test_a_long_history_is_averaged_into_few_points():
    points = thinned(range(100_000))
    assert (len(points), points[0], points[-1]) == (MOST_POINTS, 1249.5, 98749.5)


def test_the_profile_trend_comes_true():
    history = [ROAMING] * 10 + [CAREFUL] * 3
    said = profile_trend(Averages.of(history), history)
    assert said == "4 more levels like your last 3 would make you Balanced."
    assert Averages.of(history + [CAREFUL] * 3).profile is Profile.EXPLORER
    assert Averages.of(history + [CAREFUL] * 4).profile is Profile.BALANCED


def test_steady_play_keeps_the_profile():
    assert "keep you Explorer" in profile_trend(Averages.of([ROAMING] * 5), [ROAMING] * 5)
