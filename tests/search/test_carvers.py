from collections import Counter

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai_maze.search.carvers import CARVERS, Carving, solid
from tests.search.mazes import graph_of


@given(st.sampled_from(list(CARVERS)), st.integers(1, 9), st.integers(1, 9), st.integers())
def test_a_carved_maze_is_perfect_until_loops_are_opened(carver, columns, rows, seed):
    perfect = graph_of(Carving(carver, columns, rows, 0, seed).maze).to_undirected()
    assert len(perfect) == columns * rows
    assert nx.is_tree(perfect)
    carving = Carving(carver, columns, rows, 0.5, seed)
    opened = graph_of(carving.maze).to_undirected().size() - perfect.size()
    assert opened == round((columns - 1) * (rows - 1) / 2)
    assert solid(carving.marks_at(0)).all()
    assert (solid(carving.marks_at(len(carving.cuts))) == carving.maze.tiles).all()


@pytest.mark.parametrize("carver", CARVERS)
def test_the_seed_decides_the_maze(carver):
    first, again, other = (Carving(carver, 8, 8, 0.1, s).maze.tiles.tobytes() for s in (1, 1, 2))
    assert first == again != other


def test_wilson_makes_every_maze_equally_often():
    counts = Counter(Carving("wilson", 3, 2, 0, seed).maze.tiles.tobytes() for seed in range(1500))
    assert len(counts) == 15  # the spanning trees of a 3×2 grid
    assert sum((count - 100) ** 2 / 100 for count in counts.values()) < 36.1  # χ² at p = 0.001
