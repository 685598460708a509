"""A network at the controls that is given nothing but the picture."""

from __future__ import annotations

from ai_maze.addons.bots.network import Network
from ai_maze.addons.bots.pilot import Pilot
from ai_maze.addons.bots.senses import Percept
from ai_maze.simulation.offscreen import OffscreenPicture
from ai_maze.storage.errors import UserError
from final_mazeT import IDLE, SURVIVAL, Action, World

BLINK = 3  # ticks between looks, when it is being watched


class SightedPilot(Pilot):
    """The world goes to a monitor, and only the monitor's pixels go to the eye."""

    def __init__(self, network: Network, seed: int = 0, watched: bool = False) -> None:
        """It looks once a step or, so that an overlay keeps up, more often if it is `watched`."""
        try:
            from ai_maze.addons.bots.sight import Eye
        except ImportError as error:
            raise UserError(f"Playing by sight needs OpenCV, which failed: {error}") from error
        super().__init__(network, seed)
        self.eye, self.watched = Eye(), watched
        self.offscreen: OffscreenPicture | None = None
        self.seen: Percept | None = None

    def act(self, world: World) -> Action:
        self.offscreen = self.offscreen or OffscreenPicture(SURVIVAL, world)
        self.offscreen.follow()
        due = self.brain.due()
        if due or (self.watched and self.brain.busy % BLINK == 0):
            self.seen = self.eye.look(self.offscreen.frame())
        return self.brain.decide(self.seen) if due and self.seen else IDLE
