"""The bots that fill a seat in Race, and run in Hunter. They have only a person's moves."""

from __future__ import annotations

from ai_maze.addons.together.gifts import FLYING, MUDDLED, STOPPED, hop_from
from ai_maze.simulation.ability import Fallible
from ai_maze.simulation.observation import Observation
from final_mazeT import DIRECTIONS, IDLE, Action, Direction, distance_field

WORTH_A_HOP = 6  # steps saved
WORRY_RANGE, FEAR, STUN_RANGE = 7, 30, 2


class Racer(Fallible):
    """It knows the way. Its pauses at forks and its blunders stand in for having to find it."""

    name = "racer"
    fork, thinks_until = -1, 0

    def decide(self, seen: Observation) -> Action:
        me = seen.me
        if me.state in STOPPED or self.hesitates(seen):
            return IDLE
        alert = self.rng.random() >= self.ability.fumbles
        move = self.blunder(seen) or self.best_move(seen, me.state == FLYING and alert)
        if move and me.state == MUDDLED and self.rng.random() >= self.ability.fumbles / 2:
            move = move.opposite
        return Action(move, attack=me.can_stun and alert)

    def hesitates(self, seen: Observation) -> bool:
        here = seen.me.tile
        if here != self.fork and self.has_choice(seen):
            self.fork = here
            self.thinks_until = seen.tick + self.rng.randint(0, self.ability.reaction)
        return seen.tick < self.thinks_until

    def best_move(self, seen: Observation, may_hop: bool) -> Direction | None:
        grid, here = seen.grid, seen.me.tile
        to_exit = grid.field_to(seen.goals[0])
        left = {grid.direction(here, tile): to_exit[tile] for tile in grid.neighbours[here]}
        for way in DIRECTIONS if may_hop else ():
            landing = hop_from(grid, here, way)
            if landing is not None and to_exit[landing] <= to_exit[here] - WORTH_A_HOP:
                left[way] = to_exit[landing]
        return min(left, key=left.__getitem__) if to_exit[here] else None


class Runner(Fallible):
    """Heads for the nearest coin, gives hunters a wide berth, and stuns those that get close."""

    name = "runner"

    def decide(self, seen: Observation) -> Action:
        grid, here = seen.grid, seen.me.tile
        to_coin = distance_field(grid, *seen.items)
        away = {enemy: grid.field_to(enemy.tile) for enemy in seen.enemies}
        near = [field for field in away.values() if field[here] <= WORRY_RANGE]

        def cost(tile: int) -> float:
            return to_coin[tile] + sum(FEAR / (1 + field[tile]) for field in near)

        way = min(grid.neighbours[here], key=cost)
        cornered = any(e.harmful and field[here] <= STUN_RANGE for e, field in away.items())
        stuns = cornered and self.rng.random() >= self.ability.fumbles
        return Action(grid.direction(here, way), attack=stuns)
