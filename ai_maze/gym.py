"""Survival and Dot Chase as Gymnasium environments. Importing this module registers them.

docs/bots.md describes their actions, observations and rewards.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai_maze.catalog import CATALOG
from ai_maze.simulation.observation import Observation, observe
from ai_maze.simulation.offscreen import OffscreenPicture
from final_mazeT import DIRECTIONS, ITEMS, MOST_HEARTS, Action, Director, Setup

try:
    import gymnasium
    from gymnasium import spaces
except ImportError as error:
    raise ImportError("AI Maze's environments need Gymnasium: pip install gymnasium") from error

__all__: list[str] = []

MOVES = [Action(way) for way in (None, *DIRECTIONS)]
BUTTONS = {"stun": {"attack": True}, "dash": {"dash": True}}
STANDING_TICKS = 6  # how long a step takes when the player does not move

WALLS, PLAYER, HARMFUL, ATTACKING, HARMLESS, POINTS, POWER = PLANES = range(7)
ENEMY_PLANES = {  # an enemy in any other state is harmful
    "attack": ATTACKING,
    **dict.fromkeys(("stunned", "flee", "fading"), HARMLESS),
    "penned": None,
}

Arrays = dict[str, NDArray[np.float32]]


class MazeEnv(gymnasium.Env[Any, Any]):
    """One mode with the director off. A step lasts until the player is on the next tile."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 6}  # noqa: RUF012 (Gymnasium's own)

    def __init__(self, mode: str, render_mode: str | None = None) -> None:
        self.mode, self.render_mode = CATALOG.modes[mode], render_mode
        self.begin(0)
        pressed: list[dict[str, Any]] = [{}, *(BUTTONS[name] for name in self.world.actions)]
        self.actions = [move._replace(**button) for button in pressed for move in MOVES]
        self.action_space = spaces.Discrete(len(self.actions))
        shapes = {
            name: part.shape for name, part in as_arrays(observe(self.world, 0, self.grid)).items()
        }
        self.observation_space = spaces.Dict({n: spaces.Box(0, 1, s) for n, s in shapes.items()})

    def begin(self, seed: int) -> None:
        self.world = self.mode.world(seed, Setup(director=Director(on=False)))
        self.grid = self.world.grid.copy()
        self.offscreen = OffscreenPicture(self.mode, self.world) if self.render_mode else None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, dict[str, Any]]:
        """A seed gives the very game that it gives in `batch`."""
        super().reset(seed=seed)
        self.begin(int(self.np_random.integers(1 << 62)) if seed is None else seed)
        return as_arrays(observe(self.world, 0, self.grid)), self.info()

    def step(self, action: int) -> tuple[Arrays, float, bool, bool, dict[str, Any]]:
        if not 0 <= action < len(self.actions):
            raise ValueError(f"an action is from 0 to {len(self.actions) - 1}, not {action}")
        world, before = self.world, self.world.score
        self.tick(self.actions[action])
        if world.player.wait:
            while world.player.wait and not world.over:
                self.tick(Action())
        else:
            for _ in range(STANDING_TICKS - 1):
                self.tick(Action())
        out_of_time = world.tick >= world.time_limit and world.hearts > 0 and not world.won
        ended = world.over and not out_of_time
        arrays = as_arrays(observe(world, 0, self.grid))
        return arrays, float(world.score - before), ended, out_of_time, self.info()

    def tick(self, action: Action) -> None:
        self.world.step(action)
        if self.offscreen:
            self.offscreen.follow()

    def info(self) -> dict[str, Any]:
        world = self.world
        return {"seconds": world.seconds, "score": world.score, "won": world.won}

    def render(self) -> Any:
        return self.offscreen and np.ascontiguousarray(self.offscreen.frame()[..., 2::-1])


def as_arrays(seen: Observation) -> Arrays:
    grid = seen.grid
    planes = np.zeros((len(PLANES), grid.height, grid.width), np.float32)

    def mark(plane: int, actor: object) -> None:
        x, y = seen.position(actor)
        x -= grid.width * (x + 0.5 >= grid.width)  # halfway through a tunnel
        planes[plane, round(y), round(x)] = 1

    planes[WALLS] = grid.array()
    mark(PLAYER, seen.me)
    for enemy in seen.enemies:
        if plane := ENEMY_PLANES.get(enemy.state, HARMFUL):
            mark(plane, enemy)
    for tile, name in seen.items.items():
        planes[POWER if ITEMS[name].hearts or ITEMS[name].effect else POINTS].flat[tile] = 1
    status = [min(1, seen.me.hearts / MOST_HEARTS), *(fill for _, fill in seen.meters)]
    return {"map": planes, "status": np.array(status, np.float32)}


gymnasium.register("AIMaze/Survival-v0", f"{__name__}:MazeEnv", kwargs={"mode": "survival"})
gymnasium.register("AIMaze/DotChase-v0", f"{__name__}:MazeEnv", kwargs={"mode": "chase"})
