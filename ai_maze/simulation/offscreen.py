"""A player's screen with no window, for whatever plays from pixels."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray
from pygame import Surface

from final_mazeT import HEIGHT, TICK_RATE, WIDTH, Mode, Picture, World


class OffscreenPicture:
    """Shows one game as a player sees it, with its sparks, shake and HUD."""

    def __init__(self, mode: Mode, world: World) -> None:
        self.world, self.picture = world, Picture(mode, world.stage)
        self.screen = Surface((WIDTH, HEIGHT), depth=32)

    def follow(self) -> None:
        """Call this once after each of the world's steps."""
        self.picture.update(1 / TICK_RATE)
        self.picture.react(self.world.events)

    def frame(self) -> NDArray[np.uint8]:
        """The picture now, as rows of blue, green, red and a spare byte."""
        self.picture.draw(self.screen, self.world.snapshot())
        return np.array(self.screen.get_view("0"), np.uint8).reshape(HEIGHT, WIDTH, 4)
