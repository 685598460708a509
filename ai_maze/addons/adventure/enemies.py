"""The adventure's enemies. Each is a small state machine, and shows what it will do first."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

from ai_maze.addons.adventure.kinds import BEAM, BLAST, BOMB_MARK, GLIMMER, LANE, LIT_LAMP
from final_mazeT import (
    DIRECTIONS,
    DOWN,
    ENEMIES,
    LEFT,
    RIGHT,
    STROLL,
    UNREACHABLE,
    UP,
    Direction,
    Enemy,
    EnemyKind,
    Grid,
    State,
    register,
    ticks,
)

WANDER, PATROL, CHASE, ATTACK = State
GLANCE = 3  # ticks between the looks of one that stands still
CLOCKWISE = {UP: RIGHT, RIGHT: DOWN, DOWN: LEFT, LEFT: UP}


def line_from(grid: Grid, tile: int, way: Direction, most: int = UNREACHABLE) -> list[int]:
    """The floor straight ahead, as far as a wall."""
    line: list[int] = []
    while len(line) < most and (ahead := grid.beside(line[-1] if line else tile, way)) is not None:
        line.append(ahead)
    return line


class Creature(Enemy):
    """An enemy with a post, and a mind of its own. A stun stops it where it is."""

    harmless = False
    bounty = 0  # points for touching it
    dozes = 0  # ticks that a hero's stun lasts longer

    def __init__(self, traits: EnemyKind, tile: int, chase_pace: int, sight: float) -> None:
        super().__init__(traits, tile, chase_pace, sight)
        self.state = PATROL
        self.post: int | None = tile  # with none, it goes after the heroes
        self.until = 0  # the tick at which what it is doing ends

    def think(self, hunt: Any) -> None:
        self.quarry, self.wakes = hunt.quarry_for(self), hunt.tick + GLANCE
        if hunt.tick >= self.stunned_until:
            self.wakes = hunt.tick
            self.act(hunt)
            if not self.wait:
                self.wakes = max(self.wakes, hunt.tick + GLANCE)

    def act(self, hunt: Any) -> None:
        """One step or one look. As it stands, it is a hunter's."""
        Enemy.think(self, hunt)

    def tell(self, hunt: Any, state: State, seconds: float) -> None:
        """Stand still in a new state, for long enough that a player can answer it."""
        self.state, self.wakes = state, hunt.tick + ticks(seconds)
        hunt.emit("windup" if state is ATTACK else "alert", self.tile)

    def carry_on(self, hunt: Any) -> None:
        """With nothing in sight: keep to its post, or close in if it has none."""
        if self.post is None:
            self.state = CHASE
            self.pursue(self.quarry.tile, hunt)
        elif self.tile == self.post:
            self.state, self.target = PATROL, None
        else:
            self.state = WANDER
            if self.target != self.post or not self.path:
                self.head_for(self.post, hunt.grid)
            self.follow_path(hunt, round(self.chase_pace * STROLL))


class Snoozer(Creature):
    """Asleep on its treasure. Woken, it chases for a while, which leaves the treasure alone."""

    WAKING, CHASING = 0.7, 3.5  # seconds
    dozes = ticks(2)  # so that one stun covers the way in and the way out

    def act(self, hunt: Any) -> None:
        hidden = hunt.hidden(self.quarry)
        if self.state is CHASE and hunt.tick < self.until and not hidden:
            self.pursue(self.quarry.tile, hunt)
        elif self.state is PATROL and not hidden and self.hears(hunt):
            self.tell(hunt, CHASE, self.WAKING)
            self.until = self.wakes + ticks(self.CHASING)
        else:
            self.carry_on(hunt)  # too sleepy to notice anyone on its way home

    def hears(self, hunt: Any) -> bool:
        return bool(hunt.grid.field_to(self.tile)[self.quarry.tile] <= self.sight)


class Ram(Creature):
    """Charges down any straight line that has a hero on it, and is dazed at the end."""

    PAWING, DAZED = 0.7, 1.6  # seconds
    PACE, OVERSHOOT = 4, 3

    def act(self, hunt: Any) -> None:
        if self.state is ATTACK:
            self.charge(hunt)
        elif lane := self.lane_to_quarry(hunt):
            self.facing = hunt.grid.direction(self.tile, lane[0])
            self.path, self.target = lane[::-1], lane[-1]
            self.tell(hunt, ATTACK, self.PAWING)
            hunt.floor.mark(LANE, lane, self.wakes + self.PACE * len(lane), owner=self)
        else:
            self.carry_on(hunt)

    def lane_to_quarry(self, hunt: Any) -> list[int]:
        steps = hunt.distance_to(self, self.quarry)
        for way in DIRECTIONS if steps <= self.sight else ():
            lane = line_from(hunt.grid, self.tile, way, steps + self.OVERSHOOT)
            if self.quarry.tile in lane:
                return lane
        return []

    def charge(self, hunt: Any) -> None:
        if self.path and self.path[-1] not in hunt.claimed:
            hunt.walk(self, self.path.pop(), self.PACE)
            return
        hunt.emit("crash", self.tile)
        hunt.knock_out(self, ticks(self.DAZED))
        for other in hunt.enemies:  # so a player can aim it at whatever is after them
            if other is not self and hunt.grid.manhattan(other.tile, self.tile) == 1:
                hunt.knock_out(other, 2 * ticks(self.DAZED))


class Knight(Creature):
    """Marches up and down its beat, in armour, and never leaves it."""

    TURNING = 0.4  # seconds
    beat: tuple[int, ...] = ()

    def act(self, hunt: Any) -> None:
        self.state = PATROL
        if not self.beat:
            east, west = (line_from(hunt.grid, self.tile, way) for way in (RIGHT, LEFT))
            self.beat = (*west[::-1], self.tile, *east)
        if self.path and self.path[-1] not in hunt.claimed:
            hunt.walk(self, self.path.pop(), self.chase_pace)
            return
        at = self.beat.index(self.tile)
        onwards = self.target != self.beat[-1]
        self.target = self.beat[-1 if onwards else 0]
        self.path = list(self.beat[:at:-1] if onwards else self.beat[:at])
        self.wakes = hunt.tick + ticks(self.TURNING)
        if self.path:
            self.facing = hunt.grid.direction(self.tile, self.path[-1])
        if hunt.grid.manhattan(self.tile, self.quarry.tile) <= self.sight:
            hunt.emit("alert", self.tile)


class Puffer(Creature):
    """Lobs a bomb over the walls, at where a hero will be if they keep going."""

    FUSE, BLAZE, RELOAD = 1.0, 0.4, 2.8  # seconds
    LEAD = 6  # steps

    def act(self, hunt: Any) -> None:
        if hunt.tick >= self.until and hunt.distance_to(self, self.quarry) <= self.sight:
            self.tell(hunt, ATTACK, self.FUSE)
            self.until, tiles = hunt.tick + ticks(self.RELOAD), self.aim_at(hunt)
            hunt.floor.mark(BOMB_MARK, tiles, self.wakes, self, partial(self.explode, hunt, tiles))
        else:
            self.carry_on(hunt)

    def aim_at(self, hunt: Any) -> list[int]:
        hero = self.quarry
        ahead = hunt.way_ahead(hero)[: self.LEAD] if hero.source != hero.tile else []
        self.target = middle = [hero.tile, *ahead][-1]
        self.path = []
        return [middle, *hunt.grid.neighbours[middle]]

    def explode(self, hunt: Any, tiles: list[int]) -> None:
        hunt.floor.mark(BLAST, tiles, hunt.tick + ticks(self.BLAZE))
        hunt.emit("boom", tiles[0])


class King(Puffer):
    """Follows a hero anywhere, and stamps on all the floor around it."""

    RELOAD, STAMP = 3.4, 3  # seconds; steps

    def __init__(self, traits: EnemyKind, tile: int, chase_pace: int, sight: float) -> None:
        super().__init__(traits, tile, chase_pace, sight)
        self.post = None

    def aim_at(self, hunt: Any) -> list[int]:
        steps = hunt.grid.field_to(self.tile)
        return sorted(
            (tile for tile in hunt.grid.floor if 0 < steps[tile] <= self.STAMP),
            key=steps.__getitem__,
        )


class Spook(Creature):
    """Drifts through walls, but only while a hero's back is turned."""

    def act(self, hunt: Any) -> None:
        grid, hero = hunt.grid, self.quarry
        (x, y), (to_x, to_y) = grid.xy(self.tile), grid.xy(hero.tile)
        dx, dy = to_x - x, to_y - y
        watched = dx * hero.facing.dx + dy * hero.facing.dy < 0
        reach = UNREACHABLE if self.post is None else self.sight
        if watched or hunt.hidden(hero) or not 0 < abs(dx) + abs(dy) <= reach:
            self.state, self.target = PATROL, None
        elif self.state is not CHASE:
            self.tell(hunt, CHASE, 0.4)
        else:
            step = (1 if dx > 0 else -1) if abs(dx) > abs(dy) else grid.width * (dy // abs(dy))
            self.target = hero.tile
            if self.tile + step not in hunt.claimed:
                hunt.walk(self, self.tile + step, self.chase_pace)


class Magpie(Creature):
    """Runs off with a purse. It is a little slower than a hero, and dead ends trap it."""

    harmless, bounty = True, 300

    def act(self, hunt: Any) -> None:
        steps = hunt.grid.field_to(self.quarry.tile)
        if steps[self.tile] > self.sight:
            self.state = PATROL
        elif self.state is PATROL:
            self.tell(hunt, WANDER, 0.25)
        elif away := [t for t in hunt.free_beside(self.tile) if steps[t] > steps[self.tile]]:
            hunt.walk(self, hunt.rng.choice(away), self.chase_pace)


class Owl(Creature):
    """Perches on a wall and turns its gaze. Whoever it sees, it tells everyone about."""

    harmless = True
    GAZE, GLIMMER = 1.7, 0.7  # seconds

    def act(self, hunt: Any) -> None:
        if self.state is not PATROL:  # a stun has shut its eyes
            self.state = PATROL
        else:
            self.facing = CLOCKWISE[self.facing]
            self.until = hunt.tick + ticks(self.GAZE)
            hunt.floor.mark(BEAM, self.cone(hunt.grid, self.facing), self.until, self)
        self.wakes = max(self.until, hunt.tick + ticks(self.GLIMMER))
        coming = self.cone(hunt.grid, CLOCKWISE[self.facing])
        warn = partial(hunt.floor.mark, GLIMMER, coming, self.wakes, self)
        hunt.floor.mark(GLIMMER, (), self.wakes - ticks(self.GLIMMER), self, warn)

    def cone(self, grid: Grid, way: Direction) -> list[int]:
        x, y = grid.xy(self.tile)
        spots = (
            (x + way.dx * far + way.dy * aside, y + way.dy * far + way.dx * aside)
            for far in range(1, int(self.sight) + 1)
            for aside in range(1 - far, far)
        )
        inside = (grid.tile(a, b) for a, b in spots if 0 < a < grid.width and 0 < b < grid.height)
        return [tile for tile in inside if not grid.walls[tile]]


class Moth(Creature):
    """Follows a lantern from far away, but likes a lit lamp better."""

    CHARMED = 7  # steps from a lamp

    def act(self, hunt: Any) -> None:
        grid = hunt.grid
        lamps = [tile for tile, name in hunt.floor.ground.items() if name == LIT_LAMP.name]
        lamp = min(lamps, key=lambda tile: grid.field_to(tile)[self.tile], default=None)
        if lamp is not None and grid.field_to(lamp)[self.tile] <= self.CHARMED:
            self.post = lamp
            self.carry_on(hunt)
        elif hunt.hidden(self.quarry) or grid.manhattan(self.tile, self.quarry.tile) > self.sight:
            self.state = PATROL
        elif self.state is not CHASE:
            self.tell(hunt, CHASE, 0.5)
        else:
            self.pursue(self.quarry.tile, hunt)


def pursue_quarry(enemy: Enemy, hunt: Any) -> None:
    enemy.pursue(enemy.quarry.tile, hunt)


def creature(name: str, body: type[Creature], sight: float, **traits: Any) -> EnemyKind:
    """Levels and waves place these themselves, so none takes a turn in the roster."""
    kind = EnemyKind(name, pursue_quarry, from_level=math.inf, sight=sight, body=body, **traits)
    return register(kind)


HUNTER, BLOCKER = ENEMIES["hunter"], ENEMIES["blocker"]
SNOOZER = creature("snoozer", Snoozer, 3, speed=1.1)
RAM = creature("ram", Ram, 8, speed=0.8)
KNIGHT = creature("knight", Knight, 6, armoured=True)
PUFFER = creature("puffer", Puffer, 6, speed=0.4)
KING = creature("king", King, 4, speed=0.9)
SPOOK = creature("spook", Spook, 9, speed=0.9)
MAGPIE = creature("magpie", Magpie, 5, speed=1.4)
OWL = creature("owl", Owl, 4)
MOTH = creature("moth", Moth, 12, speed=1.2)
