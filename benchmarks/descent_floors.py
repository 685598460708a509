"""Descent: whether every generated floor can be finished, from wherever a hero can get to."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ai_maze.addon import Report
from ai_maze.addons.descent import floors
from ai_maze.addons.descent.run import FLOORS, Run
from ai_maze.addons.descent.terrain import DOOR, DOOR_KEY, Plan
from ai_maze.simulation.workers import core_count, worker_pool
from final_mazeT import Director

SEEDS = range(1000)
GENERATED = [floor for floor in range(1, FLOORS + 1) if not Run(floor).at_boss]


def reached(ways: Mapping[int, Sequence[int]], start: int) -> set[int]:
    queue, found = [start], {start}
    for tile in queue:
        queue += (fresh := [other for other in ways[tile] if other not in found])
        found.update(fresh)
    return found


def roaming(plan: Plan) -> tuple[set[int], bool]:
    """The tiles that a hero can reach, and whether each has a way back to the start."""
    onward = dict(enumerate(plan.grid().neighbours))
    back: dict[int, list[int]] = {tile: [] for tile in onward}
    for tile, others in onward.items():
        for other in others:
            back[other].append(tile)
    within = reached(onward, plan.start)
    return within, within <= reached(back, plan.start)


def is_sound(plan: Plan) -> bool:
    """With no trap at any stage, keys can be fetched in any order. It opens the plan's doors."""
    within, free = roaming(plan)
    if any(kind == DOOR_KEY and tile in within for tile, kind in plan.items.items()):
        plan.solid = {tile: kind for tile, kind in plan.solid.items() if kind != DOOR}
        within, still_free = roaming(plan)
        free = free and still_free
    return free and {*plan.keys, plan.stairs, *plan.spots} <= within


def faulty_floors(seed: int) -> list[tuple[int, int]]:
    """Both routes to a floor lead to the same walls and keys, at any difficulty."""
    return [
        (seed, floor)
        for floor in GENERATED
        if not is_sound(floors.generate(Run(floor), Director(), floors.dice(seed, floor)))
    ]


def run() -> Report:
    with worker_pool(core_count()) as pool:
        faulty = [fault for faults in pool.map(faulty_floors, SEEDS) for fault in faults]
    count = len(SEEDS) * len(GENERATED)
    text = f"{len(faulty)} of {count} floors cannot be finished, or have a trap: {faulty}"
    return Report({"floors": count, "faulty": faulty}, text, failed=bool(faulty))
