"""The camp between two floors. Its choices are things to walk to, so any controller can choose."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import NamedTuple

from ai_maze.addons.descent.perks import PERKS
from ai_maze.addons.descent.rooms import CAMP, placed
from ai_maze.addons.descent.run import Run
from ai_maze.addons.descent.terrain import Plan, marked, read_plan
from final_mazeT import MOST_HEARTS, Hero, ItemKind, register

LAYOUT = placed(CAMP)
PEDESTALS = [marked(LAYOUT, mark)[0] for mark in "123"]
(RICH_STAIRS,) = marked(LAYOUT, "R")
ROUTES = {
    "route safe": ("Safer stairs", "The usual enemies, and a few coins."),
    "route rich": ("Richer stairs", "More enemies, coins and points. A heart."),
}
ON_OFFER = {register(ItemKind(f"perk {name}")).name: perk for name, perk in PERKS.items()}


class Ware(NamedTuple):
    title: str
    about: str
    price: int
    useful: Callable[[Run, Hero], bool]
    give: Callable[[Run, Hero], object]


def heal(run: Run, hero: Hero) -> None:
    hero.hearts += 1


def blow_bubble(run: Run, hero: Hero) -> None:
    run.bubble = True


def shuffle(run: Run, hero: Hero) -> None:
    run.shuffles += 1


WARES = {
    register(ItemKind(f"ware {ware.title}")).name: ware
    for ware in (
        Ware("Heart", "Heal one heart.", 25, lambda run, hero: hero.hearts < MOST_HEARTS, heal),
        Ware("Bubble", "It takes the next hit.", 35, lambda run, hero: not run.bubble, blow_bubble),
        Ware("Shuffle", "Three other perks.", 8, lambda run, hero: not run.chosen, shuffle),
    )
}


def offer(seed: int, run: Run) -> dict[int, str]:
    """The perks on the pedestals. A shuffle deals on through the pack, so it brings others."""
    if run.chosen:
        return {}
    whole = random.Random(f"{seed} camp {run.floor}").sample(list(ON_OFFER), len(ON_OFFER))
    pack = [kind for kind in whole if ON_OFFER[kind].name not in run.perks + run.locked] or whole
    first = len(PEDESTALS) * run.shuffles
    return {tile: pack[(first + n) % len(pack)] for n, tile in enumerate(PEDESTALS)}


def pitch_camp(seed: int, run: Run, wall: str) -> Plan:
    plan = read_plan(LAYOUT, wall)
    plan.items = offer(seed, run)
    plan.items |= {marked(LAYOUT, mark)[0]: kind for mark, kind in zip("456", WARES, strict=True)}
    plan.signs = dict(zip((plan.stairs, RICH_STAIRS), ROUTES, strict=True))
    return plan
