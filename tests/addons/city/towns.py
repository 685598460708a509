"""Made-up towns, written out in every form that the readers take."""

import cmath
import json
import math
from xml.sax.saxutils import quoteattr

from ai_maze.addons.city.city import Place

HOME = Place(48.2, 16.37)


def street(name, *metres, centre=HOME, **tags):
    """A way through points given in metres, as east + north·j."""
    squeeze = math.cos(math.radians(centre.lat))
    points = [
        (
            round(centre.lat + point.imag / 111_195, 7),
            round((centre.lon + point.real / 111_195 / squeeze + 180) % 360 - 180, 7),
        )
        for point in metres
    ]
    return {"highway": "residential", "name": name, **tags}, points


def grid_town(streets=5, block=100, turned=0, centre=HOME, **tags):
    """Rows and Avenues that cross at right angles, turned anticlockwise by some degrees."""
    turn = cmath.rect(1, math.radians(turned))
    steps = [(i - (streets - 1) / 2) * block for i in range(streets)]
    return [
        street(f"{word} {i}", *(complex(b, a) * way * turn for b in steps), centre=centre, **tags)
        for word, way in (("Row", 1), ("Avenue", 1j))
        for i, a in enumerate(steps)
    ]


def _node_ids(town):
    points = dict.fromkeys(point for _, points in town for point in points)
    return {point: number for number, point in enumerate(points, 1)}


def overpass_body(town):
    ids = _node_ids(town)
    ways = [
        {"type": "way", "id": n, "nodes": [ids[point] for point in points], "tags": tags}
        for n, (tags, points) in enumerate(town)
    ]
    nodes = [{"type": "node", "id": n, "lat": lat, "lon": lon} for (lat, lon), n in ids.items()]
    return json.dumps({"elements": ways + nodes}, ensure_ascii=False, indent=1).encode()


def overpass_geom(town, **extra):
    ways = [
        {"type": "way", "tags": tags, "geometry": [{"lat": y, "lon": x} for y, x in points]}
        for tags, points in town
    ]
    return json.dumps({"elements": ways, **extra}).encode()


def geojson(town):
    features = [
        {
            "type": "Feature",
            "properties": tags,
            "geometry": {"type": "LineString", "coordinates": [[x, y] for y, x in points]},
        }
        for tags, points in town
    ]
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


def osm_xml(town):
    ids = _node_ids(town)
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', '<osm version="0.6">']
    lines += [f'<node id="{n}" lat="{lat}" lon="{lon}"/>' for (lat, lon), n in ids.items()]
    for n, (tags, points) in enumerate(town):
        lines += [f'<way id="{n}">', *(f'<nd ref="{ids[point]}"/>' for point in points)]
        lines += [*(f'<tag k="{k}" v={quoteattr(v)}/>' for k, v in tags.items()), "</way>"]
    return "\n".join([*lines, "</osm>"]).encode()


FORMS = [overpass_body, overpass_geom, geojson, osm_xml]
