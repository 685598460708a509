"""What a frame of each core mode costs, in full-screen blits, with every add-on installed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ai_maze.addon import Report
from ai_maze.addons.bots.scripted import EXPERT, ScriptedAgent
from benchmarks.measure import frame_ms, guest_visit, quietest
from final_mazeT import (
    ENEMY_SPEED,
    MAZE,
    NIGHT,
    SURVIVAL,
    Game,
    Hunt,
    Mode,
    PlayScene,
    Profile,
    Setup,
    World,
    song_layers,
)

FRAMES = 1500
CROWD = 200
LATE_LEVEL = 9  # by which mazes have stopped growing


def crowded(make: Callable[[int, Setup], World], seed: int, setup: Setup) -> World:
    world = make(seed, setup)
    assert isinstance(world, Hunt)
    for _ in range(CROWD - len(world.enemies)):
        world.spawn(ENEMY_SPEED)
    assert len(world.enemies) == CROWD
    return world


def with_crowd(mode: Mode) -> Mode:
    return replace(mode, world=partial(crowded, mode.world))


CASES = {
    "maze": (MAZE, Setup(LATE_LEVEL, Profile.SPEED_RUNNER)),
    "maze_first_level": (MAZE, Setup()),
    "maze_in_fog": (MAZE, Setup(LATE_LEVEL, Profile.EXPLORER)),
    "night": (NIGHT, Setup(LATE_LEVEL, Profile.SPEED_RUNNER)),
    "survival": (SURVIVAL, Setup(3)),
    "maze_200_enemies": (with_crowd(MAZE), Setup(LATE_LEVEL, Profile.SPEED_RUNNER)),
    "survival_200_enemies": (with_crowd(SURVIVAL), Setup()),
}


def time_frames(game: Game, mode: Mode, setup: Setup) -> list[float]:
    """Frames of play by the expert, over as many games as that takes, from each one's first."""
    song_layers(mode.song).result()
    times: list[float] = []
    while len(times) < FRAMES:
        play = PlayScene(game, mode, setup, seed=len(times), pilot=partial(ScriptedAgent, EXPERT))
        game.push(play)
        play.go()
        while not play.world.over and len(times) < FRAMES:
            times.append(frame_ms(game))
        game.stop()
    return times


def run() -> Report:
    with guest_visit() as visit:
        cases = {name: partial(time_frames, visit.game, *case) for name, case in CASES.items()}
        blit, modes = quietest(cases)
    lines = [f"One blit takes {blit:.3f} ms.", f"{'':22}median    99th percentile"]
    lines += [
        f"{name:22}{cost['median_blits']:6.1f}{cost['p99_blits']:8.1f} blits"
        for name, cost in modes.items()
    ]
    return Report({"blit_ms": round(blit, 4), "modes": modes}, "\n".join(lines))
