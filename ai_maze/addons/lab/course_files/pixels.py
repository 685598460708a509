"""A maze in a picture: dark walls on a light floor, a pixel or a block of pixels to a tile."""

from __future__ import annotations

import math

import numpy as np
import pygame
from numpy.typing import NDArray

from ai_maze.addons.lab.course_files.draft import Draft, block_maze, cells_where, check_size
from ai_maze.search.maze import MOST_TILES, Tiles
from ai_maze.storage.store import Unreadable

FRAMED = 0.75  # the share of a maze's rim that is wall, if it has a frame
SAME_COLOUR = 80  # the most that a channel may stray from the wall's or the floor's
FAINTEST = 40  # the least by which the floor is lighter than the walls
SMALLEST_BLOCK = 3  # in pixels, that may be scaled unevenly
LEAST_RUNS = 5  # across, that show a pattern of thin walls and wide cells

Flags = NDArray[np.bool_]
Colours = NDArray[np.uint8]  # [y, x, channel]
Places = NDArray[np.intp]


def read_pixels(image: pygame.Surface) -> Draft:
    colours = on_white(image)
    grey = colours.sum(axis=2, dtype=np.uint16) // 3
    if int(grey.max()) - int(grey.min()) < FAINTEST:
        raise Unreadable("is all one shade, so it shows no walls")
    dark = grey < (int(grey.min()) + int(grey.max())) / 2
    wall, floor = (np.median(colours[part][::7], axis=0) for part in (dark, ~dark))
    green, red = marked(colours, 1, wall, floor), marked(colours, 0, wall, floor)
    dark &= ~(green | red)
    box = frame_of(dark)
    rows, columns = tile_middles(dark[box])
    check_size(len(columns), len(rows), MOST_TILES, "tiles")
    colours, dark, green, red = (a[box][np.ix_(rows, columns)] for a in (colours, dark, green, red))
    for y, x in np.argwhere(~(near(colours, wall) | near(colours, floor) | green | red))[:1]:
        raise Unreadable(
            f"has a colour at tile {x},{y} that could be wall or floor."
            " Save it in two colours, with sharp edges, as a PNG"
        )
    maze = block_maze(dark.astype(np.uint8))
    if green.any() and red.any():
        return Draft(maze, cells_where(green), cells_where(red))
    gaps = openings(maze.tiles)
    if len(gaps) == 2:
        return Draft(maze, gaps[:1], gaps[1:])
    return Draft(maze, *[gaps if dark[rim(dark)].mean() >= FRAMED and gaps[2:] else []] * 2)


def on_white(image: pygame.Surface) -> Colours:
    page = pygame.Surface(image.get_size(), depth=24)
    page.fill("white")
    page.blit(image, (0, 0))
    width, height = page.get_size()
    return np.frombuffer(pygame.image.tobytes(page, "RGB"), np.uint8).reshape(height, width, 3)


def near(colours: Colours, colour: NDArray[np.float64]) -> Flags:
    gaps = np.abs(colours.astype(np.int16) - colour.astype(np.int16))
    return np.asarray((gaps <= SAME_COLOUR).all(axis=-1))


def marked(colours: Colours, channel: int, *grounds: NDArray[np.float64]) -> Flags:
    """The pixels that are plainly red or green, unless the wall or the floor is."""
    others = np.maximum(colours[..., 1 - channel], colours[..., 2]).astype(np.int16)
    found: Flags = colours[..., channel] > others + SAME_COLOUR
    for ground in grounds:
        found[found] = ~near(colours[found], ground)
    return found


def rim(tiles: Flags | Tiles) -> Flags:
    edge = np.ones(tiles.shape, bool)
    edge[1:-1, 1:-1] = False
    return edge


def frame_of(dark: Flags) -> tuple[slice, slice]:
    """Without the margin round a maze's outer wall, or a search would go round the outside."""
    rows, columns = (np.flatnonzero(dark.any(axis=axis)) for axis in (1, 0))
    if not rows.size:
        raise Unreadable("has no dark walls")
    box = slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
    inside = dark[box]
    framed = inside[rim(inside)].mean() >= FRAMED and not inside.all()
    return box if framed else (slice(None), slice(None))


def edges(dark: Flags) -> Places:
    """Where each run of identical rows begins, and where the last one ends."""
    return np.flatnonzero(np.concatenate([[True], (dark[1:] != dark[:-1]).any(axis=1), [True]]))


def tile_middles(dark: Flags) -> list[Places]:
    """The row of pixels through each row of tiles, and the same for columns."""
    both = edges(dark), edges(dark.T)
    runs = [np.diff(along) for along in both]
    if all(map(is_thin_walled, runs)):
        return [(along[:-1] + along[1:]) // 2 for along in both]
    lengths = np.concatenate(runs)
    block = math.gcd(*lengths.tolist())
    if block > 1 or lengths.min() < SMALLEST_BLOCK:
        check_sharp(dark, block)
        return [np.arange(block // 2, along[-1], block) for along in both]
    return [unevenly_scaled(along) for along in both]


def check_sharp(dark: Flags, block: int) -> None:
    """Drawn a pixel to a tile, a maze has walls or ways one pixel wide. A blurred one has few."""
    changes = [np.diff(pixels, axis=0) for pixels in (dark, dark.T)]
    narrow = sum(int((c[1:] & c[:-1]).sum()) for c in changes)
    total = sum(int(c.sum()) for c in changes)
    framed = dark[rim(dark)].mean() >= FRAMED
    if block == 1 and framed and min(dark.shape) > 64 and narrow * 100 < total:
        raise Unreadable("has walls that line up with no grid of tiles")


def is_thin_walled(runs: Places) -> bool:
    walls, cells = runs[::2], runs[1::2]
    if len(runs) < LEAST_RUNS or len(runs) % 2 == 0:
        return False
    even = np.ptp(walls) <= 1 and np.ptp(cells) <= 1
    return bool(even and cells.min() >= max(SMALLEST_BLOCK, walls.max() + 2))


def unevenly_scaled(along: Places) -> Places:
    """Blocks of 7 and 8 pixels, say, in a picture that was stretched to some size."""
    runs = np.diff(along)
    block = runs[runs <= runs.min() + 1].mean()
    counts = np.round(runs / block)
    if (np.abs(runs - counts * along[-1] / counts.sum()) > 1).any():
        raise Unreadable("has walls that line up with no grid of tiles")
    return ((np.arange(counts.sum()) + 0.5) * along[-1] / counts.sum()).astype(np.intp)


def openings(tiles: Tiles) -> list[int]:
    return cells_where(rim(tiles) & (tiles == 0))
