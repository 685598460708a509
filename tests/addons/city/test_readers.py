import bz2
import contextlib
import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai_maze.addons.city import readers
from ai_maze.addons.city.readers import read_file, read_map
from ai_maze.addons.city.ways import Kind
from ai_maze.storage.errors import UserError
from tests.addons.city.towns import FORMS, geojson, grid_town, osm_xml, overpass_geom, street

TOWN = [*grid_town(3), street("Улица & <Co>", 0j, 50 + 50j, highway="primary")]
SAVED_AS = {
    "plain": bytes,
    "gzip": gzip.compress,
    "bzip2": bz2.compress,
    "notepad": lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
    "blank lines": lambda data: b"\n\n" + data + b"\n\n",
}


def read_ways(data):
    return read_map(data).ways


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_ways(form, saved):
    ways = read_ways(SAVED_AS[saved](form(TOWN)))
    assert [(way.name, [(p.imag, p.real) for p in way.points]) for way in ways] == [
        (tags["name"], points) for tags, points in TOWN
    ]
    assert [way.kind for way in ways] == [Kind.STREET] * 6 + [Kind.MAIN_ROAD]


def test_footways_motorways_and_squares_are_not_streets():
    others = [{"highway": "footway"}, {"highway": "motorway"}, {"area": "yes"}]
    town = [street("Kept", 0j, 9j), *(street("Dropped", 0j, 9j, **tags) for tags in others)]
    assert [way.name for way in read_ways(osm_xml(town))] == ["Kept"]


def test_what_josm_has_deleted_is_left_out():
    data = osm_xml(grid_town(2)).replace(b'<way id="0"', b'<way id="0" action="delete"')
    assert [way.name for way in read_ways(data)] == ["Row 1", "Avenue 0", "Avenue 1"]


def test_a_way_is_split_at_a_missing_node():
    data = osm_xml([street("Long", *range(0, 60, 10))]).replace(b'node id="3"', b'node id="99"')
    assert [len(way.points) for way in read_ways(data)] == [2, 3]


def test_overpass_xml_with_geometry_and_gaps():
    points = '<nd ref="1"/><nd ref="2" lat="1" lon="2"/><nd ref="3" lat="3" lon="4"/>'
    data = f'<osm><way>{points}<tag k="highway" v="road"/></way></osm>'
    assert read_ways(data.encode())[0].points == [2 + 1j, 4 + 3j]


def test_geojson_as_other_tools_write_it():
    geometry = {"type": "MultiLineString", "coordinates": [[[1, 2, 30], [3, 4, 30]]] * 2}
    properties = {"type": "way", "tags": {"highway": ["residential", "road"], "name": None}}
    features = [
        {"type": "Feature", "properties": None, "geometry": None},
        {"type": "Feature", "properties": properties, "geometry": geometry},
    ]
    ways = read_ways(json.dumps({"features": features}).encode())
    assert [way.points for way in ways] == [[1 + 2j, 3 + 4j]] * 2


def test_a_street_name_is_made_safe_to_draw():
    assert read_ways(geojson([street("A\0\u200b\nB", 0j, 9j)]))[0].name == "A B"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"name,lat,lon", "is not Overpass JSON"),
        (b'{"history": []}', "is JSON, but not"),
        (b"<gpx></gpx>", "<gpx>"),
        (b'<?xml version="1.0"?><!DOCTYPE html><html></html>', "web page"),
        (b"\0\0\0\x0d\x0a\x09OSMHeader\x18", "pbf.*osmium"),
        (b'<!DOCTYPE osm [<!ENTITY a "b">]><osm/>', "entities"),
        (b'<osm><node id="x" lat="1" lon="1"/></osm>', "not laid out"),
        (b"<osm><remark> runtime error: out of memory </remark></osm>", "out of memory"),
        (overpass_geom(TOWN, remark="runtime error: Query timed out"), "timed out"),
        (geojson(TOWN).replace(b'"Feature"', b'"feature"', 1), "unknown type 'feature'"),
        (overpass_geom([]), "no streets"),
        (overpass_geom([({"highway": "road"}, [])]), "no geometry.*out geom"),
        (b'{"elements": [{"type": "way", "tags": {"highway": "road"}}]}', "no geometry"),
        (geojson([({"highway": "road"}, [(6e6, 3e5), (6e6, 4e5)])]), "out of range.*WGS 84"),
        (osm_xml([({"highway": "road"}, [("nan", 0), (1, 1)])]), "out of range"),
        *((form(TOWN)[:-30], "cut off") for form in FORMS),
        (gzip.compress(osm_xml(TOWN), mtime=0)[:-30], "cut off"),
        (bz2.compress(osm_xml(TOWN))[:-30], "cut off"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, data, cause):
    (tmp_path / "town.osm").write_bytes(data)
    with pytest.raises(UserError, match=f"town.osm .*{cause}"):
        read_file(tmp_path / "town.osm")


def test_a_missing_file_or_a_folder(tmp_path):
    for path in (tmp_path / "absent.osm", tmp_path):
        with pytest.raises(UserError, match="Cannot read"):
            read_file(path)


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress])
def test_the_size_limit_counts_unpacked_bytes(monkeypatch, pack):
    data = osm_xml(TOWN)
    monkeypatch.setattr(readers, "LARGEST_INPUT", len(data))
    assert read_ways(pack(data))
    with pytest.raises(UserError, match="over the limit"):
        read_ways(pack(data + b" "))


@settings(max_examples=300)
@given(st.sampled_from(FORMS), st.integers(0, 10**6), st.integers(0, 9), st.binary(max_size=3))
def test_any_damage_gives_ways_or_a_message(form, at, length, patch):
    data = form(TOWN)
    at %= len(data)
    with contextlib.suppress(UserError):
        assert all(
            len(way.points) > 1 for way in read_ways(data[:at] + patch + data[at + length :])
        )
