"""Whether a match is even: who wins a race, what a partner is worth, and four heroes' frames."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from statistics import mean

from ai_maze.addon import Report, Visit
from ai_maze.addons.together.match import Match, Rounds, TeamGame
from ai_maze.addons.together.party import SEATS, Party
from ai_maze.addons.together.play import SeatsPlay
from ai_maze.catalog import CATALOG
from ai_maze.simulation.batch import Outcome, play_games
from benchmarks.measure import frame_ms, guest_visit, quietest
from final_mazeT import Director, Setup, song_layers

SEEDS = range(730_000, 730_200)  # none of which anything was tuned on
FRAMES = 600
RACES = (
    (("expert", "expert"), False),
    (("expert",) * 4, False),
    (("expert", "novice"), False),
    (("expert", "novice"), True),
    (("expert", "expert"), True),
)


def play(key: str, names: Sequence[str], directed: bool) -> list[Outcome]:
    first, *others = (CATALOG.agent(key, name) for name in names)
    setup = Setup(director=Director(on=directed))
    return list(play_games(CATALOG.modes[key], first, setup, SEEDS, 1, others))


def win_shares(names: Sequence[str], directed: bool) -> list[float]:
    games = (outcome.seats for outcome in play("race", names, directed))
    return [mean(game.won for game in seat) for seat in zip(*games, strict=True)]


def seconds_survived(*names: str) -> float:
    return mean(outcome.seconds for outcome in play("survival", names, directed=False))


def time_frames(visit: Visit, key: str) -> list[float]:
    """Of four bots, whose thinking counts, over as many games as that takes."""
    game, party, mode = visit.game, Party(visit), CATALOG.modes[key]
    for _ in range(SEATS):
        party.seat_bot("novice")
    contest = next((each for each in CATALOG.contests if each.mode is mode), None)
    song_layers(mode.song).result()
    times: list[float] = []
    while len(times) < FRAMES:
        match: Match = Rounds(party, contest) if contest else TeamGame(party, mode)
        game.push(scene := SeatsPlay(match, seed=len(times)))
        scene.go()
        while not scene.world.over and len(times) < FRAMES:
            times.append(frame_ms(game))
        game.stop()
    return times


def run() -> Report:
    races = {
        f"{', '.join(names)}, {'with the' if directed else 'no'} director": win_shares(
            names, directed
        )
        for names, directed in RACES
    }
    alone, paired = seconds_survived("novice"), seconds_survived("novice", "expert")
    with guest_visit() as visit:
        modes = [*(contest.mode for contest in CATALOG.contests), *Party(visit).team_games]
        blit, frames = quietest({m.key: partial(time_frames, visit, m.key) for m in modes})
    row = "  {:10}{median_blits:5.1f} ({least:.1f} to {most:.1f}), 99th percentile {p99_blits:.1f}"
    lines = [
        f"Each seat's share of {len(SEEDS)} races:",
        *(f"  {who}: {', '.join(f'{s:.1%}' for s in shares)}" for who, shares in races.items()),
        f"The novice survives {alone:.0f} s alone, and {paired:.0f} s with the expert:"
        f" {paired / alone:.2f} times as long",
        f"A frame with four heroes, in blits of {blit:.3f} ms:",
        *(row.format(key, **cost) for key, cost in frames.items()),
    ]
    data = {"races": races, "survival": {"alone": alone, "paired": paired}, "frames": frames}
    return Report(data, "\n".join(lines))
