"""Where things go in a maze: treasure down dead ends, and threats on the way to what matters."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ai_maze.addons.adventure import enemies, kinds
from ai_maze.addons.adventure.enemies import Knight, line_from
from ai_maze.addons.adventure.rules import Adventure
from final_mazeT import (
    DIRECTIONS,
    UNREACHABLE,
    EnemyKind,
    Grid,
    TileKind,
    descend,
    distance_field,
    ticks,
)

CLEAR_START = 9  # steps from the start that are free of any threat
GEM_DETOUR = 8  # steps off the way
LAMP_GAP, BUSH_GAP = 12, 8  # tiles
TRAIL = 6  # coins
BEAT = 6  # tiles
LONGEST_WAY_ROUND = 30  # steps that a knight may add to the way


class Site:
    """A maze that is being furnished. `way` is a shortest route by all that must be reached."""

    def __init__(self, world: Adventure, exit: int, locked: bool, speed: float) -> None:
        self.world, self.grid, self.rng, self.speed = world, world.grid, world.rng, speed
        self.start = world.heroes[0].tile
        self.from_start = self.grid.field_to(self.start)
        self.stops = [self.key_spot(exit), exit] if locked else [exit]
        self.beats: set[int] = set()
        self.way = self.way_round(self.beats)
        self.taken = {self.start, *self.stops}
        self.treasure: list[int] = []

    def dead_ends(self) -> list[int]:
        return [tile for tile in self.grid.floor if len(self.grid.neighbours[tile]) == 1]

    def key_spot(self, exit: int) -> int:
        to_exit = self.grid.field_to(exit)
        return max(self.grid.floor, key=lambda tile: min(self.from_start[tile], to_exit[tile]))

    def without(self, tiles: set[int]) -> Grid:
        walls = bytes(wall or tile in tiles for tile, wall in enumerate(self.grid.walls))
        return Grid(self.grid.width, self.grid.height, walls)

    def way_round(self, tiles: set[int]) -> list[int]:
        """The way that keeps off some tiles; empty if they cut any part of the maze off."""
        grid, way = self.without(tiles), [self.start]
        reach = distance_field(grid, self.start)
        if any(reach[tile] == UNREACHABLE for tile in grid.floor):
            return []
        for stop in self.stops:
            way += descend(grid, distance_field(grid, stop), way[-1])
        return way

    def is_free(self, tile: int) -> bool:
        return tile not in self.taken and self.from_start[tile] >= CLEAR_START

    def take(self, *tiles: int) -> None:
        """With a tile of clear floor all round, where a hero can wait."""
        self.taken.update(tiles, *(self.grid.neighbours[tile] for tile in tiles))

    def spots(self, count: int, nearest: int = 0, furthest: int = 0) -> Iterator[int]:
        """Free tiles that are so many steps off the way."""
        off_way = distance_field(self.grid, *self.way)
        tiles = [tile for tile in self.grid.floor if nearest <= off_way[tile] <= furthest]
        self.rng.shuffle(tiles)
        return islice(filter(self.is_free, tiles), count)

    def post(self, kind: EnemyKind, tile: int) -> None:
        self.world.add_enemy(kind, tile, self.speed)
        self.take(tile)

    # Rewards

    def hide_gems(self, count: int) -> None:
        """Each is down a dead end, well off the way, with coins that lead to it."""
        off_way = distance_field(self.grid, *self.way)
        ends = sorted(self.dead_ends(), key=lambda tile: (abs(off_way[tile] - GEM_DETOUR), tile))
        ends += sorted(self.grid.floor, key=lambda tile: -off_way[tile])  # in a maze with too few
        apart = (end for end in ends if self.is_apart(end, [self.start, *self.treasure]))
        for tile in islice(filter(self.is_free, apart), count):
            self.world.items[tile] = kinds.GEM.name
            self.treasure.append(tile)
            self.taken.add(tile)
            self.lay_coins(descend(self.grid, off_way, tile)[2 : 2 + TRAIL])

    def is_apart(self, tile: int, others: list[int], gap: int = CLEAR_START) -> bool:
        return all(self.grid.manhattan(tile, other) >= gap for other in others)

    def lay_coins(self, tiles: list[int]) -> None:
        for tile in set(tiles) - {self.start, *self.stops}:
            self.world.items.setdefault(tile, kinds.COIN.name)

    def lay_trails(self, count: int) -> None:
        """The first is on the way, to show what a chain is. The others lead off it."""
        self.lay_coins(self.way[3 : 3 + TRAIL])
        off_way = distance_field(self.grid, *self.way)
        for tile in self.spots(count, TRAIL, TRAIL):
            self.lay_coins([tile, *descend(self.grid, off_way, tile)[:-1]])

    def drop_stars(self, count: int) -> None:
        for tile in self.spots(1, 2, 5):
            self.world.items[tile] = kinds.STAR.name
            self.taken.add(tile)

    def free_magpies(self, count: int) -> None:
        for tile in self.spots(min(2, count), 2, 4):
            self.post(enemies.MAGPIE, tile)

    # Threats

    def post_blockers(self, count: int) -> None:
        to_exit = self.grid.field_to(self.stops[-1])
        near = sorted(filter(self.is_free, self.grid.floor), key=to_exit.__getitem__)
        for tile in near[2 : 2 + 3 * count : 3]:
            self.world.add_enemy(enemies.BLOCKER, tile, self.speed)

    def post_snoozers(self, count: int) -> None:
        """One lies in front of each treasure, and of the key."""
        for prize in (*self.treasure, *self.stops[:-1]):
            tile = descend(self.grid, self.from_start, prize, 1)[0]
            if self.from_start[tile] >= CLEAR_START and tile not in self.world.claimed:
                self.post(enemies.SNOOZER, tile)

    def lay_spikes(self, count: int) -> None:
        for tile in self.spots(count + 1):
            self.world.floor.lay_spikes([tile], self.rng.randrange(ticks(10)))
            self.world.items.pop(tile, None)
            self.take(tile)

    def post_rams(self, count: int) -> None:
        """Each looks down as much of the way as can be found."""
        way = set(self.way)

        def view(tile: int) -> int:
            lines = (line_from(self.grid, tile, direction, 8) for direction in DIRECTIONS)
            return max(len(way.intersection(line)) for line in lines)

        def safe_start(tile: int) -> bool:
            lines = (line_from(self.grid, tile, direction) for direction in DIRECTIONS)
            return not any(self.start in line for line in lines)

        for _ in range(count):
            if tiles := list(filter(safe_start, self.spots(12, 0, 2))):
                self.post(enemies.RAM, max(tiles, key=view))

    def post_knights(self, count: int) -> None:
        """Each marches on the way, but only where there is another way round."""
        firsts = self.rng.sample(range(len(self.way) - BEAT), max(0, len(self.way) - BEAT))
        for beat in (self.way[first : first + BEAT] for first in firsts):
            if count and len(set(beat)) == BEAT and all(map(self.is_free, beat)):
                count -= self.try_beat(beat)

    def try_beat(self, beat: list[int]) -> bool:
        if self.world.claimed.intersection(beat):
            return False
        way_round = self.way_round(self.beats.union(beat))
        if not way_round or len(way_round) > len(self.way) + LONGEST_WAY_ROUND:
            return False
        knight = self.world.add_enemy(enemies.KNIGHT, self.rng.choice(beat), self.speed)
        assert isinstance(knight, Knight)
        knight.beat = tuple(beat)
        self.beats.update(beat)
        self.world.floor.lay(kinds.FOOTPRINTS, beat)
        self.take(*beat)
        return True

    def post_puffers(self, count: int) -> None:
        for tile in self.spots(count, 2, 4):
            self.post(enemies.PUFFER, tile)

    def post_spooks(self, count: int) -> None:
        for tile in self.spots(count, 1, 5):
            self.post(enemies.SPOOK, tile)

    def post_moths(self, count: int) -> None:
        for tile in self.spots(count, 3, 8):
            self.post(enemies.MOTH, tile)

    def crown_king(self, count: int) -> None:
        for tile in islice(filter(self.is_free, reversed(self.way)), 1):
            self.post(enemies.KING, tile)

    def perch_owls(self, count: int) -> None:
        grid = self.grid
        for tile in self.spots(count + 1):
            around = (tile + way.dx + way.dy * grid.width for way in DIRECTIONS)
            walls = [t for t in around if grid.walls[t] and t not in self.world.claimed]
            if walls:
                self.world.add_enemy(enemies.OWL, self.rng.choice(walls))
                self.take(tile)

    # Floors

    def lay_patches(self, kind: TileKind, count: int) -> None:
        for tile in self.spots(count + 1):
            patch = [tile, *filter(self.is_free, self.grid.neighbours[tile])]
            self.world.floor.lay(kind, patch)
            self.taken.update(patch)

    def lay_bogs(self, count: int) -> None:
        self.lay_patches(kinds.BOG, count)

    def lay_leaves(self, count: int) -> None:
        self.lay_patches(kinds.LEAVES, count)

    def plant_bushes(self, count: int) -> None:
        self.lay_apart(kinds.BUSH, self.spots(len(self.way), 0, 2), BUSH_GAP)

    def put_up_lamps(self, count: int) -> None:
        """Along the way, where they show a player how to go on, and then in the far corners."""
        anywhere = self.spots(len(self.way), 1, UNREACHABLE)
        self.lay_apart(kinds.LAMP, chain(self.way[CLEAR_START:], anywhere), LAMP_GAP)

    def lay_apart(self, kind: TileKind, tiles: Iterable[int], gap: int) -> None:
        laid: list[int] = []
        for tile in tiles:
            if tile not in self.taken and self.is_apart(tile, laid, gap):
                laid.append(tile)
                self.world.items.pop(tile, None)
        self.world.floor.lay(kind, laid)
        self.taken.update(laid)
