import json

import pygame
import pytest

from ai_maze.addons.city.city import Place
from ai_maze.addons.city.saved_cities import BUILT_IN_FILE, built_in_city, read_city
from ai_maze.storage.errors import UserError
from ai_maze.storage.folders import PROJECT
from ai_maze.storage.laptop import change_laptop
from tests.addons.city.test_carving import assert_is_a_maze
from tests.addons.city.towns import grid_town, overpass_geom

SAMPLE = PROJECT / "tests" / "formats" / "city-1.json"
GRID = {"columns": 39, "rows": 39, "floor_tiles": 305, "junctions": 21}


def names(cli):
    return [city["name"] for city in cli("city", "list", "--json")[1]]


def test_helsinki_is_built_in_with_its_credit(cli):
    assert names(cli) == ["Central Helsinki"]
    assert_is_a_maze(built_in_city())
    assert {"Mannerheimintie", "Pohjoisesplanadi"} <= set(built_in_city().street_names.values())
    assert "openstreetmap.org/copyright" in BUILT_IN_FILE.read_text("utf-8")


def test_import_keeps_the_city_and_draws_it(cli, town_file, tmp_path):
    png = tmp_path / "tövn.png"
    code, city, _ = cli("city", "import", town_file, "--name", "Tövn", "--png", png, "--json")
    assert code == 0 and city.items() >= {"name": "Tövn", **GRID}.items()
    assert cli("city", "list", "--json")[1][1].items() <= city.items()
    assert pygame.image.load(png).get_width() > 2 * 39 * 9


def test_fetch_takes_negative_coordinates_as_typed(cli, server):
    server.body = overpass_geom(grid_town(centre=Place(-20.46, -54.6)))
    for place in (["-20.46,-54.6"], ["-20.46,", "-54.6"]):
        code, city, _ = cli(
            "city", "fetch", *place, "--name", "CG", "--server", server.url, "--json"
        )
        assert code == 0 and city.items() >= GRID.items()


def test_fetch_uses_the_laptops_server(cli, server, folders):
    change_laptop(folders, map_server=server.url)
    assert cli("city", "fetch", "48.2,16.37", "--name", "Wien")[0] == 0
    assert names(cli) == ["Central Helsinki", "Wien"]


def test_a_failure_is_one_line_and_keeps_nothing(cli, server, folders):
    server.body = overpass_geom(grid_town(), remark="runtime error:\nout of memory")
    code, out, err = cli("city", "fetch", "48.2,16.37", "--name", "Wien", "--server", server.url)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert not folders.cities.exists()


def test_a_bad_name_or_place_is_refused_before_anything_is_sent(cli, server):
    for place, name in (("48.2,16.37", "../"), ("48.2,16.37", "central helsinki"), ("98,16", "A")):
        assert cli("city", "fetch", place, "--name", name, "--server", server.url)[0] == 1
    assert not server.queries


def test_only_a_successful_import_replaces_a_city(cli, town_file):
    assert cli("city", "import", town_file, "--name", "Town")[1].startswith("Added")
    assert cli("city", "import", town_file, "--name", "TOWN", "--centre", "1,1")[0] == 1
    assert names(cli)[1:] == ["Town"]
    assert cli("city", "import", town_file, "--name", "TOWN")[1].startswith("Replaced")
    assert names(cli)[1:] == ["TOWN"]


@pytest.mark.parametrize("name", ["../../up", "a/b", "C:\\x"])
def test_a_name_stays_inside_the_folder(cli, town_file, tmp_path, folders, name):
    assert cli("city", "import", town_file, "--name", name)[0] == 0
    assert [file.parent for file in tmp_path.rglob("*.json")] == [folders.cities]
    assert names(cli)[1:] == [name]


def test_a_damaged_city_is_reported_and_never_overwritten(cli, town_file, folders):
    folders.cities.mkdir(parents=True)
    (folders.cities / "city_town.json").write_text("{cut")
    code, cities, err = cli("city", "list", "--json")
    assert (code, len(cities)) == (0, 1) and "city_town.json is damaged" in err
    cli("city", "import", town_file, "--name", "Town")
    assert (folders.cities / "city_town.json.damaged-1").read_text() == "{cut"


def test_a_version_1_file_opens():
    city = read_city(SAMPLE)
    assert (city.name, city.north, len(city.floor)) == ("Sample Town", 12.5, 53)
    assert city.street_names[1, 1] == "High Street"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "later version"),
        ({"name": 5}, "damaged"),
        ({"north": "up"}, "damaged"),
        ({"streets": [{"name": "A", "tiles": [1]}]}, "damaged"),
        ({"tiles": []}, "one length"),
        ({"tiles": ["...", ".."]}, "one length"),
        ({"tiles": [""]}, "too few"),
        ({"tiles": ["." * 200] * 2}, "127 tiles"),
        ({"tiles": ["x" * 50] * 2}, "none of"),
        ({"tiles": ["." * 20 + "#" + "." * 20] * 2}, "not connected"),
    ],
)
def test_a_city_that_cannot_be_played_says_why(tmp_path, change, cause):
    (tmp_path / "c.json").write_text(json.dumps(json.loads(SAMPLE.read_bytes()) | change))
    with pytest.raises(UserError, match=cause):
        read_city(tmp_path / "c.json")


def test_batch_plays_the_mode(cli):
    code, report, _ = cli("batch", "city", "--agent", "expert", "--games", 1, "--seed", 1, "--json")
    assert (code, report["wins"]) == (0, 1)
