"""The genetic algorithm: how genes make a network, and how one generation makes the next."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai_maze.addons.bots.network import OUTPUTS, Network, Numbers
from ai_maze.addons.bots.senses import BASIC_INPUTS, BODY_INPUTS, SENSES, WAY_INPUTS
from final_mazeT import DIRECTIONS

BASIC_NEURONS = 12
NEURONS_PER_WAY = 4
BASIC_SHARE = 0.1  # beside the added senses, the 15 inputs get this much of a gene's strength

FIRST_SPREAD = 0.5  # the standard deviation of the first generation's genes
ELITE_SHARE = 0.05  # the best, who go on unchanged
TOURNAMENT = 8  # a parent is the fittest of this many, drawn at random
MUTATION = 15  # the percentage of a child's genes that change
MUTATION_SPREAD = 0.3

# What a network can be made blind to, and the words in the names of the inputs that it then lacks
BLIND_SPOTS: dict[str, set[str]] = {
    "nothing": set(),
    "walls": {"wall", "room"},
    "enemies": {"enemy", "reach", "closeness", "lunge", "danger"},
    "pickups": {"coin", "heart"},
}

Genes = NDArray[np.intp]


class Wiring(NamedTuple):
    """Which gene sets each weight of the two layers, counting from 1. A 0 leaves it unconnected."""

    hidden: Genes
    output: Genes
    strength: Numbers  # of each input's weights

    @property
    def genes(self) -> int:
        return int(self.output.max())


def numbered(rows: int, columns: int, after: int = 0) -> Genes:
    return after + 1 + np.arange(rows * columns, dtype=np.intp).reshape(rows, columns)


def dense_wiring() -> Wiring:
    """A gene for every weight."""
    hidden = numbered(len(BASIC_INPUTS) + 1, BASIC_NEURONS)
    output = numbered(BASIC_NEURONS + 1, len(OUTPUTS), hidden.size)
    return Wiring(hidden, output, np.ones((len(hidden), 1)))


def fourfold_wiring() -> Wiring:
    """One small network, copied for each way, so what is learnt going left holds going up too."""
    ways, common = len(DIRECTIONS), len(BASIC_INPUTS) + len(BODY_INPUTS)
    copy = numbered(common + len(WAY_INPUTS) + 1, NEURONS_PER_WAY)
    each_way = np.eye(ways, dtype=np.intp)
    hidden = np.vstack(
        [np.tile(copy[:common], ways), np.kron(each_way, copy[common:-1]), np.tile(copy[-1], ways)]
    )
    move = numbered(NEURONS_PER_WAY, 1, copy.size)
    buttons = numbered(NEURONS_PER_WAY + 1, len(OUTPUTS) - ways, int(move.max()))
    weights = np.hstack([np.kron(each_way, move), np.tile(buttons[:-1], (ways, 1))])
    output = np.vstack([weights, [*[0] * ways, *buttons[-1]]])
    strength = np.ones((len(hidden), 1))
    strength[: len(BASIC_INPUTS)] = BASIC_SHARE
    return Wiring(hidden, output, strength)


@cache
def wiring_for(senses: str) -> Wiring:
    return dense_wiring() if senses == "basic" else fourfold_wiring()


def grow(senses: str, genome: Numbers, blind_to: str = "nothing") -> Network:
    """An input that it lacks has weights of 0, so its file is like any other."""
    wiring, genes = wiring_for(senses), np.append(0.0, genome)
    hidden = genes[wiring.hidden] * wiring.strength
    hidden[:-1][[bool(BLIND_SPOTS[blind_to] & {*n.split()}) for n in SENSES[senses].names]] = 0
    return Network(senses, hidden, genes[wiring.output])


def founders(senses: str, size: int, rng: np.random.Generator) -> Numbers:
    """The first generation: a genome to a row."""
    return rng.normal(0, FIRST_SPREAD, (size, wiring_for(senses).genes))


def breed(
    ranked: Numbers, rng: np.random.Generator, mutation: int = MUTATION, selection: int = TOURNAMENT
) -> Numbers:
    """The next generation, from one that is sorted with the fittest first."""
    elite = ranked[: max(1, round(ELITE_SHARE * len(ranked)))]
    births = len(ranked) - len(elite)
    mothers, fathers = ranked[rng.integers(len(ranked), size=(2, births, selection)).min(axis=2)]
    children = np.where(rng.random(mothers.shape) < 0.5, mothers, fathers)
    mutated = rng.random(children.shape) < mutation / 100
    children[mutated] += rng.normal(0, MUTATION_SPREAD, mutated.sum())
    return np.vstack([elite, children])
