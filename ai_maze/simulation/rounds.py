"""What every game of seat against seat shares: it is one round of a match, with its own winners."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from final_mazeT import Hero, Meter, Setup, Status, World, of_first_hero

HELP_METER = "Speed"


@dataclass(frozen=True)
class MatchSetup(Setup):
    """Its level is the round."""

    totals: tuple[int, ...] = ()  # each seat's points from the earlier rounds


def monster_kind(seat: int) -> str:
    """The look of an enemy that a seat steers."""
    return f"monster {seat + 1}"


def called(hero: Hero) -> str:
    """A screen puts the seat's name in its place."""
    return f"Player {hero.seat + 1}"


def help_meter(usual_pace: int, pace: int) -> tuple[Meter, ...]:
    """Says by how much the director has sped a hero up, if it has."""
    gain = usual_pace / pace - 1
    return (Meter(f"{HELP_METER} +{gain:.0%}", gain),) if gain else ()


class Round(World):
    """There is no team, so `won` and `score` are the first seat's, and `cause` tells any end."""

    score = of_first_hero("score")

    def __init__(self, seed: int, setup: Setup) -> None:
        earlier = setup.totals if isinstance(setup, MatchSetup) else ()
        self.totals = earlier or (0,) * setup.heroes
        self.winners: Sequence[Hero] = ()
        super().__init__(seed, setup)

    def finish(self, winners: Sequence[Hero], how: str) -> None:
        self.over, self.winners, self.cause = True, winners, how
        self.won = self.heroes[0] in winners

    def won_by(self, hero: Hero) -> bool:
        return hero in self.winners

    def status(self) -> Status:
        """The HUD shows each seat's points in the whole match."""
        status = super().status()
        seats = zip(status.seats, self.totals, strict=False)
        return status._replace(
            seats=tuple([own._replace(score=own.score + total) for own, total in seats])
        )
