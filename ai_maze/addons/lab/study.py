"""What is being studied: a maze with its edits, the chosen solvers, and their latest race."""

from __future__ import annotations

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace

from ai_maze.addons.lab.roadmap import Sampling
from ai_maze.addons.lab.runs import Race, race
from ai_maze.addons.lab.solver_table import SOLVERS
from ai_maze.search.maze import Maze
from ai_maze.ui.screens import Cancelled

MOST_RACERS = 4
MOST_UNDOS = 40
PATIENCE = 0.03  # seconds that a frame waits for a new search, so that a quick one shows at once


class Study:
    """Searches run on a thread at full speed, and one that an edit has outdated is abandoned."""

    def __init__(self, maze: Maze, name: str) -> None:
        self.maze, self.name, self.sampling = maze, name, Sampling.suited_to(maze)
        self.solvers = ["astar"]
        self.unsaved = False
        self.undos: deque[tuple[Maze, str, bool]] = deque(maxlen=MOST_UNDOS)
        self._worker = ThreadPoolExecutor(1, "search")
        self._asked: object = None
        self._job: Future[Race] | None = None

    def remember(self) -> None:
        """Mark a point that undo returns to."""
        bare = replace(self.maze)  # without the solvers' tables, which are most of its memory
        self.undos.append((bare, self.name, self.unsaved))

    def undo(self) -> None:
        if self.undos:
            self.maze, self.name, self.unsaved = self.undos.pop()

    def edit(self, maze: Maze) -> None:
        self.maze, self.unsaved = maze, True

    def open(self, maze: Maze, name: str) -> None:
        self.remember()
        self.maze, self.name, self.unsaved = maze, name, False
        self.sampling = Sampling.suited_to(maze)

    def toggle(self, solver: str) -> None:
        """Into the race, where it displaces the oldest of a full field, or out of it."""
        others = [name for name in self.solvers if name != solver]
        entering = solver not in self.solvers or not others
        self.solvers = [*others, solver][-MOST_RACERS:] if entering else others

    @property
    def searching(self) -> bool:
        return self._job is not None

    @property
    def changed(self) -> bool:
        return (self.solvers, self.maze, self.sampling) != self._asked

    def collect(self) -> Race | None:
        """Start a race if anything has changed, and hand over its result once, when it is in."""
        if self.changed:
            self._asked = question = (self.solvers, self.maze, self.sampling)

            def still_wanted() -> None:
                if self._asked is not question:
                    raise Cancelled

            if self._job:
                self._job.cancel()
            self._job = self._worker.submit(
                race, [SOLVERS[n] for n in self.solvers], *question[1:], still_wanted
            )
            wait([self._job], PATIENCE)
        if not (self._job and self._job.done()):
            return None
        job, self._job = self._job, None
        return job.result()

    def close(self) -> None:
        self._asked = None
        self._worker.shutdown(wait=False, cancel_futures=True)
