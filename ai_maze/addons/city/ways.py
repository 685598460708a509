"""What matters in an OpenStreetMap extract: streets, and the parks and water between them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from ai_maze.addons.city.city import printable

MAIN_ROADS = ("trunk", "primary", "secondary")
HIGHWAYS = (
    *(road + link for road in (*MAIN_ROADS, "tertiary") for link in ("", "_link")),
    *("residential", "unclassified", "living_street", "pedestrian", "road"),
)
LONGEST_STREET_NAME = 60


class Kind(Enum):
    """Where two streets share a tile, the one listed later names it."""

    PARK = auto()
    LAKE = auto()
    RIVER = auto()
    COAST = auto()
    SERVICE_ROAD = auto()
    STREET = auto()
    MAIN_ROAD = auto()


STREETS = (Kind.STREET, Kind.MAIN_ROAD)
ROADS = (*STREETS, Kind.SERVICE_ROAD)

KINDS: dict[str, dict[str, Kind]] = {
    "highway": {
        **dict.fromkeys(HIGHWAYS, Kind.STREET),
        **dict.fromkeys(MAIN_ROADS, Kind.MAIN_ROAD),
        "service": Kind.SERVICE_ROAD,
    },
    "natural": {"water": Kind.LAKE, "wood": Kind.PARK, "coastline": Kind.COAST},
    "waterway": {"riverbank": Kind.LAKE, "river": Kind.RIVER, "canal": Kind.RIVER},
    "leisure": dict.fromkeys(("park", "garden"), Kind.PARK),
    "landuse": dict.fromkeys(("forest", "cemetery", "recreation_ground"), Kind.PARK),
}


@dataclass(frozen=True, slots=True)
class Way:
    """An unbroken line. Each point is `longitude + latitude·j`."""

    kind: Kind
    name: str
    points: list[complex]


def kind_of(tags: Mapping[str, object]) -> Kind | None:
    """What a way with these tags is to the game, if anything."""
    for key, kinds in KINDS.items():
        if kind := kinds.get(_text(tags.get(key)).lower()):
            square = kind in ROADS and tags.get("area") == "yes"
            buried = kind not in STREETS and tags.get("tunnel") in ("yes", "culvert")
            return None if square or buried else kind
    return None


def name_of(tags: Mapping[str, object]) -> str:
    return printable(_text(tags.get("name")) or _text(tags.get("ref")))[:LONGEST_STREET_NAME]


def _text(value: object) -> str:
    """A tag's value. Tools that merge ways write a list of them."""
    if isinstance(value, list) and value:
        value = value[0]
    return value.strip() if isinstance(value, str) else ""
