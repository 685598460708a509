"""Mazes and searches, against networkx as an independent oracle."""

import random
from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from final_mazeT import (
    ARENA,
    UNREACHABLE,
    Grid,
    a_star,
    build_arena,
    carve_maze,
    descend,
    distance_field,
    open_loops,
)


def graph_of(grid):
    graph = nx.grid_2d_graph(grid.width, grid.height)
    rows = grid.rows()
    graph.remove_nodes_from([(x, y) for x, y in list(graph) if rows[y][x] == "#"])
    return graph


def test_a_carved_maze_is_a_spanning_tree_of_its_cells():
    for seed in range(40):
        graph = graph_of(carve_maze(21, 15, random.Random(seed)))
        assert nx.is_tree(graph)
        assert all((x, y) in graph for x in range(1, 21, 2) for y in range(1, 15, 2))


def test_carving_a_large_maze_does_not_recurse():
    assert len(carve_maze(301, 201, random.Random(0)).floor) == 2 * 150 * 100 - 1


def test_22_percent_of_the_walls_between_cells_are_opened():
    for seed in range(20):
        rng = random.Random(seed)
        perfect = carve_maze(41, 31, rng)
        opened = set(open_loops(perfect, rng).floor) - set(perfect.floor)
        walls_between_cells = 19 * 15 + 20 * 14 - (20 * 15 - 1)
        assert len(opened) == round(0.22 * walls_between_cells)
        for x, y in map(perfect.xy, opened):
            assert (x + y) % 2 == 1 and 0 < x < 40 and 0 < y < 30


def test_an_arena_has_obstacles_and_no_sealed_pocket():
    width, height = ARENA
    for seed in range(40):
        graph = graph_of(build_arena(width, height, random.Random(seed)))
        assert nx.is_connected(graph)
        assert (width // 2, height // 2) in graph
        assert len(graph) <= (width - 2) * (height - 2) - 12


def check_searches(grid, start, goal):
    lengths = nx.single_source_shortest_path_length(graph_of(grid), grid.xy(goal))
    path, field = a_star(grid, start, goal), distance_field(grid, goal)
    assert all(field[tile] == lengths.get(grid.xy(tile), UNREACHABLE) for tile in grid.floor)
    if grid.xy(start) not in lengths:
        assert path is None
        assert descend(grid, field, start) == []
        return
    assert (path[0], path[-1]) == (start, goal)
    assert len(path) - 1 == lengths[grid.xy(start)] == len(descend(grid, field, start))
    assert all(grid.manhattan(a, b) == 1 and not grid.walls[b] for a, b in pairwise(path))


@pytest.mark.parametrize("seed", range(10))
def test_a_star_and_the_shared_field_are_shortest_in_mazes(seed):
    rng = random.Random(seed)
    grid = open_loops(carve_maze(31, 21, rng), rng)
    for _ in range(6):
        check_searches(grid, *rng.choices(grid.floor, k=2))


@given(st.integers(1, 12), st.integers(1, 12), st.randoms(use_true_random=False))
def test_searches_are_shortest_on_rubble_with_open_edges(width, height, rng):
    grid = Grid(width, height, bytes([0, *(rng.random() < 0.3 for _ in range(width * height - 1))]))
    check_searches(grid, rng.choice(grid.floor), rng.choice(grid.floor))
