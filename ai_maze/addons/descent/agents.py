"""Stand-ins for people, to measure the campaign by. They read only their observations."""

from __future__ import annotations

from heapq import heappop, heappush

from ai_maze.addons.descent import camp, terrain
from ai_maze.addons.descent.enemy import ATTACK, DIZZY
from ai_maze.simulation.ability import Ability, Fallible
from ai_maze.simulation.observation import Bot, Observation
from final_mazeT import MOST_HEARTS, Action, ticks

DANGER = (30, 16, 6, 2)  # in steps of detour, by a tile's steps from an enemy
BEAM_DANGER = 4
GROUND = {terrain.MUD: 1}
LOOK_AHEAD = 60  # tiles that it weighs up for one step
STUN_RANGE, DASH_RANGE, WORRY_RANGE = 2, 2, 7
COIN_DETOUR, HEART_DETOUR, SMASH_DETOUR = 3, 25, 6  # steps
RESCUE_DETOUR = 60


def towards(seen: Observation, step: int) -> Action:
    return Action(None if step == seen.me.tile else seen.grid.direction(seen.me.tile, step))


class Rusher(Bot):
    """Runs straight for its goal, and stuns whatever comes near."""

    def __init__(self, seed: int) -> None:
        """It has no use for chance."""

    def decide(self, seen: Observation) -> Action:
        grid, here = seen.grid, seen.me.tile
        steps = grid.field_to(seen.goals[0])
        best = min((here, *grid.neighbours[here]), key=steps.__getitem__)
        near = any(e.harmful and grid.manhattan(e.tile, here) <= STUN_RANGE for e in seen.enemies)
        return towards(seen, best)._replace(attack=near)


class Delver(Fallible):
    """Goes round enemies, stuns or dashes when pressed, smashes the dizzy, takes a perk at random
    and buys a heart and a bubble. It sees in the dark; its blunders stand in for getting lost."""

    name = "delver"

    def __init__(self, ability: Ability, seed: int) -> None:
        super().__init__(ability, seed)
        self.errands: list[int] | None = None  # in a camp

    def decide(self, seen: Observation) -> Action:
        grid, here = seen.grid, seen.me.tile
        if not seen.me.hearts:
            return towards(seen, self.best_step(seen, seen.goals[0], {}))
        if any(kind in camp.WARES for kind in seen.items.values()):
            return self.shop(seen)
        self.errands = None
        awake = [e for e in seen.enemies if e.harmless_for < ticks(0.5) and e.state != DIZZY]
        threats = [e for e in awake if grid.manhattan(e.tile, here) <= WORRY_RANGE]
        danger = self.danger(seen, [e.tile for e in threats])
        astray = (way := self.blunder(seen)) and grid.beside(here, way)
        step = astray or self.best_step(seen, self.goal(seen), danger)
        move = towards(seen, step).move
        pressed = danger.get(here, 0) >= DANGER[STUN_RANGE] and any(
            e.harmful and grid.manhattan(e.tile, here) <= STUN_RANGE + (e.state == ATTACK)
            for e in threats
        )
        if not pressed or self.rng.random() < self.ability.fumbles:
            return Action(move)
        cornered = danger.get(step, 0) >= DANGER[DASH_RANGE]
        return Action(move, cornered and seen.me.can_stun, cornered and not seen.me.can_stun)

    def shop(self, seen: Observation) -> Action:
        if self.errands is None:
            hurt = seen.me.hearts < MOST_HEARTS
            wares = camp.STALLS[:2] if hurt else camp.STALLS[1:2]
            self.errands = [self.rng.choice(camp.PEDESTALS), *wares]
        if self.errands[:1] == [seen.me.tile]:
            self.errands.pop(0)
        step = self.best_step(seen, (*self.errands, *seen.goals)[0], {})
        return towards(seen, step)

    def goal(self, seen: Observation) -> int:
        grid, here = seen.grid, seen.me.tile
        detours = {terrain.GOLD: COIN_DETOUR}
        detours[terrain.HEART] = HEART_DETOUR * (seen.me.hearts < MOST_HEARTS)
        prizes = {tile: detours[kind] for tile, kind in seen.items.items() if kind in detours}
        prizes |= {e.tile: SMASH_DETOUR for e in seen.enemies if e.state == DIZZY}
        prizes |= {other.tile: RESCUE_DETOUR for other in seen.others if not other.hearts}
        close = [tile for tile, most in prizes.items() if 0 < grid.manhattan(tile, here) <= most]
        steps = {tile: grid.field_to(tile)[here] for tile in close}
        worth = [tile for tile in close if steps[tile] <= prizes[tile]]
        return min(worth, key=steps.__getitem__, default=seen.goals[0])

    def danger(self, seen: Observation, threats: list[int]) -> dict[int, int]:
        danger = {tile: BEAM_DANGER for tile, kind in seen.tiles.items() if kind == terrain.WARNING}
        for threat in threats:
            ring, reached = {threat}, set()
            for cost in DANGER:
                for tile in ring:
                    danger[tile] = danger.get(tile, 0) + cost
                reached |= ring
                ring = {near for tile in ring for near in seen.grid.neighbours[tile]} - reached
        return danger

    def has_choice(self, seen: Observation) -> bool:
        """Only on the move, or it could never wait on a spot."""
        return super().has_choice(seen) and seen.me.source != seen.me.tile

    def best_step(self, seen: Observation, goal: int, danger: dict[int, int]) -> int:
        """The first step of the cheapest way, by A* with danger as a cost."""
        grid, here = seen.grid, seen.me.tile
        left, neighbours = grid.field_to(goal), grid.neighbours
        if not danger or here == goal:
            return min((here, *neighbours[here]), key=lambda t: left[t] + danger.get(t, 0) // 4)
        heap = [(0, left[here], 0, here, here)]
        done: set[int] = set()
        while heap:
            _, _, cost, tile, first = heappop(heap)
            if tile == goal or len(done) > LOOK_AHEAD:
                return first
            if tile not in done:
                done.add(tile)
                for near in neighbours[tile]:
                    more = cost + 1 + danger.get(near, 0) + GROUND.get(seen.tiles.get(near, ""), 0)
                    step = near if tile == here else first
                    heappush(heap, (more + left[near], left[near], more, near, step))
        return here
