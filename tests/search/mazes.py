"""Mazes for tests: from a picture, or at random."""

import itertools

import networkx as nx
import numpy as np
from hypothesis import strategies as st

from ai_maze.search.maze import FLOOR, MUD, MUD_COST, WALL, Maze, bare_tiles
from ai_maze.search.tuning import HEURISTICS, TIES, Tuning

tunings = st.builds(
    Tuning,
    st.sampled_from(["", *HEURISTICS]),
    st.sampled_from([1, 1, 0.5, 1.2, 3]),
    st.sampled_from(["", *TIES]),
)


def pictured(*rows):
    """A block maze: # wall, ~ mud, S start, G goal."""
    marks = "".join(rows)
    tiles = np.array([{"#": WALL, "~": MUD}.get(mark, FLOOR) for mark in marks], np.uint8)
    return Maze(tiles.reshape(len(rows), -1), False, marks.index("S"), marks.index("G"))


@st.composite
def mazes(draw, kinds=(FLOOR, FLOOR, FLOOR, WALL, WALL, MUD)):
    """Anything that the editor can make, with or without a path."""
    columns, rows, thin = draw(st.integers(1, 9)), draw(st.integers(1, 9)), draw(st.booleans())
    rng = np.random.default_rng(draw(st.integers(0, 9999)))
    start, goal = rng.integers(columns * rows, size=2).tolist()
    maze = Maze(bare_tiles(columns, rows, thin), thin, start, goal)
    wanted = rng.choice(kinds, maze.tiles.shape)
    for kind in (WALL, MUD):
        maze = maze.painted([(x, y) for y, x in np.argwhere(wanted == kind).tolist()], kind)
    return maze


def graph_of(maze):
    """The oracle's view, made from the tiles and not from `Maze.moves`."""
    graph = nx.DiGraph()
    spots = {maze.spot_of(cell): cell for cell in range(maze.cells.size)}
    graph.add_nodes_from(spots.values())
    for (x, y), cell in spots.items():
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            far = x + dx * maze.pitch, y + dy * maze.pitch
            if far in spots:
                passed = [maze.tiles[y, x], maze.tiles[y + dy, x + dx], maze.tiles[far[::-1]]]
                if WALL not in passed:
                    graph.add_edge(cell, spots[far], cost=MUD_COST if passed[2] == MUD else 1)
    straight = graph.copy()
    for cell in straight if maze.diagonal else ():
        for a, b in itertools.combinations(straight[cell], 2):
            for corner in (set(straight[a]) & set(straight[b])) - {cell}:
                graph.add_edge(cell, corner, cost=straight[a][corner]["cost"] * 2**0.5)
    return graph
