"""The enemies that search for where a hero is, each with one of the lab's solvers or its rule."""

from __future__ import annotations

from ai_maze.addons.descent.enemy import ATTACK, CHASE, THINK, WANDER, Thinker, by_order
from ai_maze.addons.descent.rules import REST_TICKS, RoomWorld
from ai_maze.addons.descent.terrain import MUD
from ai_maze.search.solvers import VISIT, a_star, breadth_first, depth_first, greedy_best_first
from final_mazeT import DOWN, LEFT, RIGHT, UP, Direction, Grid, ticks

CLOCKWISE = (UP, RIGHT, DOWN, LEFT)


class Boar(Thinker):
    """Greedy best-first search with no memory: it takes a step only if that brings it nearer."""

    PATIENCE = 4  # butts at a wall before it tries its luck elsewhere, as hill climbing does
    BUTT_TICKS, DETOUR_STEPS = ticks(0.3), 7

    def forget(self) -> None:
        super().forget()
        self.butts = self.detour = 0

    def downhill(self, world: RoomWorld) -> list[int]:
        """The search's visits, for as long as each is one step nearer than the last."""
        maze, walk = world.chart.maze(self.tile, world.prey(self)), [self.tile]
        for what, tile, _ in greedy_best_first(maze):
            if what == VISIT and tile != self.tile:
                if maze.manhattan(tile, maze.goal) >= maze.manhattan(walk[-1], maze.goal):
                    break
                walk.append(tile)
        return walk[1:]

    def act(self, world: RoomWorld) -> None:
        if self.detour or not self.sees(world):
            self.detour = max(0, self.detour - 1)
            self.roam(world)
            return
        self.alert(world)
        self.plan(self.downhill(world))
        self.weights = dict.fromkeys(world.grid.neighbours[self.tile], 0.4)
        if self.path:
            self.butts = 0
            self.follow(world)
        elif self.tile != world.prey(self):
            self.butt(world)

    def butt(self, world: RoomWorld) -> None:
        self.butts += 1
        self.mood, self.wakes = THINK, world.tick + self.BUTT_TICKS
        world.emit("bump", self.tile)
        if len(world.grid.neighbours[self.tile]) == 1:
            self.blunder(world)
        if self.butts > self.PATIENCE:
            self.give_up(world)

    def give_up(self, world: RoomWorld) -> None:
        self.butts, self.detour = 0, self.DETOUR_STEPS


def along_wall(grid: Grid, tile: int, facing: Direction) -> tuple[int, Direction]:
    """The right-hand rule: right if it can, else on, else left, else back."""
    for turn in (1, 0, 3, 2):
        way = CLOCKWISE[(CLOCKWISE.index(facing) + turn) % 4]
        if (ahead := grid.beside(tile, way)) is not None:
            return ahead, way
    return tile, facing


class Crawler(Thinker):
    """Wall following. It never looks for anyone, and never leaves the wall that it started on."""

    tell = "crawler track"
    TAUNT_RANGE, SHOWN = 3, 5

    lap: tuple[int, ...] = ()
    lapped: Grid | None = None

    def find_wall(self, world: RoomWorld) -> None:
        """Put a hand on a wall, if one is beside it, and work out the lap that follows."""
        grid = world.grid
        for turn, way in enumerate(CLOCKWISE):
            if grid.beside(self.tile, way) is None:
                self.facing, self.lapped = CLOCKWISE[turn - 1], grid
                seen, place = {}, (self.tile, self.facing)
                while place not in seen:
                    seen[place] = True
                    place = along_wall(grid, *place)
                self.lap = tuple(tile for tile, _ in seen)
                return

    def act(self, world: RoomWorld) -> None:
        if self.lapped is not world.grid:
            self.find_wall(world)
        if self.lapped is None:
            self.step(world, self.tile + self.facing.dx, self.chase_pace)
            return
        place, ahead = (self.tile, self.facing), []
        for _ in range(self.SHOWN):
            place = along_wall(world.grid, *place)
            ahead.append(place[0])
        self.plan(ahead)
        self.weights = self.weights or dict.fromkeys(self.lap, 0.4)
        if world.distance_to(self, self.quarry) <= self.sight:
            self.alert(world)
        else:
            self.mood = WANDER
        self.follow(world)

    def arrive(self, world: RoomWorld) -> None:
        hero = self.quarry
        resting = world.rested[hero] >= REST_TICKS and hero.tile not in self.lap
        if resting and self.lap and world.distance_to(self, hero) <= self.TAUNT_RANGE:
            self.blunder(world)

    def marks(self, world: RoomWorld) -> list[int]:
        return self.path


class Diver(Thinker):
    """Depth-first search, on foot: down each branch to its end, and then back up it."""

    tell = "diver bubbles"
    LONGEST_DIVE = 30  # steps; it plans afresh only at the next return from a branch after these
    SHOWN = 7

    def dive(self, world: RoomWorld) -> list[int]:
        """Every step of the search, with the way back from each dead end."""
        grid, goal = world.grid, world.prey(self)
        (x, y), (goal_x, goal_y) = grid.xy(self.tile), grid.xy(goal)
        ways = sorted(CLOCKWISE, key=lambda way: way.dx * (x - goal_x) + way.dy * (y - goal_y))
        maze = world.chart.maze(self.tile, goal, [way.dx + way.dy * grid.width for way in ways])
        branch: list[int] = []
        walk: list[int] = []
        for what, tile, depth in depth_first(maze):
            if what == VISIT:
                while len(branch) > depth:
                    branch.pop()
                    walk += branch[-1:]
                    if len(walk) > self.LONGEST_DIVE and len(branch) == depth:
                        return walk[1:]
                branch.append(tile)
                walk.append(tile)
        return walk[1:]

    def act(self, world: RoomWorld) -> None:
        if self.path:
            self.follow(world)
        elif self.sees(world):
            self.plan(self.dive(world))
            self.weights = by_order(dict.fromkeys(self.path))
            self.mood, self.wakes = CHASE, world.tick + ticks(0.4)
            world.emit(f"{self.kind} call", self.tile)
        else:
            self.roam(world)

    def arrive(self, world: RoomWorld) -> None:
        dead_end = world.grid.neighbours[self.tile] == (self.source,)
        if dead_end and self.mood == CHASE and self.tile != self.quarry.tile:
            world.emit("bump", self.tile)
            self.blunder(world)

    def marks(self, world: RoomWorld) -> list[int]:
        return self.path[-self.SHOWN :]


class Ripple(Thinker):
    """Breadth-first search. Its wave finds the fewest steps, and counts mud as any other."""

    tell = "ripple wave"
    RING_TICKS, FURTHEST = 3, 18  # the wave spreads by one step so often, and so far

    def forget(self) -> None:
        super().forget()
        self.rings: dict[int, float] = {}
        self.sent = 0

    def act(self, world: RoomWorld) -> None:
        if self.path:
            self.mood = ATTACK
            self.follow(world)
        elif self.sees(world) and world.grid.field_to(world.prey(self))[self.tile] <= self.FURTHEST:
            self.send_wave(world)
        else:
            self.roam(world)

    def send_wave(self, world: RoomWorld) -> None:
        path, self.rings = world.chart.run(breadth_first, self.tile, world.prey(self))
        self.plan(path)
        self.weights = {tile: (1 + ring) / (1 + len(path)) for tile, ring in self.rings.items()}
        self.mood, self.sent = THINK, world.tick
        self.wakes = world.tick + self.RING_TICKS * len(path) + ticks(0.3)
        world.emit(f"{self.kind} call", self.tile)

    def arrive(self, world: RoomWorld) -> None:
        if self.mood == ATTACK and world.tiles.get(self.tile) == MUD:
            world.emit("splash", self.tile)
            self.blunder(world)

    def marks(self, world: RoomWorld) -> list[int]:
        if self.mood != THINK:
            return []
        front = (world.tick - self.sent) // self.RING_TICKS
        return [tile for tile, ring in self.rings.items() if 0 <= front - ring <= 1] or self.path


class Fox(Thinker):
    """A*, with mud at its true cost. It stands still to plan, for longer the more it searches."""

    tell = "fox print"
    STALE = 3  # it plans again once its quarry is this far from where it is heading
    VISITS_A_TICK = 3
    TOO_LATE = 3  # steps; mud that falls this near on its route leaves it no time to plan

    def act(self, world: RoomWorld) -> None:
        goal = world.prey(self)
        if not self.sees(world):
            self.roam(world)
        elif self.path and world.grid.manhattan(self.path[0], goal) < self.STALE:
            self.mood = CHASE
            self.follow(world)
        else:
            path, visits = world.chart.run(a_star, self.tile, goal)
            self.plan(path)
            self.weights = by_order(visits)
            self.alert(world, THINK if len(visits) > 10 * self.VISITS_A_TICK else CHASE)
            self.wakes = world.tick + len(visits) // self.VISITS_A_TICK
            if self.mood == CHASE:
                self.follow(world)

    def notice_mud(self, world: RoomWorld, tiles: list[int]) -> None:
        if set(tiles).isdisjoint(self.path):
            return
        too_late = not set(tiles).isdisjoint(self.path[-self.TOO_LATE :])
        self.forget()
        if too_late and not self.boss and world.tick >= self.wary_until:
            world.outwit(self)
        else:
            self.mood, self.wakes = THINK, world.tick + ticks(0.9)
            world.emit("replan", self.tile)

    def marks(self, world: RoomWorld) -> list[int]:
        return self.path
