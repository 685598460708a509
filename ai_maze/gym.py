"""Survival and Dot Chase as Gymnasium environments. Importing this module registers them.

docs/bots.md describes their actions, observations and rewards.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai_maze.catalog import CATALOG
from ai_maze.headless import TIME_LIMIT
from ai_maze.monitor import Monitor
from final_mazeT import DIRECTIONS, MOST_HEARTS, Action, Director, Figure, Setup, World

try:
    import gymnasium
    from gymnasium import spaces
except ImportError as error:
    raise ImportError("AI Maze's environments need Gymnasium: pip install gymnasium") from error

__all__: list[str] = []

MOVES = [Action(way) for way in (None, *DIRECTIONS)]
ACTIONS = {
    "survival": [
        *MOVES,
        *(move._replace(attack=True) for move in MOVES),
        *(move._replace(dash=True) for move in MOVES),
    ],
    "chase": MOVES,
}
STANDING_TICKS = 6  # how long a step takes when the player does not move

WALLS, PLAYER, HARMFUL, ATTACKING, HARMLESS, POINTS, POWER = PLANES = range(7)
ITEM_PLANES = {"coin": POINTS, "dot": POINTS, "heart": POWER, "pellet": POWER}
ENEMY_PLANES = {  # an enemy in any other state is out of play
    **dict.fromkeys(("wander", "patrol", "chase"), HARMFUL),
    "attack": ATTACKING,
    **dict.fromkeys(("stunned", "flee", "fading"), HARMLESS),
}

Observation = dict[str, NDArray[np.float32]]


class MazeEnv(gymnasium.Env[Any, Any]):
    """One mode with the director off. A step lasts until the player is on the next tile."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 6}  # noqa: RUF012 (Gymnasium's own)

    def __init__(self, mode: str, render_mode: str | None = None) -> None:
        self.mode, self.actions, self.render_mode = CATALOG.modes[mode], ACTIONS[mode], render_mode
        self.begin(0)
        self.action_space = spaces.Discrete(len(self.actions))
        shapes = {name: part.shape for name, part in observe(self.world).items()}
        self.observation_space = spaces.Dict({n: spaces.Box(0, 1, s) for n, s in shapes.items()})

    def begin(self, seed: int) -> None:
        self.world = self.mode.world(seed, Setup(director=Director(on=False)))
        self.monitor = Monitor(self.mode, self.world) if self.render_mode else None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A seed gives the very game that it gives in `batch`."""
        super().reset(seed=seed)
        self.begin(int(self.np_random.integers(1 << 62)) if seed is None else seed)
        return observe(self.world), self.info()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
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
        out_of_time = world.tick >= TIME_LIMIT and world.hearts > 0 and not world.won
        ended = world.over and not out_of_time
        return observe(world), float(world.score - before), ended, out_of_time, self.info()

    def tick(self, action: Action) -> None:
        self.world.step(action)
        if self.monitor:
            self.monitor.follow()

    def info(self) -> dict[str, Any]:
        world = self.world
        return {"seconds": world.seconds, "score": world.score, "won": world.won}

    def render(self) -> Any:
        return self.monitor and np.ascontiguousarray(self.monitor.frame()[..., 2::-1])


def observe(world: World) -> Observation:
    grid, snapshot = world.grid, world.snapshot()
    planes = np.zeros((len(PLANES), grid.height, grid.width), np.float32)

    def mark(plane: int, figure: Figure) -> None:
        planes[plane, round(figure.y) % grid.height, round(figure.x) % grid.width] = 1

    planes[WALLS] = grid.array()
    mark(PLAYER, snapshot.player)
    for enemy in snapshot.enemies:
        if enemy.state in ENEMY_PLANES:
            mark(ENEMY_PLANES[enemy.state], enemy)
    for tile, kind in snapshot.items.items():
        planes[ITEM_PLANES[kind]].flat[tile] = 1
    status = [snapshot.status.hearts / MOST_HEARTS, *(fill for _, fill in snapshot.status.meters)]
    return {"map": planes, "status": np.array(status, np.float32).clip(0, 1)}


gymnasium.register("AIMaze/Survival-v0", f"{__name__}:MazeEnv", kwargs={"mode": "survival"})
gymnasium.register("AIMaze/DotChase-v0", f"{__name__}:MazeEnv", kwargs={"mode": "chase"})
