"""A tournament: every entrant plays the same games, and the best mean score wins."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import as_completed
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from ai_maze.addon import Agent
from ai_maze.addons.course.trials import even_setup
from ai_maze.simulation.batch import Outcome, SeatOutcome, play_game
from ai_maze.simulation.workers import worker_pool
from final_mazeT import Mode


@dataclass(eq=False)
class Entrant:
    agent: Agent
    games: dict[int, Outcome] = field(default_factory=dict)  # by seed

    def after(self, seeds: range) -> Entrant:
        return Entrant(self.agent, {seed: self.games[seed] for seed in seeds})

    @property
    def mean_score(self) -> float:
        return sum(game.seats[0].score for game in self.games.values()) / max(1, len(self.games))

    @property
    def mean_seconds(self) -> float:
        return sum(game.seconds for game in self.games.values()) / max(1, len(self.games))

    @property
    def wins(self) -> int:
        return sum(game.seats[0].won for game in self.games.values())

    @property
    def errors(self) -> list[str]:
        return [game.error for game in self.games.values() if game.error]

    def row(self) -> dict[str, Any]:
        errors = self.errors
        return {
            **{"agent": self.agent.name, "mean_score": round(self.mean_score, 2)},
            **{"wins": self.wins, "errors": len(errors), "error": next(iter(errors), None)},
        }


class Tournament:
    """`opponents` take the other seats of every game, in a mode that needs them."""

    def __init__(
        self,
        mode: Mode,
        agents: Sequence[Agent],
        seeds: range,
        opponents: Sequence[Agent] = (),
        level: int = 1,
    ) -> None:
        self.mode, self.seeds, self.opponents = mode, seeds, opponents
        self.setup = even_setup(level)
        self.entrants = [Entrant(agent) for agent in told_apart(agents)]
        self.games = len(agents) * len(seeds)

    def play(self, workers: int) -> Generator[int, None, None]:
        """Round by round, a seed in each. Yields how many games have been played."""
        play = partial(play_game, self.mode, partners=self.opponents)
        with worker_pool(min(workers, self.games)) as pool:
            playing = {
                pool.submit(play, entrant.agent, self.setup, seed): (entrant, seed)
                for seed in self.seeds
                for entrant in self.entrants
            }
            for count, game in enumerate(as_completed(playing), start=1):
                entrant, seed = playing[game]
                entrant.games[seed] = self.counted(game.result())
                yield count

    def counted(self, game: Outcome) -> Outcome:
        """A contest goes on without a bot that has failed, and would give it a place's points."""
        return (
            game._replace(seats=(SeatOutcome(False, 0),)) if game.error and self.opponents else game
        )

    def rounds_played(self) -> int:
        played = [all(seed in entrant.games for entrant in self.entrants) for seed in self.seeds]
        return [*played, False].index(False)

    def standings(self, rounds: int | None = None) -> list[Entrant]:
        """Best first, after so many rounds, or all."""
        entrants = [entrant.after(self.seeds[:rounds]) for entrant in self.entrants]
        return sorted(entrants, key=lambda e: (-e.mean_score, -e.wins, len(e.errors)))


def told_apart(agents: Sequence[Agent]) -> Iterator[Agent]:
    seen: Counter[str] = Counter()
    for agent in agents:
        seen[agent.name] += 1
        count = seen[agent.name]
        yield replace(agent, name=f"{agent.name} ({count})") if count > 1 else agent
