"""Dot Chase for Together: one seat eats the dots, and the others are the ghosts."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from pygame import Surface

from ai_maze.addons.chase.art import PRIZES, Card, ChaseView
from ai_maze.addons.chase.mode import CHASE
from ai_maze.addons.chase.world import HOUND, NO_POWER, PACE, ChaseWorld, Ghost
from ai_maze.simulation.hunters import PACK, HunterRound
from ai_maze.simulation.rounds import monster_kind
from ai_maze.ui.theme import TEXT
from final_mazeT import Direction, Hero, Meter, pace_for, ticks

GHOST_PACE = pace_for(4.6)  # a little slower than the runner, so it takes a plan to catch them
FLEE_SECONDS = 4  # any longer, and the hunters would spend most of a round in flight
HEAD_START, DOOR_GAP = ticks(1.5), ticks(0.5)  # the hunters leave the pen one by one, by lot


class HuntedChase(HunterRound, ChaseWorld):
    catch_points = 450
    flee_ticks = ticks(FLEE_SECONDS)

    def start_life(self) -> None:
        super().start_life()
        self.ghost_pace = GHOST_PACE
        del self.ghosts[PACK:]
        steered = self.ghosts[PACK - len(self.hunters) :]
        for turn, ghost in enumerate(self.rng.sample(steered, len(steered))):
            ghost.leaves = self.tick + HEAD_START + turn * DOOR_GAP

    def next_step(self, ghost: Ghost) -> int:
        """A steered ghost runs on until it is turned, and at a wall finds its own way."""
        if hero := self.steered.get(ghost):
            for way in (hero.action.move, ghost.facing):
                if way and (tile := self.board.beside(ghost.tile, way)) is not None:
                    return tile
        return super().next_step(ghost)

    def may_turn(self, ghost: Ghost) -> bool:
        return not self.caught_until and ghost.source != self.board.door

    def pace_of(self, ghost: Ghost) -> int:
        hero, pace = self.steered.get(ghost), super().pace_of(ghost)
        return self.helped_pace(hero, pace) if hero else pace

    def set_off(self, hero: Hero, move: Direction | None) -> None:
        super().set_off(hero, move)
        if hero.wait:
            hero.wait = hero.pace = self.helped_pace(hero, PACE)

    def lose_life(self, hero: Hero, ghost: Ghost) -> None:
        self.reward_catch()
        super().lose_life(hero, ghost)

    def meters(self, hero: Hero) -> tuple[Meter, ...]:
        if hero is not self.runner:
            return self.help_for(hero, GHOST_PACE)
        powers = [meter for meter in super().meters(hero) if meter is not NO_POWER]
        return *powers, *self.help_for(hero, PACE)


class HuntedView(ChaseView):
    @cached_property
    def legends(self) -> tuple[Surface, Surface]:
        points = HuntedChase.catch_points
        catch = f"A catch scores {points}, and {points // 3} for the other hunters"
        hunters = [
            Card(
                "player", "", "The runner", TEXT, f"Each heart left at the end scores {points // 2}"
            ),
            Card(monster_kind(1), "", "The hunters", TEXT, catch),
            Card(HOUND, "", "Other ghosts", TEXT, "The computer steers these"),
        ]
        dot, pellet, *ghosts = PRIZES
        pellet = pellet._replace(words=f"50 points, and the ghosts flee for {FLEE_SECONDS} s")
        return self.paint_legend(hunters), self.paint_legend([dot, pellet, *ghosts])


HUNTED = replace(
    CHASE,
    key="ghosts",
    title="Ghost Hunter",
    goal="Dot Chase: one eats the dots, and the rest are the ghosts",
    world=HuntedChase,
    view=HuntedView,
    lessons=(),
)
