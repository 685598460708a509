"""A maze in a picture: dark walls on a light floor, a pixel or a block of pixels to a tile."""

from __future__ import annotations

import math

import numpy as np
import pygame
from numpy.typing import NDArray

from ai_maze.addons.lab.course_files.draft import (
    FRAMED,
    Draft,
    block_maze,
    cells_where,
    check_size,
    is_framed,
    openings,
)
from ai_maze.search.maze import MOST_TILES
from ai_maze.storage.store import Unreadable

SAME_COLOUR = 80  # the most that a channel may stray from the wall's or the floor's
TINGE = 30  # of green or red, in the blurred rim of a mark
FAINTEST = 40  # the least by which the floor is lighter than the walls
SMALLEST_BLOCK = 3  # in pixels, that is plainly more than one
SMALLEST_STRETCH = 2.4  # pixels to a tile; below it, any edge is near some tile's border
MOST_MISFIT = 0.14  # edges that have nothing to do with a grid miss it by 0.25
LEAST_BORDERS = 0.6  # the share of those between tiles that must show, for one grid alone to fit
LEAST_RUNS = 5  # across, that show a pattern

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
    dark &= ~(marked(colours, 1, wall, floor, by=TINGE) | marked(colours, 0, wall, floor, by=TINGE))
    box = frame_of(dark)
    rows, columns = tile_middles(dark[box])
    check_size(len(columns), len(rows), MOST_TILES, "tiles")
    middles = np.ix_(rows, columns)
    colours = colours[box][middles]
    dark, green, red = (flags[box][middles] for flags in (dark, green, red))
    for y, x in np.argwhere(~(near(colours, wall) | near(colours, floor) | green | red))[:1]:
        raise Unreadable(
            f"has a colour at tile {x},{y} that could be wall or floor."
            " Save it in two colours, with sharp edges, as a PNG"
        )
    maze = block_maze(dark.astype(np.uint8))
    if green.any() and red.any():
        return Draft(maze, cells_where(green), cells_where(red))
    gaps = openings(maze.tiles)
    return Draft(maze, gaps[:1], gaps[1:]) if len(gaps) == 2 else Draft(maze, gaps, gaps)


def on_white(image: pygame.Surface) -> Colours:
    page = pygame.Surface(image.get_size(), depth=24)
    page.fill("white")
    page.blit(image, (0, 0))
    width, height = page.get_size()
    return np.frombuffer(pygame.image.tobytes(page, "RGB"), np.uint8).reshape(height, width, 3)


def near(colours: Colours, colour: NDArray[np.float64]) -> Flags:
    gaps = np.abs(colours.astype(np.int16) - colour.astype(np.int16))
    return np.asarray((gaps <= SAME_COLOUR).all(axis=-1))


def marked(
    colours: Colours, channel: int, *grounds: NDArray[np.float64], by: int = SAME_COLOUR
) -> Flags:
    """The pixels that are plainly red or green, unless the wall or the floor is."""
    others = np.maximum(colours[..., 1 - channel], colours[..., 2]).astype(np.int16)
    found: Flags = colours[..., channel] > others + by
    for ground in grounds:
        found[found] = ~near(colours[found], ground)
    return found


def frame_of(dark: Flags) -> tuple[slice, slice]:
    """Without the margin round a maze's outer wall, or a search would go round the outside."""
    if not dark.any():
        raise Unreadable("has no dark walls")
    for extent in (whole_extent, longest_run):  # the second leaves out a caption
        rows = extent(dark.max(axis=1))
        box = rows, extent(dark[rows].max(axis=0))
        inside = dark[box]
        if is_framed(inside) and not inside.all() and inside.sum() >= FRAMED * dark.sum():
            return box
    return slice(None), slice(None)


def whole_extent(flags: Flags) -> slice:
    return slice(flags.argmax(), len(flags) - flags[::-1].argmax())


def longest_run(flags: Flags) -> slice:
    runs = np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
    return slice(*runs[np.diff(runs).argmax()])


def edges(dark: Flags) -> Places:
    """Where each run of identical rows begins, and where the last one ends."""
    return np.flatnonzero(np.concatenate([[True], (dark[1:] != dark[:-1]).any(axis=1), [True]]))


def tile_middles(dark: Flags) -> list[Places]:
    """The row of pixels through each row of tiles, and the same for columns."""
    both = edges(dark), edges(dark.T)
    runs = [np.diff(along) for along in both]
    if all(map(is_thin_walled, runs)):
        middles = [(along[:-1] + along[1:]) // 2 for along in both]
        if not dark[np.ix_(*middles)][1::2, 1::2].any():  # else the thin lines only rule the tiles
            return middles
    lengths = np.concatenate(runs)
    block = math.gcd(*lengths.tolist())
    if block == 1 and (is_framed(dark) or lengths.min() >= SMALLEST_BLOCK):
        if stretched := stretched_middles(dark, max(SMALLEST_STRETCH, lengths.min() - 1)):
            return stretched
        check_sharp(dark)
    return [np.arange(block // 2, along[-1], block) for along in both]


def stretched_middles(dark: Flags, smallest: float) -> list[Places]:
    """Of the square tiles that best fit a picture that was stretched, smoothed or ruled."""
    changes = [(pixels[1:] != pixels[:-1]).sum(axis=1) for pixels in (dark, dark.T)]
    longest = max(dark.shape)
    grids = [
        [max(1, round(side * count / longest)) for side in dark.shape]
        for count in range(LEAST_RUNS, int(longest / smallest) + 1)
    ]
    best = min(grids, key=lambda counts: sum(map(misfit, changes, counts)), default=[])
    if not best or max(map(misfit, changes, best)) > MOST_MISFIT:
        return []
    if sum(map(np.count_nonzero, changes)) < LEAST_BORDERS * sum(best):
        raise Unreadable(
            "was stretched, and has too few walls to tell how many tiles wide it is."
            " Save it with a whole number of pixels to a tile"
        )

    def lines(share: float) -> list[Places]:
        blocks = zip(best, dark.shape, strict=True)
        return [((np.arange(n) + share) * side / n).astype(np.intp) for n, side in blocks]

    # No tile may hide a detail, such as a thin wall.
    early, middle, late = (dark[np.ix_(*lines(share))] for share in (0.3, 0.5, 0.7))
    whole = (early == middle).all() and (late == middle).all()
    return lines(0.5) if whole and is_framed(middle) == is_framed(dark) else []


def misfit(changes: Places, count: int) -> float:
    """How far edges lie from the borders between so many rows of tiles, on average, in tiles."""
    places = np.arange(1, len(changes) + 1) * count / (len(changes) + 1)
    return float(np.abs(places - places.round()) @ changes / max(1, changes.sum()))


def check_sharp(dark: Flags) -> None:
    """Drawn a pixel to a tile, a maze has walls or ways one pixel wide. A blurred one has few."""
    changes = [np.diff(pixels, axis=0) for pixels in (dark, dark.T)]
    narrow = sum(int((c[1:] & c[:-1]).sum()) for c in changes)
    if min(dark.shape) > 64 and narrow * 100 < sum(int(c.sum()) for c in changes):
        raise Unreadable("has walls that line up with no grid of tiles")


def is_thin_walled(runs: Places) -> bool:
    walls, cells = runs[::2], runs[1::2]
    if len(runs) < LEAST_RUNS or len(runs) % 2 == 0:
        return False
    even = np.ptp(walls) <= 1 and np.ptp(cells) <= 1
    return bool(even and cells.min() >= max(SMALLEST_BLOCK, walls.max() + 2))
