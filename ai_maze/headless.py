"""Playing a game without a window."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from final_mazeT import Controller, Event, World


def play_out(
    world: World,
    controller: Controller | Sequence[Controller],
    limit: int | None = None,
    watch: Callable[[World, list[Event]], object] | None = None,
) -> World:
    """Play, with a controller for each hero, until the game is over or `limit` ticks have passed.

    `watch` sees every step.
    """
    first, *others = controller if isinstance(controller, Sequence) else [controller]
    for seat, other in enumerate(others, start=1):
        other.seat = seat
    limit = world.time_limit if limit is None else limit
    while not world.over and world.tick < limit:
        if others:
            events = world.step(first.act(world), *[other.act(world) for other in others])
        else:
            events = world.step(first.act(world))
        if watch:
            watch(world, events)
    return world
