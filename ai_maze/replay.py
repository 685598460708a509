"""Recordings of where everything was in a game, which play back without its rules.

    recorder = Recorder(world)
    play_out(world, agent, watch=recorder.watch)
    recorder.finish(mode, "Champion").save(path)
    Replay.read(path).snapshot(tick)

docs/formats/replays.md describes the file.
"""

from __future__ import annotations

from array import array
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai_maze.files import ArrayFormat, explained, read_bytes, save
from final_mazeT import (
    DIRECTIONS,
    TICK_RATE,
    Direction,
    Document,
    Event,
    Figure,
    Grid,
    Meter,
    Mode,
    Snapshot,
    Stage,
    Status,
    Unreadable,
    World,
    clamp,
    is_number,
    is_words,
    lerp,
    ticks,
    valid_fields,
)

FORMAT = ArrayFormat("replay", most_megabytes=60)
SUFFIX = ".replay"

STRIDE = 3  # ticks from one frame to the next; playback glides between them
CROWD = 40  # each so many enemies add a tick to the stride, which bounds time, memory and size
REEL_TICKS, MOST_REELS = ticks(60), 30  # a longer game keeps its last half hour
GRAIN = 32  # positions are kept to this many parts of a tile
FULL = 100  # a meter's fill is kept in hundredths
FASTEST = 0.5  # tiles a tick; whatever moves further has jumped, and does not glide

# What a file may ask to have drawn.
MOST_HEARTS_SHOWN, MOST_METERS, MOST_FOGGY_TILES, LONGEST_PHRASE = 99, 9, 20_000, 500

# The tables, and the columns of each.
COLUMNS = {"frames": 6, "meters": 3, "items": 3, "events": 3}
Table = NDArray[np.int32]
Look = tuple[str, Direction, str]  # a figure's kind, facing and state


class About(NamedTuple):
    """Whose game a replay shows, and how it ended."""

    mode: str = ""
    title: str = ""
    player: str = ""
    played: str = ""  # ISO 8601
    variant: str = ""
    level: int = 1
    seconds: float = 0
    score: int = 0
    won: bool = False
    cause: str = ""  # of a loss
    assists: Sequence[str] = ()


def is_phrase(value: object) -> bool:
    """Text that fits on a screen, and has no half of a surrogate pair for a font to choke on."""
    short = isinstance(value, str) and len(value) <= LONGEST_PHRASE
    return short and not any("\ud800" <= letter <= "\udfff" for letter in str(value))


ABOUT_CHECKS: dict[str, Any] = {
    **dict.fromkeys(About._fields, is_phrase),
    **dict.fromkeys(("level", "seconds", "score"), is_number),
    "won": lambda value: type(value) is bool,
    "assists": is_words,
}


class Reel:
    """A minute of recording, in flat arrays. It needs none of the reels before it."""

    def __init__(self, tick: int) -> None:
        self.ends = tick + REEL_TICKS
        self.tables = {name: array("i") for name in COLUMNS}
        self.crowds = array("i")  # how many figures each frame has
        self.figures = array("f")  # look, x and y of each
        self.opening = array("i")  # rows of `items` that lay out all that was there at its start


class Recorder:
    """Records a world from now on. Call `watch` after each of its steps."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.reels: deque[Reel] = deque(maxlen=MOST_REELS)
        # Each gives a new number to whatever it has not met. Look 0 is nobody, and word 0 is "".
        self.looks: dict[tuple[str, int, int, str], int] = defaultdict(count(1).__next__)
        self.words: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
        self.items: Mapping[int, str] = {}
        self.start_reel(world.tick)
        self.take(world.snapshot())

    def watch(self, world: World, events: Sequence[Event]) -> None:
        for kind, tile in events:
            self.reels[-1].tables["events"].extend((world.tick, self.words[kind], tile))
        if world.tick >= self.due:
            self.take(world.snapshot())

    def start_reel(self, tick: int) -> None:
        self.reels.append(Reel(tick))
        for tile, kind in self.items.items():
            self.reels[-1].opening.extend((tick, self.words[kind], tile))

    def take(self, snapshot: Snapshot) -> None:
        tick, player, enemies, items, status = snapshot
        if tick >= self.reels[-1].ends:
            self.start_reel(tick)
        reel, looks, words = self.reels[-1], self.looks, self.words
        self.taken, self.due = tick, tick + STRIDE + len(enemies) // CROWD
        numbers: list[float] = []
        for kind, x, y, facing, state in (player, *enemies):
            numbers += (looks[kind, facing.dx, facing.dy, state], x, y)
        reel.figures.fromlist(numbers)
        reel.crowds.append(1 + len(enemies))
        headline, banner = words[status.headline], words[status.banner]
        frame = (tick, headline, status.hearts, status.score, banner, status.tense)
        reel.tables["frames"].extend(frame)
        for label, fill in status.meters:
            reel.tables["meters"].extend((tick, words[label], int(clamp(fill, 0, 1) * FULL)))
        if items != self.items:
            for tile in sorted({tile for tile, _ in items.items() ^ self.items.items()}):
                reel.tables["items"].extend((tick, words[items.get(tile, "")], tile))
            self.items = dict(items)

    def finish(self, mode: Mode, player: str, assists: Iterable[str] = ()) -> Replay:
        """The game so far. `player` is the name to show: a person's, or a bot's."""
        world = self.world
        if world.tick > self.taken:
            self.take(world.snapshot())
        played = datetime.now().astimezone().isoformat(timespec="seconds")
        about = About(
            *(mode.key, mode.title, player, played, world.setup.variant, world.level),
            *(round(world.seconds, 2), world.score, world.won, world.cause, sorted(assists)),
        )
        facings = {(way.dx, way.dy): way for way in DIRECTIONS}
        looks = [(kind, facings[dx, dy], state) for kind, dx, dy, state in self.looks]
        tables = {name: self.table(name) for name in COLUMNS}
        return Replay(about, world.stage, list(self.words), looks, self.tracks(), **tables)

    def table(self, name: str) -> Table:
        opening = [self.reels[0].opening] if name == "items" else []
        parts = [*opening, *(reel.tables[name] for reel in self.reels)]
        return np.concatenate(parts, dtype=np.int32).reshape(-1, COLUMNS[name])

    def tracks(self) -> Table:
        crowds = np.concatenate([reel.crowds for reel in self.reels])
        figures = np.concatenate([reel.figures for reel in self.reels]).reshape(-1, 3)
        figures[:, 1:] *= GRAIN
        tracks = np.zeros((len(crowds), crowds.max(), 3), np.int32)
        tracks[np.arange(crowds.max()) < crowds[:, None]] = figures.round()
        return tracks


@dataclass(eq=False)
class Replay:
    """A recorded game, which can be looked at from any moment. It can be pickled."""

    about: About
    stage: Stage
    words: Sequence[str]
    looks: Sequence[Look]  # from look 1
    tracks: Table  # [frame, figure] gives look, x and y; the player is figure 0
    frames: Table  # tick, headline, hearts, score, banner, tense
    meters: Table  # tick, label, fill
    items: Table  # tick, kind, tile: each change, with no kind for an item that has gone
    events: Table  # tick, kind, tile

    def __post_init__(self) -> None:
        # Searching a column in place would copy it every time.
        self._ticks = {name: getattr(self, name)[:, 0].astype(np.float64) for name in COLUMNS}
        self.first_tick, self.last_tick = self.frames[[0, -1], 0].tolist()
        self._lying: dict[int, str] = {}
        self._changes = 0  # how many rows of `items` that takes in

    def rows_until(self, table: str, tick: float) -> int:
        return int(self._ticks[table].searchsorted(tick, "right"))

    def snapshot(self, tick: float) -> Snapshot:
        """How the game looked at any moment; before its start or past its end, at that end."""
        tick = clamp(tick, self.first_tick, self.last_tick)
        frame = self.rows_until("frames", tick) - 1
        player, *enemies = self.figures(frame, tick)
        return Snapshot(int(tick), player, tuple(enemies), self.items_at(tick), self.status(frame))

    def events_between(self, after: float, until: float) -> list[Event]:
        rows = self.events[self.rows_until("events", after) : self.rows_until("events", until)]
        return [Event(self.words[kind], tile) for _, kind, tile in rows.tolist()]

    def moments(self, kind: str) -> list[int]:
        """The tick of every event of one kind."""
        return [tick for tick, word, _ in self.events.tolist() if self.words[word] == kind]

    def figures(self, frame: int, tick: float) -> list[Figure]:
        pair = [frame, min(frame + 1, len(self.frames) - 1)]
        (earlier, later), (now, then) = self.frames[pair, 0].tolist(), self.tracks[pair].tolist()
        share = (tick - earlier) / max(1, later - earlier)
        reach = FASTEST * GRAIN * (later - earlier)
        figures = []
        for (look, x, y), (next_look, next_x, next_y) in zip(now, then, strict=True):
            if look:
                kind, facing, state = self.looks[look - 1]
                if next_look and 0 < abs(next_x - x) + abs(next_y - y) <= reach:
                    x, y = glide(x, y, next_x, next_y, facing, share)
                figures.append(Figure(kind, x / GRAIN, y / GRAIN, facing, state))
        return figures

    def items_at(self, tick: float) -> dict[int, str]:
        changes = self.rows_until("items", tick)
        if changes < self._changes:
            self._lying, self._changes = {}, 0
        for _, kind, tile in self.items[self._changes : changes].tolist():
            if kind:
                self._lying[tile] = self.words[kind]
            else:
                self._lying.pop(tile, None)
        self._changes = changes
        return dict(self._lying)

    def status(self, frame: int) -> Status:
        tick, headline, hearts, score, banner, tense = self.frames[frame].tolist()
        rows = self.meters[self.rows_until("meters", tick - 1) : self.rows_until("meters", tick)]
        words = self.words
        meters = [
            Meter(words[label], fill / FULL) for _, label, fill in rows[:MOST_METERS].tolist()
        ]
        return Status(words[headline], hearts, score, tuple(meters), words[banner], bool(tense))

    @property
    def seconds(self) -> float:
        return float(self.last_tick - self.first_tick) / TICK_RATE

    def contents(self) -> tuple[Document, dict[str, NDArray[Any]]]:
        """The file's header and arrays. Differences repeat where values do not, so they pack."""
        stage = self.stage
        header = {
            "about": self.about._asdict(),
            "stage": {"exit": stage.exit, "fog": stage.fog, "scenery": dict(stage.scenery)},
            "words": list(self.words),
            "looks": [(kind, facing.name.lower(), state) for kind, facing, state in self.looks],
        }
        arrays = {name: differences(getattr(self, name)).T for name in COLUMNS}
        arrays["tracks"] = differences(self.tracks).swapaxes(0, 1)
        arrays["walls"] = stage.grid.array()
        return header, {name: np.ascontiguousarray(part) for name, part in arrays.items()}

    def save(self, path: Path) -> None:
        """Blocks until the file is on disk, and raises a `UserError` if it cannot be."""
        save(path, FORMAT.pack(*self.contents()), self.parse)

    @classmethod
    def read(cls, path: Path) -> Replay:
        with explained("read", path):
            return cls.parse(read_bytes(path, FORMAT.most_megabytes))

    @staticmethod
    def parse(data: bytes) -> Replay:
        header, arrays = FORMAT.unpack(data)
        try:
            return assemble(header, arrays)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise Unreadable("is damaged") from error


def glide(
    x: float, y: float, to_x: float, to_y: float, facing: Direction, share: float
) -> tuple[float, float]:
    """Part of the way from one frame to the next, going round a corner and not across it."""
    across, down = abs(to_x - x), abs(to_y - y)
    gone = share * (across + down)
    sideways = min(gone, across) if facing.dx else max(0, gone - down)
    return lerp(x, to_x, sideways / (across or 1)), lerp(y, to_y, (gone - sideways) / (down or 1))


def differences(table: Table) -> NDArray[Any]:
    """Each row less the one before, in the smallest type that holds them all."""
    steps = np.diff(table, axis=0, prepend=np.zeros_like(table[:1]))
    largest = int(np.abs(steps).max(initial=0))
    return steps.astype(np.min_scalar_type(-largest - 1))


def assemble(header: Document, arrays: Mapping[str, NDArray[Any]]) -> Replay:
    """A replay from a file's parts, checked so that any moment of it can be looked at."""
    require(all(part.dtype.kind in "iu" for part in arrays.values()))
    tables = {name: arrays[name].T.cumsum(axis=0, dtype=np.int32) for name in COLUMNS}
    tracks = arrays["tracks"].swapaxes(0, 1).cumsum(axis=0, dtype=np.int32)
    facings = {way.name.lower(): way for way in DIRECTIONS}
    looks = [(str(kind), facings[facing], str(state)) for kind, facing, state in header["looks"]]
    stage, words = read_stage(header["stage"], arrays["walls"]), header["words"]
    frames = tables["frames"]
    require(type(words) is list and all(map(is_phrase, words)))
    require(tracks.shape[::2] == (len(frames), 3) and tracks.ndim == 3)
    require(within(tracks[..., 0], len(looks) + 1) and tracks[:, 0, 0].all())
    require(within(frames[:, 4], len(words)) and (frames[:, 2] <= MOST_HEARTS_SHOWN).all())
    for name, table in tables.items():
        require(table.shape[1:] == (COLUMNS[name],) and within(table[:, 1], len(words)))
        require((np.diff(table[:, 0], prepend=0) >= 0).all())
    about = About(**valid_fields(header["about"], ABOUT_CHECKS))
    return Replay(about, stage, words, looks, tracks, **tables)


def read_stage(saved: Document, walls: NDArray[Any]) -> Stage:
    height, width = walls.shape
    way_out, fog = saved["exit"], bool(saved["fog"])
    require(way_out is None or (type(way_out) is int and 0 <= way_out < walls.size))
    require(walls.size and not (fog and walls.size > MOST_FOGGY_TILES))
    return Stage(Grid(width, height, (walls != 0).tobytes()), way_out, fog, dict(saved["scenery"]))


def within(numbers: Table, limit: int) -> bool:
    return bool(((numbers >= 0) & (numbers < limit)).all())


def require(condition: object) -> None:
    if not condition:
        raise ValueError
