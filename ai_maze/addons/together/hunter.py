"""The rules of Hunter in a maze: one runs for the coins, and the others steer the enemies."""

from __future__ import annotations

import random
from typing import Any

from ai_maze.simulation.hunters import PACK, HunterRound
from final_mazeT import (
    ENEMIES,
    PLAYER_PACE,
    Enemy,
    EnemyKind,
    Grid,
    Hero,
    Hunt,
    ItemKind,
    Meter,
    Setup,
    Stage,
    State,
    carve_maze,
    open_loops,
    ticks,
)

MAZE = (25, 13)
PLACES = ("castle", "tomb", "garden", "volcano")  # round by round
LOOPS = 0.4
HUNTER_PACE, POUNCE_PACE = 13, 5
POUNCE_TICKS, POUNCE_COOLDOWN = ticks(0.35), ticks(4)
STUN_COOLDOWN = ticks(7)  # longer than alone, or nobody could catch a runner
GETAWAY_TICKS = ticks(3)  # for which the pack is dazed, at the start and after each catch
POUNCING = "pouncing"  # a boost


def obey(enemy: Enemy, maze: Any) -> None:
    hero = maze.steered[enemy]
    way = hero.action.move
    if way and (tile := maze.grid.beside(enemy.tile, way)) is not None:
        pouncing = maze.tick < hero.boosts.get(POUNCING, 0)
        enemy.start(tile, way, POUNCE_PACE if pouncing else maze.helped_pace(hero, HUNTER_PACE))


class Steered(Enemy):
    """It goes where its seat says, even through other enemies."""

    def think(self, hunt: Hunt) -> None:
        if hunt.tick >= self.stunned_until:
            self.state = State.CHASE
            self.move(hunt)


STEERED = EnemyKind("hunter", obey, body=Steered)


def open_dead_ends(maze: Grid, rng: random.Random) -> Grid:
    """A runner must always have a second way out."""
    walls, width = bytearray(maze.walls), maze.width

    def inside(x: int, y: int) -> bool:
        return 0 < x < width - 1 and 0 < y < maze.height - 1

    for tile in maze.floor:
        closed = [side for side in (tile - 1, tile + 1, tile - width, tile + width) if walls[side]]
        if len(closed) == 3:
            walls[rng.choice([side for side in closed if inside(*maze.xy(side))])] = 0
    return Grid(width, maze.height, walls)


class Maze(Hunt):
    """The maze, before anyone has a role."""

    def __init__(self, seed: int, setup: Setup) -> None:
        super().__init__(seed, setup)
        width, height = MAZE
        grid = open_loops(carve_maze(width, height, self.rng), self.rng, LOOPS)
        grid = open_dead_ends(grid, self.rng)
        self.stage = Stage(grid, scenery={"place": PLACES[(self.level - 1) % len(PLACES)]})
        middle = grid.tile(width // 2 | 1, height // 2 | 1)
        self.place_heroes(middle)
        cells = (grid.tile(x, y) for y in range(1, height, 2) for x in range(1, width, 2))
        self.items = {tile: "coin" for tile in cells if tile != middle}
        corners = [grid.tile(x, y) for x in (1, width - 2) for y in (1, height - 2)]
        kinds = [ENEMIES["hunter"]] * (PACK + 1 - setup.heroes) + [STEERED] * (setup.heroes - 1)
        for kind, corner in zip(kinds, self.rng.sample(corners, PACK), strict=True):
            self.add_enemy(kind, corner).quarry = self.heroes[(self.level - 1) % setup.heroes]
            self.enemies[-1].stun(GETAWAY_TICKS)
            if kind is STEERED:
                self.claimed.discard(corner)


class HunterWorld(HunterRound, Maze):
    catch_points = 300

    def move_enemies(self) -> None:
        for enemy, hero in self.steered.items():
            if (hero.action.attack or hero.action.dash) and self.tick >= hero.may_stun_from:
                hero.boosts[POUNCING] = self.tick + POUNCE_TICKS
                hero.may_stun_from = self.tick + POUNCE_COOLDOWN
                self.emit("dash", enemy.tile)
        super().move_enemies()
        self.meet_enemies(self.runner)  # steered enemies claim no tiles, so nothing else would

    def stun_around(self, hero: Hero) -> None:
        super().stun_around(hero)
        hero.may_stun_from = self.tick + STUN_COOLDOWN

    def pace_of(self, hero: Hero) -> int:
        return self.helped_pace(hero, PLAYER_PACE)

    def hurt(self, hero: Hero, enemy: Enemy) -> None:
        """The whole pack is dazed, or it would take every heart in one corner."""
        self.reward_catch()
        super().hurt(hero, enemy)
        for each in self.enemies:
            each.stun(self.tick + GETAWAY_TICKS)

    def pick_up(self, hero: Hero) -> ItemKind:
        kind = super().pick_up(hero)
        if not self.items:
            self.win()
        return kind

    def meters(self, hero: Hero) -> tuple[Meter, ...]:
        runs = hero is self.runner
        label, cooldown = ("Stun", STUN_COOLDOWN) if runs else ("Pounce", POUNCE_COOLDOWN)
        charge = Meter(label, min(1, 1 - (hero.may_stun_from - self.tick) / cooldown))
        return charge, *self.help_for(hero, PLAYER_PACE if runs else HUNTER_PACE)
