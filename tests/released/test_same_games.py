"""With one hero, a seed and a list of actions give the stored game. games.py can rewrite it."""

import pytest

from tests.released import games
from tests.released.running import stored


@pytest.mark.parametrize(
    ("mode", "number"), [(mode, n) for mode, all_ in games.GAMES.items() for n in range(len(all_))]
)
def test_every_tick_is_the_same(mode, number):
    expected = stored(f"games/{mode}.json")["games"][number]
    assert games.play(mode, *games.GAMES[mode][number]) == expected


@pytest.mark.parametrize(
    ("mode", "agent"), [(mode, agent) for mode, agents in games.BATCHES.items() for agent in agents]
)
def test_every_agent_fares_the_same(mode, agent):
    assert games.batch(mode, agent) == stored(f"games/{mode}.json")["batch"][agent]


@pytest.mark.parametrize("mode", games.ENVIRONMENTS)
def test_a_learner_sees_and_earns_the_same(mode):
    assert games.episodes(mode) == stored(f"games/{mode}.json")["gymnasium"]
