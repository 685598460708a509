"""Street files as OSMnx and town halls publish them."""

import json

import pygame
import pytest

from ai_maze.addons.city.city import CREDIT
from ai_maze.addons.city.readers import read_map
from ai_maze.addons.city.saved_cities import SavedCities
from ai_maze.addons.city.ways import Kind
from ai_maze.storage.errors import UserError
from ai_maze.storage.folders import PROJECT
from ai_maze.ui.screens import TaskScene
from tests.addons.city.towns import FORMS, geojson, grid_town, street

SAMPLES = PROJECT / "tests" / "formats"
LINE = {"type": "LineString", "coordinates": [[1, 2], [3, 4]]}


def only_way(**properties):
    (way,) = read_map(geojson([(properties, [(1, 2), (3, 4)])])).ways
    return way.kind, way.name


@pytest.mark.parametrize("kind", ["plain", "listed-kinds", "town-hall"])
def test_the_same_streets_give_the_same_city(cli, folders, kind):
    file, own = SAMPLES / f"streets-{kind}.geojson", kind == "town-hall"
    city = cli("city", "import", file, "--name", "Town", "--json")[1]
    assert (city["floor_tiles"], city["junctions"], city["lines_left_out"]) == (396, 32, 0)
    said = cli("city", "import", file, "--name", "Town")[1]
    assert ("every line" in said, CREDIT not in said) == (own, own)
    (saved,) = SavedCities(folders).added().values()
    assert "Street 1" in saved.street_names.values() and (saved.credit != CREDIT) == own


@pytest.mark.parametrize("written", [list, str, json.dumps])
@pytest.mark.parametrize("order", [1, -1])
def test_a_merged_street_is_its_greatest_kind_in_any_order(written, order):
    tags = {"highway": ["footway", "service", "primary"], "name": ["Mill Lane", "King's Road"]}
    merged = {key: written(values[::order]) for key, values in tags.items()}
    assert only_way(**merged) == (Kind.MAIN_ROAD, "King's Road")


@pytest.mark.parametrize(
    "columns",
    [
        {"OBJECTID": 7, "STNAME": "5TH AVENUE"},
        {"ST_NAME": "5th", "FULL_NAME": "5th Avenue", "HIGHWAY": "N"},
        {"highway": None, "landuse": "R2", "Name": " ", "nom": "5th Avenue"},
    ],
)
def test_a_towns_own_columns_name_its_streets(columns):
    assert only_way(**columns) == (Kind.STREET, "5th Avenue")


@pytest.mark.parametrize(
    "document",
    [
        {"features": [{"type": "Feature", "properties": None, "geometry": LINE}]},
        {"type": "Feature", "geometry": LINE},
        {"type": "GeometryCollection", "geometries": [LINE]},
        {"features": [{"attributes": {"FID": 1}, "geometry": {"paths": [LINE["coordinates"]]}}]},
    ],
)
def test_bare_lines_are_streets(document):
    street_map = read_map(json.dumps(document).encode())
    assert street_map.untagged and [way.points for way in street_map.ways] == [[1 + 2j, 3 + 4j]]


def test_footpaths_or_plots_of_land_are_not_passed_off_as_streets():
    with pytest.raises(UserError, match=r"no streets.*paths \(10\)"):
        read_map(geojson(grid_town(highway="footway")))
    with pytest.raises(UserError, match="outlines of areas"):
        read_map(json.dumps({"type": "Polygon", "coordinates": [LINE["coordinates"]]}).encode())


@pytest.mark.parametrize("form", FORMS)
def test_every_line_that_is_left_out_is_counted_with_its_reason(cli, tmp_path, form):
    town = [
        *grid_town(11, block=60),
        *(street("Path", 0j, 90j, highway=kind) for kind in ("footway", "steps", "motorway")),
        street("Yard", 0j, 90j, highway="service"),
        street("Island", 420 + 0j, 420 + 90j),
        street("Far", 5000 + 0j, 5000 + 90j),
    ]
    (file := tmp_path / "town").write_bytes(form(town))
    command = "city", "import", file, "--name", "Town", "--centre", "48.2,16.37"
    assert cli(*command, "--json")[1]["left_out"] == {
        **{"paths": 2, "motorways": 1, "service roads": 1},
        **{"not joined to the rest": 1, "beyond the map's edge": 1},
    }
    assert "Left out 6 lines: paths (2), " in cli(*command)[1]


def test_the_screen_says_what_it_took_and_which_place_it_understood(player):
    player.send(pygame.DROPFILE, file=str(SAMPLES / "streets-town-hall.geojson"))
    player.until(lambda: not isinstance(player.scene, TaskScene))
    assert "every line" in player.scene.account
    player.click(player.scene.place.rect.center)
    player.type("lng: -58.3816, lat: -34.6037")
    assert "34.6037° S, 58.3816° W" in player.scene.understood


def test_a_city_that_is_imported_again_is_kept_but_not_listed_twice(cli, folders):
    for kind in ("plain", "town-hall"):
        errors = cli("city", "import", SAMPLES / f"streets-{kind}.geojson", "--name", "A")[2]
    assert "city_a.earlier-1.json" in errors and (folders.cities / "city_a.earlier-1.json").exists()
    assert len(SavedCities(folders).added()) == 1


def features(*columns):
    return [{"type": "Feature", "properties": each, "geometry": LINE} for each in columns]


@pytest.mark.parametrize(("key", "main"), [("fclass", "primary"), ("highway", "Primary")])
def test_a_town_that_calls_one_road_primary_keeps_its_others(key, main):
    street_map = read_map(json.dumps(features({key: main}, {key: "Local"})).encode())
    assert street_map.untagged and len(street_map.ways) == 2 and not street_map.left_out


def test_openstreetmaps_shapefile_columns_are_tags():
    columns = ({"osm_id": 1, "fclass": kind} for kind in ("primary", "footway", "unknown"))
    street_map = read_map(json.dumps(features(*columns)).encode())
    assert not street_map.untagged and len(street_map.ways) == 1


@pytest.mark.parametrize("kinds", ["(2:footway,primary)", "[footway, primary]"])
def test_a_list_without_quotes(kinds):
    assert only_way(highway=kinds)[0] is Kind.MAIN_ROAD


def test_a_feature_on_each_line():
    assert len(read_map("\r\n".join(map(json.dumps, features({}, {}))).encode()).ways) == 2
