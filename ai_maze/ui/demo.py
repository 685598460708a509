"""A bot that plays game after game in a part of a screen, for show."""

from __future__ import annotations

from collections.abc import Callable

from pygame import Rect, Surface

from final_mazeT import TICK_RATE, Controller, Game, Mode, Picture, World


class Demo:
    """`start` makes each game's world and bot. Under reduced motion it stands still or, if
    watching it is the point of the screen, only loses its sparks."""

    def __init__(
        self,
        game: Game,
        mode: Mode,
        area: Rect,
        start: Callable[[], tuple[World, Controller]],
        essential: bool = False,
    ) -> None:
        self.game, self.mode, self.area = game, mode, area
        self.start, self.essential = start, essential
        self.restart()

    def restart(self) -> None:
        (self.world, self.bot), self.owed = self.start(), 0.0
        self.picture = Picture(self.mode, self.world.stage, self.area)

    def update(self, seconds: float) -> None:
        self.picture.calm = self.game.stats.settings.reduced_motion
        if self.picture.calm and not self.essential:
            return
        self.picture.update(seconds)
        due, self.owed = divmod(self.owed + seconds * TICK_RATE, 1)
        for _ in range(int(due) * (not self.world.over)):
            self.picture.react(self.world.step(self.bot.act(self.world)))
        if self.world.over and not self.picture.sparks.live:
            self.restart()

    def draw(self, screen: Surface) -> None:
        self.picture.draw(screen, self.world.snapshot(0 if self.world.over else 1 - self.owed))
