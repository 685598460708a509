"""The baseline agent: it keeps away from dots that a ghost is near, and looks no further."""

from __future__ import annotations

from collections.abc import Container

from ai_maze.chase.pilot import Pilot, Plan
from ai_maze.chase.world import ChaseWorld
from final_mazeT import Grid, retrace

SAFETY_RADIUS = 8  # steps; `python -m benchmarks chase_radius` shows how the others do


class Cautious(Pilot):
    def __init__(self, seed: int, radius: int = SAFETY_RADIUS) -> None:
        super().__init__(seed)
        self.radius = radius

    def think(self, world: ChaseWorld) -> Plan:
        board, here = world.board, world.player.tile
        loose = [ghost for ghost in world.ghosts if not world.penned(ghost)]
        prey = {ghost.tile for ghost in loose if world.fleeing(ghost)}
        danger = within(board, {g.tile for g in loose if not world.fleeing(g)}, self.radius)
        if route := way_to_closest(board, here, prey):
            return Plan(route, danger, "Hunting a ghost")
        if route := way_to_closest(board, here, world.items.keys() - danger):
            return Plan(route, danger, "To the closest safe dot")
        return Plan(way_to_closest(board, here, world.items), danger, "No dot is safe: the closest")


def within(grid: Grid, tiles: set[int], steps: int) -> set[int]:
    reached, edge = set(tiles), tiles
    for _ in range(steps):
        edge = {other for tile in edge for other in grid.neighbours[tile]} - reached
        reached |= edge
    return reached


def way_to_closest(grid: Grid, start: int, goals: Container[int]) -> list[int]:
    """Breadth-first search. The way leaves out its start, and is empty if there is none."""
    came_from = [-1] * len(grid.walls)
    came_from[start] = start
    queue = [start] if goals else []
    for tile in queue:
        for other in grid.neighbours[tile]:
            if came_from[other] < 0:
                came_from[other] = tile
                if other in goals:
                    return retrace(came_from, other)[1:]
                queue.append(other)
    return []
