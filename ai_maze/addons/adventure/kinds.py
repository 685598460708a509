"""The pick-ups and the floors that the adventure adds, as rows of the game's tables."""

from __future__ import annotations

from typing import Any

from final_mazeT import ITEMS, Hero, ItemKind, TileKind, register, ticks

STAR_TICKS = ticks(6)


def shine(world: Any, hero: Hero) -> None:
    hero.boosts[STAR.name] = world.tick + STAR_TICKS


def unlock(world: Any, hero: Hero) -> None:
    world.unlock()


def light_lamp(world: Any, hero: Hero) -> None:
    world.light_lamp(hero)


def crunch(world: Any, hero: Hero) -> None:
    world.make_noise(hero.tile)


COIN, HEART = ITEMS["coin"], ITEMS["heart"]
GEM = register(ItemKind("gem", points=400))
KEY = register(ItemKind("gate key", effect=unlock))
STAR = register(ItemKind("star", effect=shine))

GATE = register(TileKind("gate"))
BOG = register(TileKind("bog", slowness=2))
BUSH = register(TileKind("bush"))
LEAVES = register(TileKind("leaves", effect=crunch, danger=0.05))
LAMP = register(TileKind("lamp", effect=light_lamp))
LIT_LAMP = register(TileKind("lamp lit", effect=light_lamp))
FOOTPRINTS = register(TileKind("footprints", danger=0.3))

# Whatever hurts or betrays a hero is announced by the row before it.
SPIKES_DOWN = register(TileKind("spikes down"))
SPIKES_RISING = register(TileKind("spikes rising", danger=0.9))
SPIKES_UP = register(TileKind("spikes up", danger=1))
BOMB_MARK = register(TileKind("bomb mark", danger=0.9))
BLAST = register(TileKind("bomb blast", danger=1))
GLIMMER = register(TileKind("glimmer", danger=0.1))
BEAM = register(TileKind("beam", danger=0.1))
LANE = register(TileKind("ram lane", danger=0.9))
BURROW = register(TileKind("burrow", danger=0.6))

WOUNDS = {SPIKES_UP.name: "stepped on spikes", BLAST.name: "caught in a blast"}
