"""A tune for each mode, a voice for each enemy, and the sparks that go with events."""

from __future__ import annotations

from ai_maze.addons.adventure.art.props import EMERALD
from ai_maze.addons.adventure.rules import CHAIN_STEP, LONGEST_CHAIN
from ai_maze.ui.art.sketch import ALARM, ORANGE
from ai_maze.ui.drawing import BURSTS, Burst
from ai_maze.ui.sound import BELL, EFFECTS, NOISE, REED, SINE, Tone, jingle
from ai_maze.ui.theme import GOLD, MUTED, WHITE
from ai_maze.ui.tunes import BRASS, FANFARE, MajorTune, Tune, repeated

PENTATONIC = (0, 2, 4, 7, 9)


MAZE_TUNE = MajorTune(
    *(120, 48, (0, 3, 0, 4, 0, 3, 4, 0, 5, 2, 3, 0, 5, 1, 4, 4)),
    bars=(
        *(
            "0.24-47-",
            "5-75-3--",
            "4.42-02-",
            "1-21-4--",
            "0.24-47-",
            "5-79-87-",
            "6-46-86-",
            "7---7...",
        ),
        *(
            "9-8-7-5-",
            "6--42---",
            "5-7-5-3-",
            "4--20---",
            "9-8-7-5-",
            "8--53---",
            "4.4.5.6.",
            "8-6-4-1-",
        ),
    ),
)
NIGHT_TUNE = Tune(
    *(92, 45, (0, 0, 3, 0, 5, 3, 4, 4)),
    bars=(
        "0.2.4..5",
        "4.2.0...",
        "3.5.7..8",
        "7-4-....",
        "9.7.5.7.",
        "7.5.3.5.",
        "4.6.8.6.",
        "4---....",
    ),
    voice=BELL,
    bass=(0, 2.5),
)
SURVIVAL_TUNE = Tune(
    *(138, 43, (0, 0, 5, 6, 0, 0, 3, 4)),
    bars=(
        "00.04-32",
        "00.07-4-",
        "55.57-54",
        "66.68-6-",
        "7-7467-4",
        "7-7467-9",
        "7-5-3-57",
        "8-6-4421",
    ),
    voice=BRASS,
    bass=(0, 0.5, 1.5, 2, 2.5, 3.5),
)


def chain_note(coins: int) -> list[Tone]:
    """Each coin of a chain is a step up the scale."""
    octave, step = divmod(coins - 1, len(PENTATONIC))
    return list(jingle(72 + 12 * octave + PENTATONIC[step]))


CALLS = {  # each differs from the others in pitch, in rhythm or in both
    "hunter": repeated(Tone(740, 0.08, 1400, 16, REED, 0.2), 0.1),  # yaps
    "blocker": [Tone(196, 0.34, 0, 3, BRASS, 0.26)],  # honks
    "snoozer": [Tone(70, 0.6, 70, 1.5, BRASS, 0.4), Tone(0, 0.4, 0, 6, NOISE, 0.06)],  # growls
    "ram": repeated(Tone(390, 0.09, -150, 8, BRASS, 0.26), 0.085, 6),  # bleats
    "knight": repeated(Tone(1480, 0.16, 0, 24, BELL, 0.16), 0.22),  # clanks
    "puffer": [Tone(1900, 0.9, -650, 0.8, SINE, 0.13)],  # whistles
    "king": list(jingle(43, 43, 50, gap=0.2, timbre=BRASS)),
    "spook": [Tone(420, 0.7, 170, 2, SINE, 0.2), Tone(428, 0.7, 170, 2, SINE, 0.2)],  # wails
    "magpie": repeated(Tone(2300, 0.05, -5000, 22, SINE, 0.16), 0.07, 4),  # chatters
    "owl": repeated(Tone(330, 0.24, -60, 5, SINE, 0.42), 0.3),  # hoots
    "moth": repeated(Tone(0, 0.03, 0, 40, NOISE, 0.2), 0.045, 9),  # flutters
}
MEDAL_CHIMES = [jingle(note, note + 7, gap=0.05) for note in (76, 79, 84)]
SOUNDS = {kind: effect for kind, effect in EFFECTS.items() if kind not in ("alert", "coin")} | {
    **{f"{kind} {act}": call for kind, call in CALLS.items() for act in ("alert", "windup")},
    **{f"chain {n}": chain_note(n) for n in range(1, CHAIN_STEP * LONGEST_CHAIN + 1)},
    "gem": jingle(79, 84, 88, 91, 96, gap=0.05),
    "purse": jingle(84, 79, 84, 88, 84, 91, gap=0.045),
    "gate key": jingle(67, 74, 79, 86, gap=0.09),
    "locked": repeated(Tone(110, 0.1, 0, 20, REED, 0.4), 0.13),
    "star": jingle(72, 74, 76, 79, 81, 84, 86, 88, gap=0.04, timbre=BRASS),
    "bowled": [Tone(300, 0.2, 2200, 10, REED, 0.3)],
    "near miss": [Tone(0, 0.2, 0, 12, NOISE, 0.14), Tone(900, 0.22, 1500, 7, SINE, 0.22)],
    "clang": [Tone(1100, 0.5, 0, 8, BELL, 0.25), Tone(1570, 0.4, 0, 10, BELL, 0.2)],
    "crash": [Tone(90, 0.25, -100, 12, REED, 0.4), Tone(0, 0.15, 0, 22, NOISE, 0.2)],
    "boom": [Tone(70, 0.45, -50, 7, SINE, 0.5), Tone(0, 0.4, 0, 9, NOISE, 0.25)],
    "kindle": [Tone(0, 0.15, 0, 18, NOISE, 0.12), *jingle(69, 76, gap=0.1)],
    "noise": repeated(Tone(0, 0.05, 0, 40, NOISE, 0.25), 0.07, 3),
    "alarm": CALLS["owl"],
    "peak": repeated(Tone(120, 0.14, -200, 14, SINE, 0.5), 0.12, 4),
    "win": FANFARE,
}
SPARKS = BURSTS | {
    "gem": Burst(EMERALD, 24, 2.2, ring=True),
    "gate key": Burst(GOLD, 20, 2.0, ring=True),
    "star": Burst(GOLD, 24, 2.4),
    "purse": Burst(GOLD, 28, 2.2),
    "bowled": Burst(WHITE, 14, 1.6),
    "clang": Burst(WHITE, 0, 0.9, ring=True),
    "crash": Burst(MUTED, 12, 1.3),
    "boom": Burst(ORANGE, 18, 2.2),
    "kindle": Burst(GOLD, 12, 1.6),
    "noise": Burst(MUTED, 0, 7, ring=True),
    "alarm": Burst(ALARM, 0, 9, ring=True),
}
