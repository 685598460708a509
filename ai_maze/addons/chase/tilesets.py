"""Sets of tiles as the bits of one integer, so that a few shifts move them all a step at once."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from operator import or_

from final_mazeT import DIRECTIONS, Direction, Grid

Tiles = int  # bit n stands for tile n
Front = tuple[Tiles, Tiles, Tiles, Tiles]  # where ghosts may be, heading up, down, left and right
NOWHERE: Front = (0, 0, 0, 0)


def pack(tiles: Iterable[int]) -> Tiles:
    return union([1 << tile for tile in tiles])


def unpack(tiles: Tiles) -> list[int]:
    found = []
    while tiles:
        found.append(highest(tiles))
        tiles ^= 1 << found[-1]
    return found


def highest(tiles: Tiles) -> int:
    return tiles.bit_length() - 1


def union(sets: Iterable[Tiles]) -> Tiles:
    return reduce(or_, sets, 0)


def front_at(tile: int, heading: Direction) -> Front:
    up, down, left, right = ((way is heading) << tile for way in DIRECTIONS)
    return up, down, left, right


def merge(a: Front, b: Front) -> Front:
    return a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]


class Mover:
    """Moves sets of tiles along one board's corridors."""

    def __init__(self, board: Grid) -> None:
        self.width, self.floor = board.width, pack(board.floor)
        self.west = pack(tile for tile in board.floor if tile % board.width == 0)  # tunnel mouths
        self.east = self.west << board.width - 1
        self.junctions = pack(tile for tile in board.floor if len(board.neighbours[tile]) > 2)
        self._not_west, self._not_east = self.floor ^ self.west, self.floor ^ self.east

    def left(self, tiles: Tiles) -> Tiles:
        return tiles >> 1 & self._not_east | (tiles & self.west) << self.width - 1

    def right(self, tiles: Tiles) -> Tiles:
        return tiles << 1 & self._not_west | (tiles & self.east) >> self.width - 1

    def spread(self, tiles: Tiles) -> Tiles:
        """Everywhere that one step leads."""
        up_or_down = (tiles >> self.width | tiles << self.width) & self.floor
        return up_or_down | self.left(tiles) | self.right(tiles)

    def advance(self, front: Front) -> Front:
        """Everywhere that one step leads without reversing."""
        up, down, left, right = front
        across, upright = left | right, up | down
        return (
            (up | across) >> self.width & self.floor,
            (down | across) << self.width & self.floor,
            self.left(left | upright),
            self.right(right | upright),
        )
