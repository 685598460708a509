import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai_maze.addons.city.carving import carve_city
from ai_maze.addons.city.city import PARK, WATER, Place
from ai_maze.addons.city.readers import read_file, read_map
from ai_maze.addons.city.ways import ROADS
from ai_maze.storage.errors import UserError
from tests.addons.city.towns import HOME, geojson, grid_town, street

SAMPLES = [
    "austin_export.osm",
    "campo_grande.osm.gz",
    "hopewell_geom.json",
    "krems_josm.osm.gz",
    "manhattan_body.json",
    "moscow.osm.gz",
    "orsay_turbo.geojson",
    "west_oakland.osm.bz2",
]


def carve(town, centre=None):
    return carve_city("Town", read_map(geojson(town)), centre).city


def assert_is_a_maze(city):
    floor = city.floor
    assert nx.is_connected(nx.grid_2d_graph(city.columns, city.rows).subgraph(floor))
    assert all(0 < x < city.columns - 1 and 0 < y < city.rows - 1 for x, y in floor)
    assert not any({(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= floor for x, y in floor)


@pytest.mark.parametrize("turned", [0, 29, -40])
@pytest.mark.parametrize("centre", [HOME, Place(-20.4, -54.6), Place(69.6, 19), Place(-16.8, 180)])
def test_a_grid_at_any_bearing_anywhere_comes_out_straight(turned, centre):
    city = carve(grid_town(turned=turned, centre=centre))
    assert city.north == pytest.approx(turned, abs=0.2)
    assert len(city.floor) == 10 * 33 - 25  # ten streets of 400 m that cross 25 times
    assert len(city.junctions) == 25 - 4


def test_north_is_up_and_east_is_right():
    city = carve(grid_town())
    where = {name: tile for tile, name in city.street_names.items()}
    assert where["Row 4"][1] < where["Row 0"][1]
    assert where["Avenue 4"][0] < where["Avenue 0"][0]


def test_of_two_grids_the_larger_is_straightened():
    small = grid_town(3, turned=20)
    assert carve(grid_town() + small).north == pytest.approx(0, abs=0.5)


def test_the_richest_part_is_chosen_unless_a_centre_is_given():
    far = Place(-33.9, 151.2)
    town = grid_town(3) + grid_town(6, centre=far)
    assert carve(town).centre == pytest.approx(far, abs=1e-3)
    assert len(carve(town, HOME).junctions) == 5


def test_long_streets_are_clipped_and_islands_dropped():
    town = [*grid_town(), street("Long", -9e4 + 0j, 9e4 + 0j), street("Isle", 300j, 99 + 300j)]
    city = carve(town, HOME)
    assert city.columns == 83
    assert "Isle" not in city.street_names.values()
    assert_is_a_maze(city)


@pytest.mark.parametrize(("streets", "carved"), [(3, True), (8, False)])
def test_service_roads_are_added_only_to_a_sparse_map(streets, carved):
    alley = street("Alley", 25 - 100j, 25 + 100j, highway="service")
    assert ("Alley" in carve([*grid_town(streets), alley]).street_names.values()) == carved


def test_parks_and_the_sea_lie_where_they_are_mapped():
    park = street("", 0j, 100 + 0j, 100 + 100j, 100j, 0j, highway="", leisure="park")
    shore = street("", 215 - 900j, 215 + 900j, highway="", natural="coastline")
    city = carve([*grid_town(), park, shore])
    assert "".join(city.tiles).count(PARK) == 7 * 7
    assert city.tiles[15][20:27] == PARK * 7
    assert all(row.endswith(WATER) and WATER not in row[:-3] for row in city.tiles)


def test_too_little_street_is_refused():
    with pytest.raises(UserError, match="too few connected streets"):
        carve([street("Only", 0j, 900 + 0j)])
    with pytest.raises(UserError, match=r"no streets around 10° N.*such as 48\.2"):
        carve(grid_town(), Place(10, 10))


metres = st.builds(complex, st.integers(-700, 700), st.integers(-700, 700))


@settings(max_examples=10)
@given(st.lists(st.lists(metres, min_size=2, max_size=5), max_size=12))
def test_any_tangle_of_streets_becomes_a_maze(lines):
    assert_is_a_maze(carve(grid_town(4) + [street("", *line) for line in lines], HOME))


@pytest.mark.parametrize("name", SAMPLES)
def test_a_real_extract_becomes_a_maze_that_follows_its_streets(shared_data, name):
    street_map = read_file(shared_data / "streets" / name)
    carving, ways = carve_city(name, street_map), street_map.ways
    assert_is_a_maze(carving.city)
    assert len(carving.city.junctions) >= 15

    lines = [carving.frame.to_tiles(np.array(way.points)) for way in ways if way.kind in ROADS]
    near = [line for line in lines if np.abs(line).min() < 200]
    real = np.concatenate([np.linspace(line[:-1], line[1:], 40).ravel() for line in near])
    for x, y in carving.city.junctions:
        assert np.abs(real - complex(x, y)).min() < 3  # tiles
