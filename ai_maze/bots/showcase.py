"""A network that plays game after game in a corner of a screen, beside its diagram."""

from __future__ import annotations

from pygame import Rect, Surface

from ai_maze.bots.diagram import Diagram
from ai_maze.bots.evolution import UNDIRECTED
from ai_maze.bots.network import Network
from ai_maze.bots.pilot import Pilot
from final_mazeT import (
    MARGIN,
    MUTED,
    SMALL,
    SURVIVAL,
    TEXT,
    TICK_RATE,
    Game,
    Picture,
    clock_face,
    text,
)

ARENA_AREA = Rect(MARGIN, 124, 620, 320)
DIAGRAM_AT = (712, 96)


class Showcase:
    def __init__(self, game: Game, network: Network, caption: str) -> None:
        self.game, self.network, self.caption = game, network, caption
        self.diagram = Diagram(network)
        self.restart()

    def restart(self) -> None:
        self.world = SURVIVAL.world(self.game.next_seed(), UNDIRECTED)
        self.pilot, self.owed = Pilot(self.network), 0.0
        calm = self.game.stats.settings.reduced_motion
        self.picture = Picture(SURVIVAL, self.world.stage, ARENA_AREA, calm)

    def update(self, seconds: float) -> None:
        self.picture.update(seconds)
        due, self.owed = divmod(self.owed + seconds * TICK_RATE, 1)
        for _ in range(int(due) * (not self.world.over)):
            self.picture.react(self.world.step(self.pilot.act(self.world)))
        if self.world.over and not self.picture.sparks.live:
            self.restart()

    def draw(self, screen: Surface) -> None:
        world, y = self.world, ARENA_AREA.top - 24
        self.picture.draw(screen, world.snapshot(0 if world.over else 1 - self.owed))
        status = f"Wave {world.level}  ·  Hearts {world.hearts}  ·  {clock_face(world.seconds)}"
        room = text(screen, status, (ARENA_AREA.right, y), SMALL, MUTED, "topright").left - MARGIN
        text(screen, self.caption, (MARGIN, y), SMALL, TEXT, width=room - 16)
        self.diagram.draw(screen, DIAGRAM_AT, self.pilot.brain)
