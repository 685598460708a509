"""Small games and networks for the bots' tests."""

from dataclasses import replace

import numpy as np

from ai_maze.addons.bots.evolution import UNDIRECTED
from ai_maze.addons.bots.genetics import founders, grow
from final_mazeT import SURVIVAL


def drawn(picture):
    return SURVIVAL.world(0, replace(UNDIRECTED, layout=tuple(picture.split())))


def survival(seed, wave=1):
    return SURVIVAL.world(seed, replace(UNDIRECTED, level=wave))


def untrained(senses="full", seed=0):
    return grow(senses, founders(senses, 1, np.random.default_rng(seed))[0])
