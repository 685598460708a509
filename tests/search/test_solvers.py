import csv
import itertools
import math
import os
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai_maze.addons.lab import formats, roadmap
from ai_maze.addons.lab.roadmap import Roadmap, Sampling, in_sight
from ai_maze.addons.lab.runs import race, record
from ai_maze.addons.lab.solver_table import SOLVERS
from ai_maze.search.maze import WALL
from ai_maze.search.solvers import VISIT
from ai_maze.storage.errors import UserError
from tests.search.mazes import graph_of, mazes, pictured, tunings

ON_GRID = [name for name, solver in SOLVERS.items() if solver.search]
EXACT = ["bfs", "bi-bfs", "astar", "dijkstra"]
SAMPLER = SOLVERS["random-sample"]


@given(mazes())
def test_grid_solvers_find_a_real_path_whenever_there_is_one(maze):
    graph = graph_of(maze)
    runs = {name: record(SOLVERS[name], maze) for name in ON_GRID}
    if not nx.has_path(graph, maze.start, maze.goal):
        assert [run.path for run in runs.values()] == [None] * len(runs)
        return
    for run in runs.values():
        assert (run.path[0], run.path[-1]) == (maze.start, maze.goal)
        assert nx.is_simple_path(graph, run.path)
        assert run.cost == nx.path_weight(graph, run.path, "cost")
    fewest = nx.shortest_path_length(graph, maze.start, maze.goal)
    cheapest = nx.shortest_path_length(graph, maze.start, maze.goal, "cost")
    assert runs["bfs"].length == runs["bi-bfs"].length == fewest
    assert runs["astar"].cost == runs["dijkstra"].cost == cheapest
    assert race([SOLVERS["dfs"]], maze)[1:3] == (fewest, cheapest)


@given(mazes())
def test_a_recording_tells_what_the_search_knew_at_every_step(maze):
    for name in ON_GRID:
        run = record(SOLVERS[name], maze)
        steps = list(SOLVERS[name].search(maze))
        frontier, known, visited, peak = set(), {}, [], 0
        for done, (what, cell, g) in enumerate([*steps, (VISIT, None, 0)]):
            if what != VISIT:
                frontier.add(cell)
                known[cell] = (g, visited[-1] if visited else cell)
                continue
            step, peak = len(visited), max(peak, len(frontier))
            assert run.tally(step) == (step, done, peak)
            cells = np.array(list(known))
            recalled = zip(run.scores(cells, step)["g"], run.parents(cells, step), strict=True)
            assert list(recalled) == list(known.values())
            assert cell is None or cell in frontier
            frontier.discard(cell)
            visited.append(cell)
        assert len(set(visited)) == len(visited)


@given(mazes(), st.booleans(), tunings)
def test_a_star_is_wrong_by_no_more_than_its_guess_can_be(maze, diagonal, tuning):
    maze = replace(maze, diagonal=diagonal)
    graph = graph_of(maze)
    runs = {name: record(SOLVERS[name].tuned(tuning), maze) for name in ON_GRID}
    if not nx.has_path(graph, maze.start, maze.goal):
        assert not any(run.path for run in runs.values())
        return
    for run in runs.values():
        assert run.cost == pytest.approx(nx.path_weight(graph, run.path, "cost"))
    cheapest = nx.shortest_path_length(graph, maze.start, maze.goal, "cost")
    boldness = tuning.weight * (2**0.5 if diagonal and tuning.heuristic == "manhattan" else 1)
    assert runs["dijkstra"].cost == pytest.approx(cheapest)
    assert runs["astar"].cost <= max(1, boldness) * cheapest + 1e-6
    fewest = nx.shortest_path_length(graph, maze.start, maze.goal)
    assert runs["bfs"].length == runs["bi-bfs"].length == fewest


def test_a_star_goes_round_mud_that_breadth_first_wades_through():
    maze = pictured("S~G", "...")
    wading, dry = (record(SOLVERS[name], maze) for name in ("bfs", "astar"))
    assert (wading.length, wading.cost, dry.length, dry.cost) == (2, 6, 4, 4)
    scores = dry.scores(np.array([1]), 1)
    assert {name: values[0] for name, values in scores.items()} == {"g": 5, "h": 1, "f": 6}


def test_informed_searches_go_straight_across_a_field():
    maze = pictured(*["." * 21] * 5, ".....S.........G.....", *["." * 21] * 5)
    visited = {name: record(SOLVERS[name], maze).steps for name in ON_GRID}
    assert visited["astar"] == visited["greedy"] == 11
    assert 11 < visited["bi-bfs"] < visited["bfs"]


@pytest.mark.parametrize("name", ["arena", "den312d", "Berlin_0_256", "8room_000", "maze512-1-0"])
def test_exact_solvers_match_the_reference_lengths(shared_data, name):
    """They take minutes, so all the rows run only with AI_MAZE_THOROUGH set."""
    maze = formats.load(shared_data / "mazes" / f"{name}.map")
    with (shared_data / "mazes" / f"{name}.map.ref4.csv").open() as file:
        rows = list(csv.DictReader(file))
    if "AI_MAZE_THOROUGH" not in os.environ:
        rows = rows[1:5:3] if maze.columns > 100 else rows[::8]
    for row in rows:
        start, goal = (
            int(row[f"{end}_y"]) * maze.columns + int(row[f"{end}_x"]) for end in ("start", "goal")
        )
        query = replace(maze, start=start, goal=goal)
        assert [record(SOLVERS[s], query).length for s in EXACT] == [int(row["steps4"])] * 4


def touches(a, b, x, y):
    """Whether a line meets the square of tile (x, y), by clipping it to each pair of sides."""
    low, high = 0, 1
    for begin, end, side in ((a[0], b[0], x), (a[1], b[1], y)):
        if begin == end:
            if not side <= begin <= side + 1:
                return False
        else:
            enters, leaves = sorted((edge - begin) / (end - begin) for edge in (side, side + 1))
            low, high = max(low, enters), min(high, leaves)
    return low <= high


@given(mazes())
def test_a_roadmap_links_just_the_points_that_are_near_and_in_sight(maze):
    run = record(SAMPLER, maze, Sampling(16, 3))
    points, walls = run.roadmap.points.tolist(), np.argwhere(maze.tiles == WALL).tolist()
    graph = nx.Graph()
    graph.add_nodes_from(range(len(points)))
    for (i, a), (j, b) in itertools.combinations(enumerate(points), 2):
        far = math.dist(a, b) / maze.pitch
        if far <= 3 and not any(touches(a, b, x, y) for y, x in walls):
            graph.add_edge(i, j, far=far)
    assert sorted(map(sorted, run.roadmap.pairs.tolist())) == sorted(map(sorted, graph.edges))
    assert (run.path is not None) == nx.has_path(graph, 0, 1)
    if run.path:
        assert (run.path[0], run.path[-1]) == (0, 1)
        assert nx.is_simple_path(graph, run.path)
    if run.path and not maze.muddy:
        assert run.length == pytest.approx(nx.shortest_path_length(graph, 0, 1, "far"), abs=0.01)


@pytest.mark.parametrize(
    ("walls", "a", "b"),
    [([[0, 1], [1, 0]], [0.5, 0.5], [1.5, 1.5]), ([[1, 0], [0, 1]], [0.5, 1.5], [1.5, 0.5])],
)
def test_no_line_slips_between_walls_that_touch_at_a_corner(walls, a, b):
    assert not in_sight(np.array(walls, bool), np.array([a, b]), np.array([b, a])).any()


def test_a_roadmap_charges_for_mud():
    run = record(SAMPLER, pictured("S~~~~~~~G"), Sampling(60, 1))
    assert run.length == pytest.approx(8, abs=0.6)
    assert run.cost == pytest.approx(1 + 7 * 5, abs=3)


def test_too_many_links_are_refused(monkeypatch):
    monkeypatch.setattr(roadmap, "MOST_PAIRS", 100)
    with pytest.raises(UserError, match="fewer points"):
        Roadmap(pictured("S.G"), Sampling(50, 9))
