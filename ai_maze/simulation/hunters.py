"""Hunter, in any world: one seat runs, and the others steer the enemies."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from ai_maze.simulation.ability import Ability, Fallible
from ai_maze.simulation.observation import Bot, Observation
from ai_maze.simulation.rounds import Round, called, help_meter, monster_kind
from final_mazeT import (
    START_HEARTS,
    TICK_RATE,
    TOUCH,
    Action,
    Actor,
    Figure,
    Hero,
    Meter,
    Setup,
    Snapshot,
    Status,
    Thought,
    ticks,
)

ROUND_TICKS = ticks(45)
UNAIDED_TICKS = ticks(5)  # at the end of a round
BANNER_TICKS = ticks(1)
HARMLESS = "harmless"  # a hunter's state while its enemy is stunned or flees
POUNCE_RANGE = 3  # steps
PACK = 3  # enemies; the game steers those that no seat does


def rounds_of_hunter(seats: int) -> int:
    """Everyone runs equally often."""
    return seats * (2 if seats < 3 else 1)


class HunterRound(Round):
    """List it before a world's other bases. The runner changes with the round.

    A hunter's hero only shadows the enemy that it steers, so that keys, bots and name tags treat
    it as any other. It has no hearts.
    """

    catch_points: int  # the other hunters get a third, and the runner half for each heart kept

    def __init__(self, seed: int, setup: Setup) -> None:
        super().__init__(seed, setup)
        self.playing = [self.runner]
        for hero in self.hunters:
            hero.hearts = 0
        self.shadow_enemies()

    @property
    def runner(self) -> Hero:
        return self.heroes[(self.level - 1) % len(self.heroes)]

    @property
    def hunters(self) -> list[Hero]:
        runner = self.runner
        return [hero for hero in self.heroes if hero is not runner]

    @property
    def steered(self) -> dict[Actor, Hero]:
        return dict(zip(reversed(self.enemies), self.hunters, strict=False))

    def advance(self, action: Action) -> None:
        self.heroes[0].action = action
        for enemy, hero in self.steered.items():
            if enemy.wait and hero.action.move is enemy.facing.opposite and self.may_turn(enemy):
                enemy.turn_back()
        super().advance(action)  # type: ignore[safe-super]
        self.shadow_enemies()
        if self.tick >= ROUND_TICKS and not self.over:
            self.win()

    def may_turn(self, enemy: Any) -> bool:
        return True

    def shadow_enemies(self) -> None:
        for enemy, hero in self.steered.items():
            hero.tile, hero.source, hero.facing = enemy.tile, enemy.source, enemy.facing
            hero.wait, hero.pace = enemy.wait, enemy.pace

    def reward_catch(self) -> None:
        """Hunters who get there at once all count, whichever of them the rules met first."""
        for steered, hero in self.steered.items():
            caught = self.gap(steered, self.runner) < TOUCH and self.is_harmful(steered)
            hero.score += self.catch_points if caught else self.catch_points // 3

    def is_harmful(self, enemy: Actor) -> bool:
        return not self.enemy_states()[self.enemies.index(enemy)][1]

    def win(self) -> None:
        self.runner.score += self.runner.hearts * self.catch_points // 2
        self.emit("win", self.runner.tile)
        self.finish([self.runner], f"{called(self.runner)} got away")

    def lose(self, cause: str) -> None:
        self.emit("lose", self.runner.tile)
        self.finish(self.hunters, f"{called(self.runner)} was caught")

    def goals(self, hero: Hero) -> tuple[int, ...]:
        return super().goals(hero) if hero is self.runner else (self.runner.tile,)

    # The director

    def is_helped(self, hero: Hero) -> bool:
        """In an even round the runner's hearts last just as long as the clock."""
        if not self.director.on or self.tick > ROUND_TICKS - UNAIDED_TICKS:
            return False
        lead = self.runner.hearts - START_HEARTS * (1 - self.tick / ROUND_TICKS)
        return lead < -0.25 if hero is self.runner else lead > 1

    def helped_pace(self, hero: Hero, usual: int) -> int:
        return round(usual * 0.82) if self.is_helped(hero) else usual

    def help_for(self, hero: Hero, usual: int) -> tuple[Meter, ...]:
        return help_meter(usual, self.helped_pace(hero, usual))

    # How it is seen

    def snapshot(self, lag: float = 0) -> Snapshot:
        snapshot = super().snapshot(lag)
        heroes, enemies = list(snapshot.heroes), list(snapshot.enemies)
        for back, hero in enumerate(self.hunters, start=1):
            heroes[hero.seat] = enemies[-back] = enemies[-back]._replace(
                kind=monster_kind(hero.seat)
            )
        return snapshot._replace(heroes=tuple(heroes), enemies=tuple(enemies))

    def state_of(self, hero: Hero) -> str:
        if hero is self.runner:
            return super().state_of(hero)  # type: ignore[safe-super]
        enemy = self.enemies[-1 - self.hunters.index(hero)]
        return "" if self.is_harmful(enemy) else HARMLESS

    def thought_of(self, enemy: Any, figure: Figure) -> Thought:
        """The X-ray cannot read a person's mind."""
        steered = enemy in self.steered
        return Thought(figure, None, ()) if steered else super().thought_of(enemy, figure)  # type: ignore[safe-super]

    def status(self) -> Status:
        left = math.ceil((ROUND_TICKS - self.tick) / TICK_RATE)
        banner = f"{called(self.runner)} runs. Everyone else: hunt!" * (self.tick < BANNER_TICKS)
        headline = f"Round {self.level}  ·  {left} s left"
        return super().status()._replace(headline=headline, banner=banner)


class EitherRole(Fallible):
    """Runs as the bot that it is given, and hunts by the shortest way, with blunders in both."""

    name = "hunter"

    def __init__(self, runner: Callable[[int], Bot], ability: Ability, seed: int) -> None:
        super().__init__(ability, seed)
        self.runner = runner(seed)

    def decide(self, seen: Observation) -> Action:
        action = self.runner.decide(seen) if seen.me.hearts else self.hunt(seen)
        return action._replace(move=self.blunder(seen) or action.move)

    def hunt(self, seen: Observation) -> Action:
        grid, here = seen.grid, seen.me.tile
        to_runner, choose = grid.field_to(seen.goals[0]), max if seen.me.state == HARMLESS else min
        way = choose(grid.neighbours[here], key=to_runner.__getitem__)
        return Action(grid.direction(here, way), attack=to_runner[here] <= POUNCE_RANGE)
