"""When a frame need not be drawn: while the window is minimised, or the picture stays the same."""

from __future__ import annotations

import pygame
from pygame import Surface

MOVING_PACE = 15  # frames between looks at whether the picture has stopped
STILL_AFTER = 2  # looks that find no change
STILL_PACE, LONG_STILL_PACE, LONG_AFTER = 6, 20, 30  # frames, frames, and looks
SHOWN_AGAIN = (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWSHOWN)


class Rest:
    """A still picture is drawn only now and then, to see if it has changed. An event wakes it."""

    def __init__(self) -> None:
        self.minimised = False
        self.seen = b""
        self.unchanged = 0  # looks
        self.waited = 0  # frames since the last look

    @property
    def still(self) -> bool:
        return self.unchanged >= STILL_AFTER

    @property
    def pace(self) -> int:
        if not self.still:
            return MOVING_PACE
        return STILL_PACE if self.unchanged < LONG_AFTER else LONG_STILL_PACE

    def wake(self) -> None:
        self.unchanged = self.waited = 0

    def hear(self, event: pygame.event.Event) -> None:
        self.wake()
        if event.type == pygame.WINDOWMINIMIZED or event.type in SHOWN_AGAIN:
            self.minimised = event.type == pygame.WINDOWMINIMIZED

    def wants_frame(self) -> bool:
        """Asked once a frame."""
        self.waited += 1
        return not self.minimised and (not self.still or self.waited >= self.pace)

    def may_have_changed(self, picture: Surface) -> bool:
        """Asked of each frame that was drawn."""
        if self.waited >= self.pace:
            before, self.seen, self.waited = self.seen, picture.get_buffer().raw, 0
            self.unchanged = self.unchanged + 1 if self.seen == before else 0
        return self.unchanged <= STILL_AFTER
