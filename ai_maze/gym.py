"""Survival and Dot Chase as Gymnasium environments. Importing this module registers them.

docs/bots.md describes their actions, observations and rewards.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai_maze.catalog import CATALOG
from ai_maze.simulation.observation import Observation, SeenEnemy, SeenHero, observe
from ai_maze.simulation.offscreen import OffscreenPicture
from final_mazeT import DIRECTIONS, IDLE, ITEMS, MOST_HEARTS, TILES, Action, Director, Grid, Setup

try:
    import gymnasium
    from gymnasium import spaces
except ImportError as error:
    raise ImportError("AI Maze's environments need Gymnasium: pip install gymnasium") from error

__all__: list[str] = []

MOVES = [Action(way) for way in (None, *DIRECTIONS)]
BUTTONS = {"stun": {"attack": True}, "dash": {"dash": True}}
STANDING_TICKS = 6  # how long a step takes when the player does not move
HURTS_ABOVE = 0.75  # a floor's danger: spikes and bombs, from their warning on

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
        shapes = {name: part.shape for name, part in self.look().items()}
        self.observation_space = spaces.Dict({n: spaces.Box(0, 1, s) for n, s in shapes.items()})

    def begin(self, seed: int) -> None:
        self.world = self.mode.world(seed, Setup(director=Director(on=False)))
        self.planes = Planes(self.world.grid.copy())
        self.offscreen = OffscreenPicture(self.mode, self.world) if self.render_mode else None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, dict[str, Any]]:
        """A seed gives the very game that it gives in `batch`."""
        super().reset(seed=seed)
        self.begin(int(self.np_random.integers(1 << 62)) if seed is None else seed)
        return self.look(), self.info()

    def step(self, action: int) -> tuple[Arrays, float, bool, bool, dict[str, Any]]:
        if not 0 <= action < len(self.actions):
            raise ValueError(f"an action is from 0 to {len(self.actions) - 1}, not {action}")
        world, hero = self.world, self.world.heroes[0]
        tick, before = self.tick_and_draw if self.offscreen else world.step, hero.score
        tick(self.actions[action])
        if hero.wait:
            while hero.wait and not world.over:
                tick(IDLE)
        else:
            for _ in range(STANDING_TICKS - 1):
                tick(IDLE)
        out_of_time = world.tick >= world.time_limit and hero.hearts > 0 and not world.won
        ended = world.over and not out_of_time
        return self.look(), float(hero.score - before), ended, out_of_time, self.info()

    def tick_and_draw(self, action: Action) -> None:
        assert self.offscreen
        self.world.step(action)
        self.offscreen.follow()

    def look(self) -> Arrays:
        return self.planes.arrays(observe(self.world, 0, self.planes.grid))

    def info(self) -> dict[str, Any]:
        world = self.world
        return {"seconds": world.seconds, "score": world.heroes[0].score, "won": world.won}

    def render(self) -> Any:
        return self.offscreen and np.ascontiguousarray(self.offscreen.frame()[..., 2::-1])


class Planes:
    """Turns one game's observations into arrays. Walls and items are redrawn only on a change."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.area = grid, len(grid.walls)
        self.still = np.zeros((len(PLANES), grid.height, grid.width), np.float32)
        self.still[WALLS] = grid.array()
        self.items: Mapping[int, str] = {}

    def arrays(self, seen: Observation) -> Arrays:
        if seen.items != self.items:
            self.draw_items(seen.items)
        planes, area = self.still.copy(), self.area
        cells = planes.ravel().data  # which is quicker than numpy, one cell at a time
        cells[PLAYER * area + self.tile_under(seen.me)] = 1
        for enemy in seen.enemies:
            if plane := ENEMY_PLANES.get(enemy.state, HARMFUL):
                cells[plane * area + self.tile_under(enemy)] = 1
        for tile, name in seen.tiles.items():
            if TILES[name].danger > HURTS_ABOVE:
                cells[ATTACKING * area + tile] = 1
        status = [min(1, seen.me.hearts / MOST_HEARTS), *[fill for _, fill in seen.meters]]
        return {"map": planes, "status": np.array(status, np.float32)}

    def draw_items(self, items: Mapping[int, str]) -> None:
        self.items, self.still[POINTS:], cells = items, 0, self.still.ravel()
        for tile, name in items.items():
            plane = POWER if ITEMS[name].hearts or ITEMS[name].effect else POINTS
            cells[plane * self.area + tile] = 1

    def tile_under(self, actor: SeenHero | SeenEnemy) -> int:
        """The nearer end of its step. Halfway, it is the even one, as `round` would have it."""
        short = 2 * actor.wait - actor.pace or self.grid.xy(actor.tile)[bool(actor.facing.dy)] % 2
        return actor.source if short > 0 else actor.tile


gymnasium.register("AIMaze/Survival-v0", f"{__name__}:MazeEnv", kwargs={"mode": "survival"})
gymnasium.register("AIMaze/DotChase-v0", f"{__name__}:MazeEnv", kwargs={"mode": "chase"})
