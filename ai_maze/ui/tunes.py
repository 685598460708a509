"""Songs with a written melody."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from ai_maze.ui.sound import REED, SINE, Song, Tone, jingle

FLUTE, BRASS = (1.0, 0.2, 0.08), (1.0, 0.7, 0.5, 0.3, 0.2)


@dataclass(frozen=True)
class Tune(Song):
    """A song with a written melody: a bar to each string, and a half beat to each mark.

    A digit is a degree of the scale, from 0; `-` holds the note and `.` is a rest.
    """

    bars: tuple[str, ...] = ()
    voice: tuple[float, ...] = FLUTE
    bass: tuple[float, ...] = (0, 1, 2, 3)  # its beats

    def melody(self, bar: int) -> Iterator[tuple[float, int, float]]:
        """Each note's beat, degree and length in beats."""
        marks = self.bars[bar]
        for at, mark in enumerate(marks):
            if mark.isdigit():
                after = marks[at + 1 :]
                yield at / 2, int(mark), (1 + len(after) - len(after.lstrip("-"))) / 2

    def calm(self, bar: int, chord: int) -> Iterator[Tone]:
        for third in (0, 2, 4):
            yield Tone(self.pitch(chord + third, 1), 4.5 * self.beat, 0, 1.3, SINE, 0.055)
        for turn, beat in enumerate(self.bass):
            yield Tone(self.pitch(chord + 4 * (turn % 2), 0), 0.3, 0, 9, REED, 0.17, beat)
        for beat, degree, length in self.melody(bar):
            seconds = length * self.beat + 0.06
            yield Tone(self.pitch(degree, 2), seconds, 0, 1.6 / seconds, self.voice, 0.2, beat)


@dataclass(frozen=True)
class MajorTune(Tune):
    SCALE: ClassVar = (0, 2, 4, 5, 7, 9, 11)


def repeated(tone: Tone, gap: float, times: int = 2) -> list[Tone]:
    return [tone._replace(start=gap * turn) for turn in range(times)]


FANFARE = [
    *(tone._replace(seconds=0.16) for tone in jingle(67, 67, 67, gap=0.11, timbre=BRASS)),
    *(
        t._replace(start=0.35, seconds=1.1, decay=2.5, gain=0.2)
        for t in jingle(72, 76, 79, timbre=BRASS)
    ),
    *(t._replace(start=t.start + 0.5, gain=0.14) for t in jingle(84, 88, 91, 96, gap=0.07)),
]
