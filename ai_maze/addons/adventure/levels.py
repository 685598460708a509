"""What each level of the two campaigns holds, and where it is set."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping
from itertools import combinations
from typing import NamedTuple

from ai_maze.addons.adventure.placing import Site

LEVELS_A_PLACE = 4
MOST_THREATS = 4  # kinds of them in one level


class Feature(NamedTuple):
    """Something that a level can hold."""

    title: str
    look: str  # the kind whose picture stands for it
    hint: str
    place: Callable[[Site, int], object] | None = None  # is given how many
    threat: bool = True  # threats take turns; anything else stays once it has come


GEMS = Feature(
    "Treasure", "gem", "Coins in a row make a chain, and some lead to a gem.", threat=False
)
BLOCKERS = Feature(
    "Blockers",
    "blocker",
    "It guards the exit and cuts you off. Draw it out, or stun it.",
    Site.post_blockers,
    threat=False,
)
SNOOZERS = Feature(
    "Snoozers",
    "snoozer",
    "It sleeps on treasure. Wake it and lead it round a loop, or stun it.",
    Site.post_snoozers,
    threat=False,
)
SPIKES = Feature(
    "Spikes",
    "spikes up",
    "They peep out before they rise. Chasers fall for them too.",
    Site.lay_spikes,
)
RAMS = Feature(
    "Rams", "ram", "It charges down straight lines. Show yourself, then step aside.", Site.post_rams
)
KEY = Feature("The gate", "gate key", "The exit is locked until you fetch its key.", threat=False)
KNIGHTS = Feature(
    "Knights",
    "knight",
    "A stun bounces off. Go round its footprints, or slip in behind it.",
    Site.post_knights,
)
STARS = Feature(
    "Stars", "star", "For six seconds you bowl over all you touch.", Site.drop_stars, threat=False
)
PUFFERS = Feature(
    "Puffers", "puffer", "It bombs where you are going. Stop, or turn off.", Site.post_puffers
)
BOGS = Feature("Bogs", "bog", "Everyone wades at half speed. Let chasers do it.", Site.lay_bogs)
MAGPIES = Feature(
    "Magpies",
    "magpie",
    "It runs off with a purse. Corner it, or stun it and grab it.",
    Site.free_magpies,
    threat=False,
)
SPOOKS = Feature(
    "Spooks", "spook", "It drifts through walls, but never while you face it.", Site.post_spooks
)
KING = Feature(
    "The King", "king", "He follows you anywhere and stamps. Pass just after.", Site.crown_king
)
LAMPS = Feature(
    "Lamps",
    "lamp lit",
    "A lamp refills your lantern and stays lit. But light gives you away.",
    Site.put_up_lamps,
    threat=False,
)
BUSHES = Feature(
    "Bushes", "bush", "In one, nothing can see or touch you.", Site.plant_bushes, threat=False
)
OWLS = Feature(
    "Owls", "owl", "Keep out of its gaze, or it tells everyone where you are.", Site.perch_owls
)
LEAVES = Feature(
    "Dry leaves", "leaves", "They crunch, and enemies come to look. Be gone.", Site.lay_leaves
)
MOTHS = Feature(
    "Moths", "moth", "It follows your lantern, until a lit lamp charms it.", Site.post_moths
)


class Plan(NamedTuple):
    """One level. It has more of its `leads` than of its other features."""

    place: str
    features: tuple[Feature, ...]
    leads: tuple[Feature, ...]
    new: Feature | None


class Campaign(NamedTuple):
    arrivals: Mapping[int, Feature]  # by level
    places: tuple[str, ...]

    def plan(self, level: int) -> Plan:
        known = [feature for arrives, feature in self.arrivals.items() if arrives <= level]
        threats = [feature for feature in known if feature.threat]
        leads = self.leads(level, threats)
        others = [threat for threat in threats if threat not in leads]
        random.Random(level).shuffle(others)
        left_out = others[MOST_THREATS - len(leads) :]
        features = tuple(feature for feature in known if feature not in left_out)
        place = self.places[(level - 1) // LEVELS_A_PLACE % len(self.places)]
        return Plan(place, features, leads, self.arrivals.get(level))

    def leads(self, level: int, threats: list[Feature]) -> tuple[Feature, ...]:
        """The newest threat or, once all have come, each pair of them in turn."""
        beyond = level - max(self.arrivals)
        if beyond <= 0:
            return tuple(threats[-1:])
        pairs = list(combinations(threats, 2))
        random.Random(0).shuffle(pairs)
        return pairs[beyond % len(pairs)]


DAY = Campaign(
    {1: GEMS, 2: BLOCKERS, 3: SNOOZERS, 5: SPIKES, 7: RAMS, 9: KEY, 11: KNIGHTS, 13: STARS}
    | {14: PUFFERS, 16: MAGPIES, 17: BOGS, 18: SPOOKS, 20: KING},
    ("garden", "castle", "tomb", "sweets", "volcano", "glacier"),
)
DARK = Campaign(
    {1: LAMPS, 2: BUSHES, 3: OWLS, 5: SNOOZERS, 7: LEAVES, 9: KEY, 11: MOTHS, 13: SPOOKS}
    | {15: KNIGHTS, 17: MAGPIES, 18: SPIKES, 20: KING},
    ("forest", "graveyard", "glacier", "castle", "tomb"),
)
