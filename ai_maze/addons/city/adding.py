"""Adding a city from the city screen. This runs off the drawing thread, and can be cancelled."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ai_maze.addons.city.carving import carve_city
from ai_maze.addons.city.city import City, Place, printable
from ai_maze.addons.city.overpass import Overpass
from ai_maze.addons.city.readers import read_file
from ai_maze.addons.city.saved_cities import SavedCities
from ai_maze.addons.city.street_map import StreetMap
from ai_maze.storage.names import LONGEST_NAME, tidy_name
from ai_maze.ui.screens import Progress

OVERPASS = Overpass()  # one for all players, as the server's rules are for the whole laptop
HALF_WAY_BYTES = 50_000  # the answer's length is not known, so the bar only ever nears its end
UNHELPFUL_FILE_NAMES = ("map", "export", "interpreter")  # what the websites call every download


class Added(NamedTuple):
    city: City
    account: str  # of what was left out


def add_download(
    saved_cities: SavedCities, name: str, server: str, centre: Place, progress: Progress
) -> Added:
    def received(count: int) -> None:
        progress(count / (count + HALF_WAY_BYTES) or None)

    return _add(saved_cities, name, OVERPASS.fetch(server, centre, received), centre, progress)


def add_file(saved_cities: SavedCities, name: str, path: Path, progress: Progress) -> Added:
    stem = printable(path.name.split(".")[0].replace("_", " "))
    if not name.strip() and stem.split(" (")[0].lower() not in UNHELPFUL_FILE_NAMES:
        name = stem.title() if stem.islower() else stem
    return _add(saved_cities, name, read_file(path), None, progress)


def _add(
    saved_cities: SavedCities,
    name: str,
    street_map: StreetMap,
    centre: Place | None,
    progress: Progress,
) -> Added:
    carving = carve_city(name, street_map, centre)
    city = replace(carving.city, name=saved_cities.unused_name(_name_for(carving.city)))
    progress(1)  # the last chance to cancel
    saved_cities.keep(city)
    return Added(city, street_map.account(carving.left_out))


def _name_for(city: City) -> str:
    """The name that it was given or, failing that, the name of its longest street."""
    streets = [name for name, _ in Counter(city.street_names.values()).most_common()]
    names = (name[:LONGEST_NAME] for name in (city.name, *streets, str(city.centre)))
    return tidy_name(next(name for name in names if any(map(str.isalnum, name))))
