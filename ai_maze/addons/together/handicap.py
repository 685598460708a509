"""How the director helps a racer who is behind.

It only ever adds: speed, a shield, a trail that shows the way, and now and then a free gift. It
moves nobody, fades once the racer draws level, and stops before the exit.
"""

from __future__ import annotations

from ai_maze.addons.together.gifts import MUDDLE, ROCKET, SNOWBALL, Gift
from final_mazeT import PLAYER_PACE, ticks

WELL_BEHIND, OUT_OF_REACH = 3, 12  # steps behind the leader
MOSTLY = 0.6  # whoever has trailed for this share of the round gets full help
SETTLING_TICKS = ticks(1)  # counted as level, so that the first steps prove nothing
FADE_TICKS = ticks(3)  # from full help to none
LAST_STRETCH = 4  # steps from the exit
QUICKEST_PACE = 6  # any quicker, and a child would overshoot the turnings
TRAIL_STEPS = 9
GIFT_TICKS = ticks(1.25)  # of full help, for each free gift
FIRST_GIFT = ROCKET  # for whoever starts a round behind in the match


class Help:
    """What one racer is getting. It grows with the gap, and with the time spent behind: without
    that, a strong racer who is passed just once would be sped straight back to the front."""

    def __init__(self) -> None:
        self.strength = 0.0  # from 0 to 1
        self.gap = self.ticks_behind = 0
        self.saved = 0.0  # the share of a gift

    def update(self, steps_left: int, leaders_steps: int, tick: int) -> None:
        self.gap = steps_left - leaders_steps
        self.ticks_behind += self.gap > 0
        trailing = min(1, self.ticks_behind / (tick + SETTLING_TICKS) / MOSTLY)
        due = min(1, self.gap / WELL_BEHIND) * trailing**3  # next to none for a short spell
        self.strength = max(due, self.strength - 1 / FADE_TICKS) if steps_left > LAST_STRETCH else 0

    @property
    def pace(self) -> int:
        return int(PLAYER_PACE - self.strength * (PLAYER_PACE - QUICKEST_PACE))

    def earns_gift(self) -> bool:
        """Is asked on each tick on which the racer's hands are free."""
        earned, self.saved = divmod(self.saved + bool(self.gap) * self.strength / GIFT_TICKS, 1)
        return bool(earned)

    @property
    def gifts(self) -> tuple[Gift, ...]:
        """Far behind it is only rockets, or the leader would be pelted all the way."""
        return (ROCKET,) if self.gap > OUT_OF_REACH else (ROCKET, SNOWBALL, SNOWBALL, MUDDLE)


def trail_kind(seat: int) -> str:
    return f"trail {seat + 1}"
