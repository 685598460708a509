"""One player's run on the screen. It keeps their saved run and their bestiary up to date."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date
from functools import partial

from pygame import Rect, Surface

from ai_maze.addon import Visit
from ai_maze.addons.descent import saved_run
from ai_maze.addons.descent.art.props import PROPS
from ai_maze.addons.descent.mode import DESCENT
from ai_maze.addons.descent.perks import PERKS
from ai_maze.addons.descent.progress import Progress
from ai_maze.addons.descent.run import DEPTHS, Run, RunSetup
from ai_maze.addons.descent.saved_run import SavedRun
from ai_maze.addons.descent.world import DescentWorld
from ai_maze.storage.store import STORE
from ai_maze.ui.drawing import sprite, stamp
from ai_maze.ui.scenes import Button, Dialog, Overlay, PlayScene, ResultsScene, Scene
from ai_maze.ui.screens import ListScene, confirm

SEEDS = 1_000_000  # a seed is short enough to read out


def new_run(visit: Visit, hero: str = "Scout", depth: int = 0) -> SavedRun:
    run = Run(hero=hero, depth=depth, locked=Progress.of(visit.game.stats).locked)
    return SavedRun(visit.game.next_seed() % SEEDS, run, DEPTHS[depth] if depth else "")


def shared_run(seed: int, variant: str = "") -> SavedRun:
    """The same for everyone: the first hero, every perk, and no director."""
    return SavedRun(seed, Run(adapts=False), variant or f"Seed {seed}")


def daily_run(day: date) -> SavedRun:
    return shared_run(day.toordinal(), day.isoformat())


def next_like(visit: Visit, saved: SavedRun) -> SavedRun:
    if saved.run.adapts:
        return new_run(visit, saved.run.hero, saved.run.depth)
    return shared_run(saved.seed, saved.variant)


class News(Overlay):
    """Tells, with the results, what a run has unlocked."""

    def begin(self, play: PlayScene) -> None:
        self.before = Progress.of(play.game.stats)

    def finish(self, play: PlayScene, results: ResultsScene) -> None:
        results.notes += Progress.of(play.game.stats).news_since(self.before)


class PerkRow(Button):
    def __init__(self, name: str) -> None:
        super().__init__(name, lambda: None, PERKS[name].about)

    def draw_content(self, screen: Surface, inside: Rect, selected: bool) -> None:
        stamp(screen, sprite(PROPS[f"perk {self.label}"], 44), (inside.x + 24, inside.centery))
        super().draw_content(screen, inside.move(60, 0), selected)


def rename_retry(scene: Scene) -> None:
    for widget in scene.menu.widgets:
        if widget.label == "Retry":
            widget.label = "New run"


class RunScene(PlayScene):
    world: DescentWorld

    def __init__(self, visit: Visit, saved: SavedRun) -> None:
        strangers = Progress.of(visit.game.stats).strangers
        setup = RunSetup(variant=saved.variant, run=saved.run, strangers=strangers)
        super().__init__(visit.game, DESCENT, setup, saved.seed, overlays=[News()])
        self.visit, self.started = visit, saved
        self.assists.update(saved.assists)
        self.kept: object = None  # what was last saved
        self.keep()

    def tick(self) -> None:
        super().tick()
        self.keep()

    def close(self) -> None:
        super().close()
        self.keep()

    def keep(self) -> None:
        """Save, if there is anything new."""
        world, stats = self.world, self.game.stats
        state = (world.checkpoint, world.over, len(world.met), len(world.understood), *self.assists)
        if state != self.kept:
            self.kept = state
            Progress.of(stats).after(world).keep(stats)
            saved = self.started._replace(run=world.checkpoint, assists=tuple(sorted(self.assists)))
            path = self.visit.folders.run_file(self.visit.player.key)
            STORE.later(partial(saved_run.write, path, None if world.over else saved), "your run")

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.world.over:
            rename_retry(self.game.scene)

    def pause(self, why: str = "") -> None:
        playing = self.game.scenes[-1:] == [self]
        super().pause(
            why or "Leaving saves the run. This room starts again, with the hearts you have."
        )
        dialog, perks = self.game.scene, self.world.run.perks
        rename_retry(dialog)
        if playing and perks and isinstance(dialog, Dialog):
            resume, *others = dialog.menu.widgets
            listing = ListScene(self.game, "Your perks", lambda: list(map(PerkRow, perks)))
            button = Button("Your perks", partial(self.game.push, listing))
            dialog.show(dialog.message, [resume, button, *others])

    def retry(self) -> None:
        def start_again() -> None:
            self.swap_for(None)
            self.game.push(RunScene(self.visit, next_like(self.visit, self.started)))

        if self.world.over:
            start_again()
        else:
            give_up(self.visit, self.world.run, start_again)


def give_up(visit: Visit, run: Run, then: Callable[[], object]) -> None:
    warning = f"Your run has reached floor {run.floor}. A new one takes its place."
    confirm(visit.game, "Start a new run?", warning, "Start again", then)
