"""One solver's picture: what it has visited, its frontier and its path, at any step."""

from __future__ import annotations

from functools import cached_property, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from ai_maze.addons.lab.labels import draw_labels
from ai_maze.addons.lab.roadmap import Points, Roadmap
from ai_maze.addons.lab.runs import Run
from ai_maze.addons.lab.viewport import FLAT_WALL, PALETTE, Viewport, draw_floor, terrain
from ai_maze.search.maze import WALL, Maze
from ai_maze.ui.drawing import canvas, paint_exit, paint_player, sprite, stamp
from ai_maze.ui.theme import GOLD, GOOD, INK, PINK, WHITE, Colour, blend
from final_mazeT import clamp

# Visited cells run from the first colour to the second as the search goes on.
FROM_START = ((96, 52, 176), (8, 120, 128))
FROM_GOAL = ((112, 28, 84), (150, 72, 40))
FRONTIER, ROUTE = GOLD, PINK
LINK, POINT, TREE = (34, 42, 78), (120, 130, 170), (24, 140, 156)
SHADES = 64
SMALLEST_MARKER = 18
MOST_LINKS = 30_000  # more than this in view would be a blur, so they are left out
LONGEST_TRACE = 600  # cells


class Lane:
    """A run on a grid. It keeps a pixel for each cell, and recolours only those that change."""

    def __init__(self, run: Run) -> None:
        self.run, self.maze = run, run.maze
        self.step = -1
        self.better: list[int] | None = None  # a path that is cheaper than the one it found
        self.flat = False  # small blocks are coloured in with the cells, which saves a layer
        self.parent = lru_cache(2 * LONGEST_TRACE)(self._parent)

    @cached_property
    def colours(self) -> Surface:
        image = canvas(self.maze.columns, self.maze.rows)
        image.fill(PALETTE.floor)
        return image

    @cached_property
    def inks(self) -> NDArray[np.uint32]:
        """The shades of each side, and then the frontier and the bare floor."""
        shades = [
            blend(*ends, n / SHADES) for ends in (FROM_START, FROM_GOAL) for n in range(SHADES)
        ]
        return np.array(
            [self.colours.map_rgb(c) for c in (*shades, FRONTIER, PALETTE.floor)], np.uint32
        )

    def seek(self, step: int) -> None:
        run, step = self.run, min(step, self.run.steps)
        if step != self.step:
            done = run.operations_by(self.step) if self.step >= 0 else 0
            first, last = sorted((done, run.operations_by(step)))
            self.step = step
            self.repaint(run.nodes[first:last])

    def repaint(self, cells: NDArray[np.int32]) -> None:
        run = self.run
        visited_at = run.visited_at[cells]
        shade = (visited_at * (SHADES / (run.steps + 1))).astype(int) + SHADES * run.from_goal[
            cells
        ]
        waiting = np.where(run.reached_at[cells] <= self.step, -2, -1)
        rows, columns = np.divmod(cells, self.maze.columns)
        inks = self.inks[np.where(visited_at <= self.step, shade, waiting)]
        pygame.surfarray.pixels2d(self.colours)[columns, rows] = inks

    def draw(self, surface: Surface, view: Viewport, route_share: float = 1) -> None:
        self.draw_search(surface, view)
        route: list[int] = []
        if self.step == self.run.steps and self.run.path:
            route = self.run.path[: round(route_share * (len(self.run.path) - 1)) + 1]
            if self.better and route_share == 1:
                self.draw_better(surface, view)
            self.draw_route(surface, view, len(route) - 1)
        elif 0 < self.step < self.run.steps:
            self.draw_trace(surface, view, self.run.current(self.step), depth=0)
        self.draw_numbers(surface, view, route)
        draw_ends(surface, self.maze, view)

    def draw_better(self, surface: Surface, view: Viewport) -> None:
        points = view.project(self.maze.centres(np.array(self.better))) + self.aside(view)
        draw_line(surface, points, GOOD, 3 if view.scale > 10 else 1)

    def draw_search(self, surface: Surface, view: Viewport) -> None:
        maze, flat = self.maze, view.plain and not self.maze.thin
        if flat != self.flat:
            self.flat, ink = flat, self.colours.map_rgb(FLAT_WALL if flat else PALETTE.floor)
            pygame.surfarray.pixels2d(self.colours)[maze.cells.T == WALL] = ink
        draw_floor(surface, self.colours, maze, view)
        surface.blits(terrain(maze, view, walls=not flat), False)

    @cached_property
    def bends(self) -> NDArray[np.intp]:
        """The places along the route at which it turns, and its start."""
        turns = np.diff(self.run.route, 2, axis=0).any(axis=1)
        return np.flatnonzero(np.concatenate([[True], turns]))

    def draw_route(self, surface: Surface, view: Viewport, tip: int) -> None:
        route = self.run.route
        width = round(clamp(view.scale * self.maze.pitch / 5, 2 + bool(self.run.roadmap), 8))
        draw_line(surface, view.project(route[[*self.bends[self.bends < tip], tip]]), ROUTE, width)

    def draw_trace(self, surface: Surface, view: Viewport, node: int, depth: int) -> None:
        """Ring a node, and draw that many links of the way by which it was reached."""
        way = [node]
        while len(way) <= depth and self.run.reached_at[node] <= self.step:
            # Only a node on the frontier can still change its parent.
            if (node := self.parent(node, min(self.step, self.run.visited_at[node]))) == way[-1]:
                break
            way.append(node)
        points = view.project(self.run.places(np.array(way)))
        draw_line(surface, points + self.aside(view), WHITE, 2)
        box = Rect(0, 0, *[2 * self.ring(view) + 2] * 2)
        box.center = points[0].round().tolist()
        pygame.draw.rect(surface, WHITE, box, 2 + (box.width > 30), border_radius=7)

    def ring(self, view: Viewport) -> float:
        return max(5, view.scale * self.maze.pitch / 2 - 1)

    def aside(self, view: Viewport) -> float:
        """How far off the middle of its cells a trace runs, to clear the numbers and the path."""
        return view.scale * self.maze.pitch * 0.3

    def node_at(self, x: float, y: float) -> int | None:
        return self.maze.cell_at(x, y)

    def _parent(self, node: int, step: int) -> int:
        return int(self.run.parents(np.array([node]), step)[0])

    def draw_numbers(self, surface: Surface, view: Viewport, route: list[int]) -> None:
        draw_labels(surface, view, self.run, self.step, route)


class RoadmapLane(Lane):
    """A run on scattered points. Its picture grows with the search, and is redone to go back."""

    def __init__(self, run: Run, roadmap: Roadmap) -> None:
        super().__init__(run)
        self.roadmap = roadmap
        self.picture = Surface((0, 0))
        self.view: Viewport | None = None
        self.painted = 0  # the operations that the picture shows

    def repaint(self, cells: NDArray[np.int32]) -> None:
        """It has no cells to colour."""

    def draw_numbers(self, surface: Surface, view: Viewport, route: list[int]) -> None:
        """Points lie too close together for numbers."""

    def ring(self, view: Viewport) -> float:
        return 7

    def aside(self, view: Viewport) -> float:
        return 0

    def node_at(self, x: float, y: float) -> int | None:
        gaps = np.hypot(*(self.roadmap.points - (x, y)).T)
        return int(gaps.argmin()) if self.maze.cell_at(x, y) is not None else None

    def draw_search(self, surface: Surface, view: Viewport) -> None:
        done = self.run.operations_by(self.step)
        if view != self.view or done < self.painted:
            self.paint_roadmap(view)
        self.paint_search(view, done)
        surface.blit(self.picture, (0, 0))

    def paint_roadmap(self, view: Viewport) -> None:
        self.view, self.painted, self.picture = view, 0, canvas(*view.size)
        self.picture.fill(INK)
        self.picture.fill(PALETTE.floor, view.cells(self.maze)[1].clip(self.picture.get_rect()))
        self.picture.blits(terrain(self.maze, view), False)
        points, pairs = view.project(self.roadmap.points), self.roadmap.pairs
        in_view = np.asarray(((points >= 0) & (points < view.size)).all(axis=1))
        links = pairs[in_view[pairs].any(axis=1)]
        for ends in points[links].tolist() if len(links) <= MOST_LINKS else ():
            pygame.draw.line(self.picture, LINK, *ends)
        for x, y in points[in_view].tolist():
            self.picture.fill(POINT, (x - 1, y - 1, 2, 2))

    def paint_search(self, view: Viewport, done: int) -> None:
        run, nodes = self.run, np.unique(self.run.nodes[self.painted : done])
        self.painted = done
        visited = run.visited_at[nodes] <= self.step
        places = view.project(run.places(nodes))
        parents = view.project(run.places(run.parents(nodes[visited], self.step)))
        for place, parent in zip(places[visited].tolist(), parents.tolist(), strict=True):
            pygame.draw.line(self.picture, TREE, place, parent)
        for (x, y), settled in zip(places.tolist(), visited.tolist(), strict=True):
            self.picture.fill(TREE if settled else FRONTIER, (x - 1, y - 1, 3, 3))


def lane_for(run: Run) -> Lane:
    return RoadmapLane(run, run.roadmap) if run.roadmap else Lane(run)


def draw_line(surface: Surface, points: Points, colour: Colour, width: int) -> None:
    if len(points) < 2:
        return
    corners = points.tolist()
    pygame.draw.lines(surface, colour, False, corners, width)
    if width > 3:  # a wide line has notches at its bends
        for x, y in corners:
            pygame.draw.circle(surface, colour, (x + 1, y + 1), width / 2)


def marker_size(maze: Maze, view: Viewport) -> int:
    return max(SMALLEST_MARKER, round(view.scale * (1.3 if maze.thin else 0.9)))


def draw_ends(surface: Surface, maze: Maze, view: Viewport) -> None:
    draw_end(surface, maze, view, "goal", maze.goal)
    draw_end(surface, maze, view, "start", maze.start)


def draw_end(surface: Surface, maze: Maze, view: Viewport, end: str, cell: int) -> None:
    x, y = maze.spot_of(cell)
    size, centre = marker_size(maze, view), view.to_pixels((x + 0.5, y + 0.5))
    if surface.get_rect().collidepoint(centre):  # one at the very edge is moved in, to show
        box = Rect(centre[0] - size / 2, centre[1] - size / 2, size, size)
        centre = box.clamp(surface.get_rect()).center
    stamp(surface, sprite(paint_player if end == "start" else paint_exit, size), centre)
