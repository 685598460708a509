"""Breeding a network from the menu, while its curve grows and its champion plays."""

from __future__ import annotations

import threading
from concurrent.futures import Future

from pygame import Rect, Surface

from ai_maze.addon import Visit
from ai_maze.addons.bots.curve import draw_curve
from ai_maze.addons.bots.evolution import GENERATIONS, POPULATION, Plan, Run
from ai_maze.addons.bots.genetics import grow
from ai_maze.addons.bots.network import SUFFIX
from ai_maze.addons.bots.network_demo import DIAGRAM_AT, NetworkDemo
from ai_maze.addons.bots.senses import SENSES
from ai_maze.addons.bots.training import RunFiles, train
from ai_maze.simulation.workers import core_count
from ai_maze.storage.errors import UserError
from ai_maze.ui.drawing import canvas, panel, text
from ai_maze.ui.scenes import Button, Scene, Widget, arrange
from ai_maze.ui.screens import Cancelled, confirm, tell
from ai_maze.ui.theme import GOLD, INK, MARGIN, MUTED, RAISED, SMALL, WIDTH
from ai_maze.ui.widgets import Choice

CURVE_AREA = Rect(MARGIN, 456, 620, 214)
PROGRESS_BAR = Rect(DIAGRAM_AT[0], 72, 512, 8)


class Breeder:
    """Trains on a thread, which only waits for worker processes, so the window never stalls."""

    def __init__(self, run: Run, files: RunFiles) -> None:
        self.run, self.share, self.stopping = run, 0.0, False
        self.goal = (run.generation // GENERATIONS + 1) * GENERATIONS
        self.outcome: Future[None] = Future()
        self.thread = threading.Thread(target=self.work, args=(files,))
        self.thread.start()

    def work(self, files: RunFiles) -> None:
        workers = max(2, core_count() - 1)  # a pool of one would be a thread of this process
        try:
            for run in train(self.run, files, self.goal, workers, self.report):
                self.run, self.share = run, 0
        except Cancelled:
            pass
        except Exception as error:  # raised again on the drawing thread
            self.outcome.set_exception(error)
            return
        self.outcome.set_result(None)

    def report(self, share: float) -> None:
        if self.stopping:
            raise Cancelled
        self.share = share


class BreedingScene(Scene):
    title = "Breed your own"
    help = "Each generation is saved, so you can stop and carry on another day.     Esc: back"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.game)
        self.visit, self.game = visit, visit.game
        self.breeder: Breeder | None = None
        self.curve = canvas(*CURVE_AREA.size)
        self.load("full")

    def load(self, senses: str) -> None:
        """Each set of senses has a run of its own."""
        folders = self.visit.folders
        self.files = RunFiles(folders.networks / f"bred-{senses}{SUFFIX}", folders)
        try:
            saved, self.problem = self.files.resume(), ""
        except UserError as error:
            saved, self.problem = None, str(error)
        self.show(saved or Run.begin(Plan(self.game.next_seed(), POPULATION, senses)))
        self.stage()

    def show(self, run: Run) -> None:
        self.run = run
        self.curve.fill(INK)
        panel(self.curve, self.curve.get_rect(), INK, RAISED)
        draw_curve(self.curve, self.curve.get_rect().inflate(-32, -24), run.history)
        self.arrange_menu()

    def stage(self) -> None:
        """Put the champion in the arena."""
        run = self.run
        if run.generation:
            caption = f"Your champion, from generation {run.champion.generation}"
            self.demo = NetworkDemo(self.game, run.champion, caption)
        else:
            untrained = grow(run.plan.senses, run.best)
            self.demo = NetworkDemo(self.game, untrained, "A network with random weights")

    def arrange_menu(self) -> None:
        back = Button("Back", self.back, aside="Esc")
        widgets: list[Widget]
        if self.breeder:
            widgets = [Button("Stop", self.stop), back]
        else:
            counts = {name: f"{len(senses.names)} inputs" for name, senses in SENSES.items()}
            widgets = [
                Button("Carry on" if self.run.generation else "Start training", self.start),
                Choice("", counts, self.run.plan.senses, self.load),
                Button("Start afresh", self.ask_to_clear),
                back,
            ]
        arrange(widgets, Rect(DIAGRAM_AT[0], 568, 251, 46), columns=2)
        self.set_menu(widgets)

    def start(self) -> None:
        if self.problem:
            tell(self.shell, "It cannot carry on", f'{self.problem} Choose "Start afresh".')
            return
        self.breeder = Breeder(self.run, self.files)
        self.visit.cleanup.callback(self.breeder.thread.join)
        self.arrange_menu()

    def stop(self) -> None:
        if self.breeder:
            self.breeder.stopping = True

    def close(self) -> None:
        self.stop()

    def ask_to_clear(self) -> None:
        message = "This run and its replays go now, and its champion when there is a new one."
        confirm(self.shell, "Start afresh?", message, "Start afresh", self.clear)

    def clear(self) -> None:
        try:
            self.files.clear()
        except UserError as error:
            self.shell.notify(str(error))
        self.load(self.run.plan.senses)

    def update(self, seconds: float) -> None:
        self.demo.update(seconds)
        if not self.breeder:
            return
        outcome = self.breeder.outcome
        finished = outcome.done()  # asked first, so that a last generation is not missed
        if self.breeder.run is not self.run:
            self.show(self.breeder.run)
            if self.run.champion.generation != self.demo.network.generation:
                self.stage()
        if finished:
            self.breeder = None
            self.arrange_menu()
            try:
                outcome.result()
            except UserError as error:
                tell(self.shell, "Training stopped", str(error))

    def status(self) -> str:
        run, breeder = self.run, self.breeder
        if breeder and breeder.stopping:
            return "Stopping..."
        lasts = f"  ·  The champion lasts {run.history[-1].champion:.0f} s" if run.history else ""
        if breeder:
            return f"Playing generation {run.generation + 1} of {breeder.goal}{lasts}"
        if run.generation:
            return f"After generation {run.generation}{lasts}"
        return f"{run.plan.population} networks with random weights are waiting"

    def draw_content(self, screen: Surface) -> None:
        self.demo.draw(screen)
        screen.blit(self.curve, CURVE_AREA)
        text(screen, self.status(), (WIDTH - MARGIN, 46), SMALL, MUTED, "topright")
        if self.breeder:
            done = PROGRESS_BAR.copy()
            done.width = round(done.width * self.breeder.share)
            screen.fill(RAISED, PROGRESS_BAR)
            screen.fill(GOLD, done)
