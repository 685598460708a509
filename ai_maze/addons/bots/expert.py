"""Players who read the game: they look a few steps ahead, with a person's reaction time."""

from __future__ import annotations

import heapq
import math
from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

from ai_maze.addon import Agent
from ai_maze.addons.bots.scripted import CORE_MODES
from ai_maze.simulation.observation import Bot, Observation, SeenEnemy
from final_mazeT import (
    ENEMIES,
    ITEMS,
    PLAYER_PACE,
    STUN_REACH,
    TILES,
    Action,
    Direction,
    Grid,
    descend,
    distance_field,
    ticks,
)

REACTION = ticks(0.15)
LOOK_AHEAD = 5  # steps
WORRY_RANGE = 9  # tiles; further enemies are ignored
HIT = 100  # what a hit costs, in steps of progress
FADING = 0.6  # how much less sure it is of each step than of the one before
STANDING_PACE = 18  # ticks a step, guessed for an enemy that has stopped
STUN_RANGE = 2.1
POINTS_A_STEP = 10  # what a detour must earn
HEART_WORTH = 300
GREED_ENDS = ticks(75)


class Threat(NamedTuple):
    steps: list[int]  # from it, by tile
    reach: float  # steps that it may have taken unseen, or takes in a lunge
    speed: float  # its steps for each of the hero's
    wakes: float  # after how many of the hero's steps
    gap: float  # in tiles, as the crow flies
    stunnable: bool
    hunting: bool


def cost_field(grid: Grid, goal: int, tolls: Mapping[int, float]) -> list[float]:
    """Dijkstra's search back from a goal, where some tiles cost more than one step."""
    costs, frontier = [math.inf] * len(grid.walls), [(0.0, goal)]
    while frontier:
        cost, tile = heapq.heappop(frontier)
        if cost < costs[tile]:
            costs[tile], onwards = cost, cost + 1 + tolls.get(tile, 0)
            for neighbour in grid.neighbours[tile]:
                if onwards < costs[neighbour]:
                    heapq.heappush(frontier, (onwards, neighbour))
    return costs


def towards(seen: Observation, tile: int) -> Direction | None:
    return None if tile == seen.me.tile else seen.grid.direction(seen.me.tile, tile)


class Direct(Bot):
    """Goes straight for its goal, but waits, backs off or goes round whatever would hurt."""

    reaction = REACTION

    def __init__(self, seed: int = 0) -> None:
        self.floors: deque[tuple[int, Mapping[int, str]]] = deque()  # as it saw them, by tick
        self.lasting: dict[int, str] | None = None  # the tiles that have never changed
        self.fields: dict[int, list[float]] = {}
        self.stunned_at = -REACTION * 2

    def goal(self, seen: Observation) -> int:
        hearts = [tile for tile, kind in seen.items.items() if ITEMS[kind].hearts]
        steps = seen.grid.field_to(seen.me.tile)
        return min(seen.goals or hearts or seen.items, key=steps.__getitem__, default=seen.me.tile)

    def decide(self, seen: Observation) -> Action:
        floor, threats, me = self.floor(seen), self.threats(seen), seen.me
        close = [t for t in threats if t.stunnable and t.wakes < 1 and t.gap <= STUN_RANGE]
        close = [t for t in close if t.steps[me.tile] <= STUN_RANGE + 1]
        way, risk = self.plan(seen, floor, threats)
        if seen.goals and me.can_stun:  # with somewhere to be, a stun is a way through
            first = min((t.steps[me.tile] for t in threats if t.stunnable), default=0)
            others = [t for t in threats if not t.stunnable or t.steps[me.tile] > first + 1]
            bold, _ = self.plan(seen, floor, others)
            way, risk = (way, risk) if bold == way and not risk else (bold, HIT)
        pressed = risk >= HIT * FADING**2
        stun = pressed and me.can_stun and bool(close)
        self.stunned_at = seen.tick if stun else self.stunned_at
        dash = risk >= HIT * FADING and not stun and me.can_dash
        return Action(towards(seen, way[0]), stun, dash)

    def floor(self, seen: Observation) -> dict[int, float]:
        """The danger of each tile that changes. It sees those as late as it sees enemies."""
        if self.lasting is None:
            self.lasting = dict(seen.tiles)
        if not self.lasting.items() <= seen.tiles.items():
            self.lasting, self.fields = dict(self.lasting.items() & seen.tiles.items()), {}
        self.floors.append((seen.tick, seen.tiles))
        while len(self.floors) > 1 and self.floors[1][0] <= seen.tick - REACTION:
            self.floors.popleft()
        tiles = self.floors[0][1]
        return {t: TILES[n].danger for t, n in tiles.items() if t not in self.lasting}

    def field(self, seen: Observation) -> list[float]:
        goal = self.goal(seen)
        if goal not in self.fields:
            kinds = {tile: TILES[name] for tile, name in (self.lasting or {}).items()}
            tolls = {tile: k.slowness - 1 + HIT * k.danger for tile, k in kinds.items()}
            self.fields[goal] = cost_field(seen.grid, goal, tolls)
        return self.fields[goal]

    def threats(self, seen: Observation) -> list[Threat]:
        near = (e for e in seen.enemies if seen.grid.manhattan(e.tile, seen.me.tile) <= WORRY_RANGE)
        threats = (self.threat(seen, enemy) for enemy in near)
        return [threat for threat in threats if threat.wakes < LOOK_AHEAD]

    def threat(self, seen: Observation, enemy: SeenEnemy) -> Threat:
        grid, moving = seen.grid, enemy.source != enemy.tile
        gap = math.dist(seen.position(enemy), grid.xy(seen.me.tile))
        hunting = enemy.state in ("chase", "attack")
        stunnable = not ENEMIES[enemy.kind].armoured
        wakes = (enemy.harmless_for - REACTION) / PLAYER_PACE - 1
        if stunnable and seen.tick - self.stunned_at < 2 * REACTION and gap < STUN_REACH + 0.5:
            wakes = LOOK_AHEAD  # it has yet to see what its own stun did
        if grid.walls[enemy.tile]:
            steps = [grid.manhattan(enemy.tile, tile) for tile in range(len(grid.walls))]
        else:
            steps = grid.field_to(enemy.tile)
        speed = PLAYER_PACE / (enemy.pace if moving else STANDING_PACE) * (moving or hunting)
        reach = 1.5 if enemy.state == "attack" else 0.5 * (moving or hunting)
        return Threat(steps, reach, speed, max(0, wakes), gap - reach / 2, stunnable, hunting)

    def plan(
        self, seen: Observation, floor: Mapping[int, float], threats: list[Threat]
    ) -> tuple[tuple[int, ...], float]:
        """The next few steps with the best sum of progress and safety, and their risk."""
        grid, field = seen.grid, self.field(seen)
        ways: dict[int, tuple[float, float, tuple[int, ...]]] = {seen.me.tile: (0, 0, ())}
        for step in range(1, 2 + (LOOK_AHEAD - 1) * bool(threats or any(floor.values()))):
            reaches = [
                (t.steps, t.reach + t.speed * (step - t.wakes) / (1 if t.hunting else 2))
                for t in threats
                if step > t.wakes
            ]
            best: dict[int, tuple[float, float, tuple[int, ...]]] = {}
            for tile, way in sorted(ways.items(), key=lambda entry: entry[1]):
                for ahead in (*grid.neighbours[tile], tile):
                    best.setdefault(ahead, way)
            ways = {}
            for tile, (cost, risk, path) in best.items():
                margins = [steps[tile] - reach for steps, reach in reaches]
                danger = floor.get(tile, 0) + sum([margin < 0.6 for margin in margins])
                danger *= HIT * FADING ** (step - 1)
                unease = sum([1 / max(1, margin) for margin in margins if margin < 3])
                progress = field[tile] / LOOK_AHEAD
                ways[tile] = cost + danger + unease + progress, risk + danger, (*path, tile)
        _, risk, path = min(ways.values())
        return path, risk


class Expert(Direct):
    """Also fetches whatever is worth the detour, while it has a heart to spare."""

    def goal(self, seen: Observation) -> int:
        goal = super().goal(seen)
        if not seen.goals or seen.tick > GREED_ENDS:
            return goal
        here, to_goal = seen.me.tile, seen.grid.field_to(goal)
        steps = seen.grid.field_to(here)

        def pays(tile: int) -> bool:
            kind, short_of_hearts = ITEMS[seen.items[tile]], seen.me.hearts < 2
            worth = HEART_WORTH * kind.hearts if short_of_hearts else kind.points
            detour = steps[tile] + to_goal[tile] - to_goal[here]
            safe = not TILES[seen.tiles[tile]].danger if tile in seen.tiles else True
            return safe and worth > POINTS_A_STEP * detour and steps[tile] < steps[goal] + detour

        return min(filter(pays, seen.items), key=steps.__getitem__, default=goal)


class Rusher(Bot):
    """Follows a shortest path and stuns whatever comes near. It never waits or turns back."""

    def __init__(self, seed: int = 0) -> None:
        """It leaves nothing to chance."""

    def decide(self, seen: Observation) -> Action:
        grid, here = seen.grid, seen.me.tile
        way = descend(grid, distance_field(grid, *(seen.goals or seen.items)), here, 1)
        near = any(e.harmful and grid.manhattan(e.tile, here) <= 2 for e in seen.enemies)
        return Action(towards(seen, [here, *way][-1]), near)


class Thrower(Expert):
    """Loses three games in four on purpose, to have the fourth made easy."""

    PLAYS_EVERY = 4

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.throws = seed % self.PLAYS_EVERY > 0

    def decide(self, seen: Observation) -> Action:
        if not self.throws:
            return super().decide(seen)
        grid, here = seen.grid, seen.me.tile
        to_enemy = distance_field(grid, *(enemy.tile for enemy in seen.enemies if enemy.harmful))
        step = [here, *descend(grid, to_enemy, here, 1)][-1]
        return Action(None if step in seen.goals else towards(seen, step))


AGENTS = tuple(
    Agent(bot.__name__.lower(), CORE_MODES, bot) for bot in (Expert, Direct, Rusher, Thrower)
)
