"""`city import`, `city fetch` and `city list`."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ai_maze.addon import Command, Report
from ai_maze.addons.city.city import City, Place
from ai_maze.addons.city.saved_cities import SavedCities, built_in_city
from ai_maze.storage import files
from ai_maze.storage.folders import Folders

if TYPE_CHECKING:
    from ai_maze.addons.city.street_map import StreetMap


def import_city(args: Namespace, folders: Folders) -> Report:
    from ai_maze.addons.city.places import parse_place
    from ai_maze.addons.city.readers import read_file

    saved_cities = SavedCities(folders)
    name = saved_cities.checked_name(args.name)
    centre = None if args.centre is None else parse_place(args.centre)
    return carve_and_keep(saved_cities, name, read_file(args.file), centre, args.png)


def fetch_city(args: Namespace, folders: Folders) -> Report:
    from ai_maze.addons.city.overpass import Overpass, chosen_server
    from ai_maze.addons.city.places import parse_place

    saved_cities = SavedCities(folders)
    name, centre = saved_cities.checked_name(args.name), parse_place(" ".join(args.place))
    server = chosen_server(folders) if args.server is None else args.server
    street_map = Overpass().fetch(server, centre, partial(show_received, centre))
    return carve_and_keep(saved_cities, name, street_map, centre, args.png)


def show_received(centre: Place, count: int) -> None:
    """Overpass does not say how long its answer is, so there is no percentage to show."""
    if sys.stderr.isatty():
        so_far = f"Downloading around {centre.in_words}: {count // 1000:,} kB"
        print(f"{so_far} (Ctrl-C cancels)", end="\r", file=sys.stderr)


def carve_and_keep(
    saved_cities: SavedCities,
    name: str,
    street_map: StreetMap,
    centre: Place | None,
    png: Path | None,
) -> Report:
    from ai_maze.addons.city.carving import carve_city
    from ai_maze.addons.city.picture import as_png

    carving = carve_city(name, street_map, centre)
    if png:
        files.export(png, as_png(carving, street_map.ways))
    verb = "Replaced" if saved_cities.file_for(name).exists() else "Added"
    saved_cities.keep(carving.city)
    lost = street_map.left_out + carving.left_out
    data = {"lines_left_out": lost.total(), "left_out": dict(lost), "untagged": street_map.untagged}
    lines = summary(carving.city), street_map.account(carving.left_out), carving.city.credit
    return Report(facts(carving.city) | data, f"{verb} " + "\n".join(lines))


def list_cities(args: Namespace, folders: Folders) -> Report:
    cities = [built_in_city(), *SavedCities(folders).added().values()]
    return Report([facts(city) for city in cities], "\n".join(map(summary, cities)))


def facts(city: City) -> dict[str, object]:
    return {
        "name": city.name,
        "columns": city.columns,
        "rows": city.rows,
        "floor_tiles": len(city.floor),
        "junctions": len(city.junctions),
        "centre": city.centre._asdict(),
        "built_in": city is built_in_city(),
    }


def summary(city: City) -> str:
    size = f"{city.columns}x{city.rows} tiles, {len(city.floor)} of them street"
    where = f"around {city.centre} ({city.centre.in_words})"
    return f"{city.name}: {size}, {len(city.junctions)} junctions, {where}"


def saving_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--name", required=True, help="replaces a city of that name")
    parser.add_argument(
        "--png", type=files.output_path, metavar="FILE", help="draw the maze and its streets"
    )


def import_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="Overpass JSON, .osm or GeoJSON")
    parser.add_argument("--centre", metavar="LAT,LON", help="default: the part richest in streets")
    saving_arguments(parser)


def fetch_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("place", nargs="+", metavar="LAT,LON|LINK", help="the middle of the map")
    parser.add_argument("--server", metavar="URL", help="default: this laptop's map server")
    saving_arguments(parser)


COMMANDS = (
    Command("city import", "make a city from a file of streets", import_city, import_arguments),
    Command("city fetch", "download the streets around a place", fetch_city, fetch_arguments),
    Command("city list", "list the cities on this laptop", list_cities),
)
