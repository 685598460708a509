"""Dot Chase for Together: one seat eats the dots, and the others are the ghosts."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from pygame import Surface

from ai_maze.addons.chase.art import CAST, PRIZES, Card, ChaseView
from ai_maze.addons.chase.mode import CHASE
from ai_maze.addons.chase.world import HOUND, NO_POWER, PACE, TRAPPER, ChaseWorld, Ghost
from ai_maze.simulation.hunters import PACK, HunterRound
from ai_maze.simulation.rounds import monster_kind
from ai_maze.ui.theme import TEXT
from final_mazeT import Direction, Hero, Meter, pace_for, ticks

GHOST_PACE = pace_for(4.6)  # a little slower than the runner, so it takes a plan to catch them
FLEE_SECONDS = 4  # any longer, and the hunters would spend most of a round in flight
HEAD_START = ticks(1.5)


class HuntedChase(HunterRound, ChaseWorld):
    catch_points = 450
    flee_ticks = ticks(FLEE_SECONDS)

    def start_life(self) -> None:
        super().start_life()
        self.ghost_pace = GHOST_PACE
        del self.ghosts[PACK:]
        for back in range(1, len(self.heroes)):
            self.ghosts[-back].leaves = self.tick + HEAD_START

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
        hunters = [
            Card("player", "", "The runner", TEXT, f"Keep a heart to the end for {points // 2}"),
            Card(
                monster_kind(0),
                "",
                "A hunter",
                TEXT,
                f"{points} for a catch, {points // 3} for a friend's",
            ),
            *(
                Card(k, "", k.title(), CAST[k].colour, "Fills a gap in the pack")
                for k in (HOUND, TRAPPER)
            ),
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
