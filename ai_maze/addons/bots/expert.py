"""Players who read the game, with a person's reaction time, and two to measure them against."""

from __future__ import annotations

import heapq
import math
from collections import Counter, deque
from collections.abc import Mapping, Sequence

from ai_maze.addon import Agent
from ai_maze.addons.bots.scripted import CORE_MODES
from ai_maze.addons.bots.threats import NEVER, Forecast, Forecaster, Threat
from ai_maze.simulation.observation import GLANCE, Bot, Observation
from final_mazeT import (
    DASH_TILES,
    ITEMS,
    PLAYER_PACE,
    STUN_COOLDOWN,
    STUN_REACH,
    STUN_TICKS,
    TILES,
    Action,
    Direction,
    Grid,
    descend,
    distance_field,
    retrace,
    ticks,
)

REACTION = ticks(0.15)
WORRY_RANGE, HUNTED = 12, 5  # tiles: further enemies are ignored; a nearer chaser hurries it
LOOK_AHEAD = 20  # steps of a route
CORNERED, MARGIN = ticks(0.35), ticks(0.6)  # of safety: too little, and enough with a stun ready
OPEN_GROUND = ticks(1.2)  # enough where there is no way to be cut off from
STUN_RANGE = 2.4
ALARMING, UNWISE = 0.5, 0.1  # a tile's danger: what it shuns in a chase, and at other times
DANGER_TOLL, ENEMY_TOLL, TURNING_TOLL = 100, 9, 3  # in steps
PATIENCE = ticks(8)
POINTS_A_STEP = 10  # what a detour must earn
HEART_WORTH = 400
GREED_ENDS, GIVES_UP = ticks(45), ticks(10)  # in a level; on one prize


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


def route(
    seen: Observation, field: Sequence[float], tolls: Mapping[int, float], came_from: int
) -> list[int]:
    """The next steps towards a goal, by A* with its `field` as the heuristic."""
    here, parents = seen.me.tile, {}
    frontier = [(0.0, 0, 0.0, here, here)]
    while frontier:
        _, steps, cost, tile, parent = heapq.heappop(frontier)
        if tile in parents:
            continue
        parents[tile] = parent
        if not field[tile] or -steps == LOOK_AHEAD:
            return retrace(parents, tile)[1:]
        for ahead in seen.grid.neighbours[tile]:
            turning = TURNING_TOLL * (tile == here and ahead == came_from)
            total = cost + 1 + tolls.get(ahead, 0) + turning
            heapq.heappush(frontier, (total + field[ahead], steps - 1, total, ahead, tile))
    return []


def towards(seen: Observation, tile: int) -> Direction | None:
    return None if tile == seen.me.tile else seen.grid.direction(seen.me.tile, tile)


def is_near(threat: Threat) -> bool:
    awake = threat.wakes < CORNERED
    return threat.stunnable and awake and threat.gap <= STUN_RANGE and threat.steps <= 4


def after_stun(threat: Threat, target: Threat, meets: int) -> Threat:
    """As it would be if the hero stunned a target in so many ticks."""
    caught = threat is target or (is_near(target) and threat.gap < STUN_RANGE)
    return threat._replace(wakes=meets + STUN_TICKS) if caught and threat.stunnable else threat


def safest(here: int, choices: list[int], forecast: Forecast, enough: float) -> tuple[int, float]:
    """The first choice that is safe for long enough, or else the safest, with its ticks."""
    grid, traps = forecast.grid, forecast.traps
    if here in traps:
        to_clear = distance_field(grid, *(tile for tile in grid.floor if tile not in traps))
        choices = sorted(grid.neighbours[here], key=to_clear.__getitem__) or [here]
    safety: dict[int, float] = {}
    for tile in choices:
        if tile not in safety and (here in traps or tile not in traps):
            safety[tile] = forecast.holds_out(tile, enough)
            if safety[tile] >= enough:
                return tile, enough
    best = max(safety, key=lambda tile: (safety[tile], forecast.safe_for[tile]))
    return best, safety[best]


def way_to_dash(here: int, forecast: Forecast) -> list[int]:
    grid, steps = forecast.grid, forecast.grid.field_to(here)
    ends = [tile for tile in grid.floor if steps[tile] == DASH_TILES and tile not in forecast.traps]
    end = max(ends, key=forecast.safe_for.__getitem__, default=here)
    return descend(grid, grid.field_to(end), here) or [here]


class Direct(Bot):
    """Goes straight for its goal, but always keeps somewhere to run until its stun is back."""

    reaction = REACTION
    forecaster: Forecaster | None = None

    def __init__(self, seed: int = 0) -> None:
        self.floors: deque[tuple[int, Mapping[int, str]]] = deque()  # as it saw them, by tick
        self.lasting: dict[int, str] | None = None  # the tiles that have never changed
        self.tolls: dict[int, float] = {}  # of those
        self.fields: dict[int, Sequence[float]] = {}  # by goal
        self.nearest: dict[int, float] = {}  # that it has come to each goal
        self.stunned_at, self.progressed_at, self.rests_until = -STUN_COOLDOWN, 0, 0
        self.dash: list[int] = []  # the steps of one that are left

    def looks(self, tick: int, wait: int) -> bool:
        return not wait and tick >= self.rests_until

    def goal(self, seen: Observation) -> int:
        hearts = [tile for tile, kind in seen.items.items() if ITEMS[kind].hearts]
        steps = seen.grid.field_to(seen.me.tile)
        return min(seen.goals or hearts or seen.items, key=steps.__getitem__, default=seen.me.tile)

    def decide(self, seen: Observation) -> Action:
        me, traps = seen.me, self.traps(seen)
        if self.dash and self.dash[0] in seen.grid.neighbours[me.tile]:
            return Action(towards(seen, self.dash.pop(0)))
        if not self.forecaster or self.forecaster.grid is not seen.grid:
            self.forecaster = Forecaster(seen.grid, REACTION + GLANCE // 2)
        threats, field = self.threats(seen, self.forecaster), self.field(seen)
        toll = ENEMY_TOLL * self.caution(seen)
        tolls = {t.tile: toll for t in threats if t.wakes < t.steps * PLAYER_PACE}
        way = route(seen, field, self.tolls | tolls, me.source)
        if way and seen.goals and self.is_desperate(seen):
            return self.step(seen, way[0], stun=me.can_stun and any(map(is_near, threats)))
        if barring := self.first_on(way, seen, threats):
            meets = barring.steps * PLAYER_PACE // 2
            beyond = [after_stun(threat, barring, meets) for threat in threats]
            wanted = meets + CORNERED + self.caution(seen) * STUN_COOLDOWN
            forecast = self.forecaster.forecast(beyond, traps)
            if way[0] not in traps and forecast.holds_out(way[0], wanted) >= wanted:
                return self.step(seen, way[0], stun=is_near(barring))
        choices = [*way[:1], me.tile, *sorted(seen.grid.neighbours[me.tile], key=field.__getitem__)]
        return self.evade(seen, choices, threats, self.forecaster.forecast(threats, traps))

    def evade(
        self, seen: Observation, choices: list[int], threats: list[Threat], forecast: Forecast
    ) -> Action:
        tile, safety = safest(seen.me.tile, choices, forecast, self.safety_wanted(seen))
        if safety < CORNERED and seen.me.can_stun and any(map(is_near, threats)):
            return self.step(seen, tile, stun=True)
        if safety < CORNERED and seen.me.can_dash:
            first, *self.dash = way_to_dash(seen.me.tile, forecast)
            return Action(towards(seen, first), dash=True)
        return self.step(seen, tile)

    def step(self, seen: Observation, tile: int, stun: bool = False) -> Action:
        self.stunned_at = seen.tick if stun else self.stunned_at
        self.rests_until = seen.tick + GLANCE * (tile == seen.me.tile)
        return Action(towards(seen, tile), stun)

    # What it knows

    def traps(self, seen: Observation) -> set[int]:
        """The tiles that are about to hurt. It sees those as late as it sees enemies."""
        if self.lasting is None or not self.lasting.items() <= seen.tiles.items():
            before = seen.tiles if self.lasting is None else self.lasting
            self.lasting, self.fields = dict(before.items() & seen.tiles.items()), {}
            kinds = {t: TILES[n] for t, n in self.lasting.items() if TILES[n].danger < ALARMING}
            self.tolls = {t: k.slowness - 1 + DANGER_TOLL * k.danger for t, k in kinds.items()}
        self.floors.append((seen.tick, seen.tiles))
        while len(self.floors) > 1 and self.floors[1][0] <= seen.tick - REACTION:
            self.floors.popleft()
        hunted = any(
            e.state == "chase" and seen.grid.manhattan(e.tile, seen.me.tile) <= HUNTED
            for e in seen.enemies
        )
        limit, tiles = ALARMING if hunted else UNWISE, self.floors[0][1]
        return {t for t, name in tiles.items() if TILES[name].danger >= limit} - self.tolls.keys()

    def field(self, seen: Observation) -> Sequence[float]:
        goal, grid = self.goal(seen), seen.grid
        if goal not in self.fields:
            tolled = any(self.tolls.values())
            self.fields[goal] = (
                cost_field(grid, goal, self.tolls) if tolled else grid.field_to(goal)
            )
        if (left := self.fields[goal][seen.me.tile]) < self.nearest.get(goal, math.inf):
            self.nearest[goal], self.progressed_at = left, seen.tick
        return self.fields[goal]

    def threats(self, seen: Observation, forecaster: Forecaster) -> list[Threat]:
        apart, here = seen.grid.manhattan, seen.me.tile
        near = (e for e in seen.enemies if apart(e.tile, here) <= WORRY_RANGE)
        threats = [forecaster.threat(seen, enemy) for enemy in near if enemy.harmless_for < NEVER]
        if seen.tick - self.stunned_at > REACTION + GLANCE:
            return threats
        asleep = STUN_TICKS - 2 * REACTION  # it has yet to see what its own stun did
        return [
            t._replace(wakes=asleep) if t.stunnable and t.gap < STUN_REACH else t for t in threats
        ]

    def caution(self, seen: Observation) -> float:
        """From 1 down to 0, the longer it gets no nearer: with no risk there may be no way on."""
        return max(0, 1 - (seen.tick - self.progressed_at) / PATIENCE)

    def is_desperate(self, seen: Observation) -> bool:
        """Held up for so long that it would give a heart to get by."""
        return seen.tick - self.progressed_at > PATIENCE * (2 if seen.me.hearts > 1 else 6)

    def safety_wanted(self, seen: Observation) -> float:
        if not seen.goals:
            return OPEN_GROUND
        return MARGIN + max(0, self.stunned_at + STUN_COOLDOWN - seen.tick)

    def first_on(self, way: list[int], seen: Observation, threats: list[Threat]) -> Threat | None:
        """The enemy that it would stun to get by."""
        if not (seen.goals and seen.me.can_stun):
            return None
        barring = (
            t
            for t in threats
            if t.stunnable
            and t.wakes < t.steps * PLAYER_PACE
            and (t.tile in way or t.source in way)
        )
        return min(barring, key=lambda threat: threat.steps, default=None)


class Expert(Direct):
    """Also fetches whatever is worth the detour, while it has a heart to spare."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self.spent: Counter[int] = Counter()  # the ticks that each prize has cost
        self.prize, self.chosen_at = -1, 0

    def goal(self, seen: Observation) -> int:
        goal = super().goal(seen)
        if not seen.goals or seen.tick > GREED_ENDS or not seen.me.hearts:
            return goal
        here, to_goal = seen.me.tile, seen.grid.field_to(goal)
        steps = seen.grid.field_to(here)

        def pays(tile: int) -> bool:
            kind, hearts = ITEMS[seen.items[tile]], seen.me.hearts
            worth = kind.points * (hearts > 1) + HEART_WORTH * kind.hearts / hearts
            detour = steps[tile] + to_goal[tile] - to_goal[here]
            past_goal = steps[tile] == steps[goal] + to_goal[tile]
            avoided = self.spent[tile] > GIVES_UP or self.tolls.get(tile, 0) > ENEMY_TOLL
            return worth > POINTS_A_STEP * detour and not (past_goal or avoided)

        self.spent[self.prize] += seen.tick - self.chosen_at
        self.chosen_at = seen.tick
        if self.prize not in seen.items or self.spent[self.prize] > GIVES_UP or seen.me.hearts < 2:
            self.prize = min(filter(pays, seen.items), key=steps.__getitem__, default=-1)
        return self.prize if self.prize in seen.items else goal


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
