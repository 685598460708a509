"""What the game costs in a real window, beside a plain window that only blits and flips.

Both are processes of their own, which take turns: each prints its cost whenever it reads a case's
name. The screen is Xvfb's where there is one, and so has no graphics card.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from statistics import median
from typing import NamedTuple

import pygame

from ai_maze.addon import Report
from ai_maze.catalog import CATALOG
from ai_maze.storage.folders import PROJECT
from ai_maze.ui.display import PlainDisplay, open_display
from benchmarks.measure import guest_visit, spread
from final_mazeT import (
    HEIGHT,
    MAZE,
    MENU_SONG,
    TICK_RATE,
    WIDTH,
    Game,
    PlayScene,
    Shell,
    TitleScene,
    song_layers,
)

SECONDS, ROUNDS = 1.0, 5
DESKTOP, LARGER = "1920x1080x24", (1600, 900)
STILL = ("paused", "minimised")
CASES = ("menu", "play", *STILL, "play_1600x900", "play_full_screen")


class Cost(NamedTuple):
    share: float  # of one core
    frames: float  # a second

    def at_full_rate(self) -> Cost:
        """A busy machine drops frames, which must not make a moving picture look cheap."""
        return self._replace(share=self.share * max(1, TICK_RATE / self.frames))


def cost(run: Callable[[Callable[[], bool]], object], settling: float) -> str:
    """The share of a core, and the frames a second. `run` loops while what it is given holds."""
    start, times = time.monotonic() + settling, []

    def going() -> bool:
        if time.monotonic() > start:
            times.append((time.monotonic(), time.process_time()))
        return len(times) < 2 or times[-1][0] < times[0][0] + SECONDS

    run(going)
    seconds, worked = (last - first for first, last in zip(times[0], times[-1], strict=True))
    return f"{worked / seconds} {(len(times) - 1) / seconds}"


def serve_plain_window() -> None:
    os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"
    window, clock = pygame.display.set_mode((1280, 720)), pygame.time.Clock()
    image = window.copy()

    def run(going: Callable[[], bool]) -> None:
        while going():
            pygame.event.pump()
            window.blit(image, (0, 0))
            pygame.display.flip()
            clock.tick(60)

    for _ in sys.stdin:
        print(cost(run, 0.1), flush=True)


def serve_game() -> None:
    open_display()
    with guest_visit() as visit:
        for song in (visit.catalog.modes[MAZE.key].song, MENU_SONG):
            song_layers(song).result()
        for line in sys.stdin:
            case = line.strip()
            settling = 2.0 if case == "paused" else 0.2
            print(cost(partial(run_case, visit.game, case), settling), flush=True)


def run_case(game: Game, case: str, going: Callable[[], bool]) -> None:
    display = game.display
    assert isinstance(display, PlainDisplay)
    game.push(TitleScene(game))
    maze = next(mode for mode in game.modes if mode.key == MAZE.key)
    if case.startswith(("play", "paused")):
        expert = CATALOG.agent(maze.key, "expert").make
        game.push(play := PlayScene(game, maze, seed=1, pilot=expert))
        play.go()
        if case == "paused":
            play.pause()
    display.window.size = LARGER if case == "play_1600x900" else (WIDTH, HEIGHT)
    if case == "play_full_screen":
        display.switch()
    # Posted, as it takes a window manager to minimise a window.
    shown = pygame.WINDOWMINIMIZED if case == "minimised" else pygame.WINDOWRESTORED
    pygame.event.clear(pygame.WINDOWFOCUSLOST)
    pygame.event.post(pygame.event.Event(shown))
    game.tickers.append(lambda _: None if going() else game.stop())
    Shell.run(game)
    game.tickers.pop()
    if display.full:
        display.switch()


@contextmanager
def desktop() -> Iterator[dict[str, str]]:
    """The environment of a program that is to open a real window, with nothing set to help it."""
    environment = {key: value for key, value in os.environ.items() if not key.startswith("SDL_")}
    environment |= {"PYGAME_HIDE_SUPPORT_PROMPT": "1", "SDL_AUDIODRIVER": "dummy"}
    if not shutil.which("Xvfb"):
        yield environment | {"SDL_VIDEODRIVER": ""}
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", DESKTOP, "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            display = f":{int(server.stdout.readline())}"
            yield environment | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        finally:
            server.terminate()


@contextmanager
def serving(
    server: Callable[[], None], environment: dict[str, str]
) -> Iterator[Callable[[str], Cost]]:
    command = [sys.executable, "-c", f"import benchmarks.window as w; w.{server.__name__}()"]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, cwd=PROJECT, env=environment, stdin=pipe, stdout=pipe, text=True
    ) as process:

        def ask(case: str) -> Cost:
            assert process.stdout
            print(case, file=process.stdin, flush=True)
            measured = Cost(*map(float, process.stdout.readline().split()))
            return measured if case in STILL else measured.at_full_rate()

        yield ask


def measure(cases: Sequence[str]) -> dict[str, dict[str, float]]:
    """For each case, the median round's share of a core, and its ratio to the plain window's."""
    with (
        desktop() as environment,
        serving(serve_plain_window, environment) as plain,
        serving(serve_game, environment) as game,
    ):
        game("menu")  # until it has started
        rounds = [
            {"plain": plain("")} | {case: game(case) for case in cases} for _ in range(ROUNDS)
        ]
    return {
        case: {"percent_of_a_core": round(100 * median(each[case].share for each in rounds), 1)}
        | {"frames_a_second": round(median(each[case].frames for each in rounds))}
        | spread("times_plain", [each[case].share / each["plain"].share for each in rounds])
        for case in rounds[0]
    }


def run() -> Report:
    costs = measure(CASES)
    row = (
        "{:22}{times_plain:6.1f} ({least:.1f} to {most:.1f}):"
        " {percent_of_a_core}% of a core, {frames_a_second} frames a second"
    )
    lines = (row.format(case, **figures) for case, figures in costs.items())
    return Report(costs, "\n".join(["In a real window, as times a plain one:", *lines]))
