"""The Gymnasium environments."""

import importlib
import re
import subprocess
import sys

import pytest

from ai_maze.storage.folders import PROJECT

gymnasium = pytest.importorskip("gymnasium")
gym = importlib.import_module("ai_maze.gym")
NAMES = ["AIMaze/Survival-v0", "AIMaze/DotChase-v0"]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("name", NAMES)
def test_it_passes_check_env(name):
    from gymnasium.utils.env_checker import check_env

    check_env(gymnasium.make(name, render_mode="rgb_array").unwrapped)


@pytest.mark.parametrize("name", NAMES)
def test_a_game_ends_with_its_rewards_adding_up_to_its_score(name):
    env = gymnasium.make(name)
    env.reset(seed=1)
    env.action_space.seed(1)
    total, ended = 0, False
    while not ended:
        seen, reward, ended, cut_short, info = env.step(env.action_space.sample())
        assert seen in env.observation_space and not cut_short
        assert seen["map"][gym.PLAYER].sum() == 1
        total += reward
    assert total == info["score"] > 0 and seen["status"][0] == 0


def test_a_step_is_one_tile_and_the_picture_is_in_red_green_blue():
    env = gymnasium.make(NAMES[0], render_mode="rgb_array")
    before, _ = env.reset(seed=1)
    after, *_, info = env.step(4)
    assert after["map"][gym.PLAYER].argmax() == before["map"][gym.PLAYER].argmax() + 1
    assert info["seconds"] == 0.15 and after["map"][gym.POINTS].sum() == 10
    assert env.step(5)[0]["status"][1] < 1, "the stun was used"
    assert tuple(env.render()[1, 1]) == (20, 24, 46)
    with pytest.raises(ValueError, match="from 0 to 14"):
        env.step(15)


def test_floor_that_is_about_to_hurt_shows_as_an_attack():
    env = gymnasium.make(NAMES[0]).unwrapped
    env.world.tiles = {40: "spikes rising", 41: "spikes down", 42: "bog"}
    assert env.look()["map"][gym.ATTACKING].ravel().nonzero()[0].tolist() == [40]


@pytest.mark.parametrize("name", NAMES)
def test_the_time_limit_cuts_a_game_short(name):
    env = gymnasium.make(name)
    env.reset(seed=1)
    env.unwrapped.world.tick = env.unwrapped.world.time_limit - 1
    assert env.step(0)[2:4] == (False, True)


def test_the_example_in_the_docs_runs(capsys):
    page = (PROJECT / "docs" / "bots.md").read_text(encoding="utf-8")
    exec(re.search("```python\n(.*?)```", page, re.DOTALL)[1])
    assert "(720, 1280, 3)" in capsys.readouterr().out


def test_without_gymnasium_it_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "ai_maze.gym")
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    with pytest.raises(ImportError, match="pip install gymnasium"):
        importlib.import_module("ai_maze.gym")


def test_it_renders_after_gymnasium_has_shut_pygame_down():
    script = """
import gymnasium, pygame, ai_maze.gym
for seed, name in enumerate(("Survival", "DotChase")):
    env = gymnasium.make(f"AIMaze/{name}-v0", render_mode="rgb_array")
    env.reset(seed=seed)
    print(env.render().shape)
    pygame.quit()
"""
    shown = subprocess.check_output([sys.executable, "-c", script], cwd=PROJECT, text=True)
    assert shown.count("(720, 1280, 3)") == 2
