"""Reads Overpass JSON, GeoJSON and OSM XML, plain or compressed, going by content, not by name."""

from __future__ import annotations

import bz2
import gzip
import io
import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any
from xml.parsers import expat

from ai_maze.addons.city.city import printable
from ai_maze.addons.city.ways import ROADS, Kind, Way, kind_of, name_of
from ai_maze.storage.errors import UserError
from ai_maze.storage.files import MEGABYTE

LARGEST_INPUT = 100 * MEGABYTE
FORMATS = "Overpass JSON, .osm XML or GeoJSON"
_JSON_TYPES = ("node", "way", "relation", "area", "count", "Feature")
_BEFORE_TEXT = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"  # byte-order marks and white space

NodeId = int
Vertex = NodeId | complex | None  # a node to look up, a point, or a gap


class MapError(UserError):
    """A fault in map data. Whoever knows where the data came from words the message."""

    def __init__(self, fault: str, cure: str = "Export or download it again.") -> None:
        super().__init__(f"The map data {fault}. {cure}")
        self.fault, self.cure = fault, cure


class NoStreetsError(MapError):
    def __init__(self) -> None:
        cure = "Export a built-up area, and include its ways with their highway tags."
        super().__init__("has no streets", cure)


def read_file(path: Path) -> list[Way]:
    try:
        with path.open("rb") as file:
            return read_ways(file.read(LARGEST_INPUT + 1))
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except MapError as error:
        raise UserError(f"{path.name} {error.fault}. {error.cure}") from error


def read_ways(data: bytes) -> list[Way]:
    """The ways that matter in an extract, of which at least one is a road."""
    data = _unpacked(data)
    extract = _Extract()
    try:
        _reader_for(data)(extract).read(data)
        return extract.ways()
    except (json.JSONDecodeError, expat.ExpatError) as error:
        raise MapError(f"is cut off or damaged ({error})") from error
    except UnicodeDecodeError as error:
        raise MapError("is cut off, or is not UTF-8 text") from error
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise MapError(f"is not laid out as {FORMATS}") from None


def _unpacked(data: bytes) -> bytes:
    opener = gzip.open if data[:2] == b"\x1f\x8b" else bz2.open if data[:3] == b"BZh" else None
    if opener and len(data) <= LARGEST_INPUT:
        try:
            with opener(io.BytesIO(data)) as file:
                data = file.read(LARGEST_INPUT + 1)
        except (EOFError, OSError, zlib.error) as error:
            raise MapError("is cut off or damaged, and cannot be unpacked") from error
    if b"OSMHeader" in data[:20]:
        cure = "Convert it: osmium extract --bbox WEST,SOUTH,EAST,NORTH FILE.osm.pbf -o FILE.osm"
        raise MapError("is in the .pbf format, which the game does not read", cure)
    if len(data) > LARGEST_INPUT:
        fault = f"is over the limit of {LARGEST_INPUT // MEGABYTE} MB, unpacked"
        raise MapError(fault, "Export a smaller area: a city takes about a square kilometre.")
    return data


def _reader_for(data: bytes) -> type[_JsonReader | _XmlReader]:
    start = data[:4096].lstrip(_BEFORE_TEXT).lower()
    if not start:
        raise MapError("is empty")
    if b"<html" in start or start.startswith(b"<!doctype html"):
        raise MapError("is a web page (HTML), not a map")
    if start[:1] in b"{[":
        return _JsonReader
    if start[:1] == b"<":
        return _XmlReader
    raise MapError(f"is not {FORMATS}", "Use the Export button on openstreetmap.org.")


def _point(lat: Any, lon: Any) -> complex:
    point = complex(float(lon), float(lat))
    if not (abs(point.imag) <= 90 and abs(point.real) <= 180):
        fault = f"has coordinates out of range (latitude {point.imag:g}, longitude {point.real:g})"
        raise MapError(fault, "Export it in degrees (WGS 84); GeoJSON puts longitude first.")
    return point


def _remark_error(remark: str) -> MapError:
    fault = f"is incomplete: Overpass remarked “{printable(remark)[:150]}”"
    return MapError(fault, "Download it again in a few minutes.")


class _Extract:
    """Gathers nodes and ways, which may come in any order, and joins them at the end."""

    def __init__(self) -> None:
        self.nodes: dict[NodeId, complex] = {}
        self._lines: list[tuple[Kind, str, list[Vertex]]] = []

    def add_way(self, tags: Mapping[str, object], vertices: Iterable[Vertex]) -> None:
        if kind := kind_of(tags):
            self._lines.append((kind, name_of(tags), list(vertices)))

    def ways(self) -> list[Way]:
        if not any(kind in ROADS for kind, _, _ in self._lines):
            raise NoStreetsError
        ways = [
            Way(kind, name, points)
            for kind, name, vertices in self._lines
            for points in self._unbroken(vertices)
        ]
        if not any(way.kind in ROADS for way in ways):
            cure = "Include the nodes, or end the Overpass query with “out geom;”."
            raise MapError("has ways with no geometry", cure)
        return ways

    def _unbroken(self, vertices: list[Vertex]) -> Iterator[list[complex]]:
        """Split a way where a node is missing, rather than invent a street across the gap."""
        points = (self.nodes.get(v) if isinstance(v, NodeId) else v for v in vertices)
        for _, run in groupby(points, lambda point: point is None):
            if len(line := [point for point in run if point is not None]) > 1:
                yield line


class _JsonReader:
    """Takes each element as it is parsed, so that the whole tree is never in memory."""

    def __init__(self, extract: _Extract) -> None:
        self._extract = extract

    def read(self, data: bytes) -> None:
        document = json.loads(data, object_hook=self._take)
        if isinstance(document, dict):
            if document.get("remark"):
                raise _remark_error(str(document["remark"]))
            if "elements" not in document and "features" not in document:
                raise MapError(f"is JSON, but not {FORMATS}")
            for item in filter(None, document.get("elements") or document.get("features") or ()):
                # Passing over a mistyped way would quietly lose a street.
                if (kind := item.get("type")) not in _JSON_TYPES:
                    raise MapError(f"has an item of the unknown type {kind!r:.40}")

    def _take(self, item: dict[str, Any]) -> dict[str, Any] | None:
        match item:
            case {"type": "node", "id": node, "lat": lat, "lon": lon}:
                self._extract.nodes[int(node)] = _point(lat, lon)
            case {"type": "way", "tags": dict(tags), "geometry": list(points)}:
                self._extract.add_way(tags, (p and _point(p["lat"], p["lon"]) for p in points))
            case {"type": "way", "tags": dict(tags), "nodes": list(nodes)}:
                self._extract.add_way(tags, map(int, nodes))
            case {"type": "Feature", "properties": dict(properties)}:
                self._take_feature(properties.get("tags"), properties, item.get("geometry"))
            case {"type": "way", "tags": dict(tags)}:
                self._extract.add_way(tags, [])
                return item  # it may be the properties of a feature
            case _:
                return item
        return None

    def _take_feature(self, tags: object, properties: dict[str, Any], geometry: object) -> None:
        tags = {**properties, **tags} if isinstance(tags, dict) else properties
        for line in _lines_of(geometry):
            self._extract.add_way(tags, (_point(lat, lon) for lon, lat, *_ in line))


def _lines_of(geometry: object) -> list[Any]:
    """A GeoJSON geometry's lines, and the outlines of its areas."""
    match geometry:
        case {"type": "LineString", "coordinates": line}:
            return [line]
        case {"type": "MultiLineString", "coordinates": lines}:
            return list(lines)
        case {"type": "Polygon", "coordinates": [outline, *_]}:
            return [outline]
        case {"type": "MultiPolygon", "coordinates": polygons}:
            return [rings[0] for rings in polygons if rings]
        case {"type": "GeometryCollection", "geometries": parts}:
            return [line for part in parts for line in _lines_of(part)]
    return [[]]


class _XmlReader:
    def __init__(self, extract: _Extract) -> None:
        self._extract = extract
        self._parser = expat.ParserCreate()
        self._parser.buffer_text = True
        self._tags: dict[str, str] = {}
        self._vertices: list[Vertex] = []
        self._deleted = False

    def read(self, data: bytes) -> None:
        self._parser.StartElementHandler = self._start_root
        self._parser.EndElementHandler = self._end
        self._parser.EntityDeclHandler = self._refuse_entity
        self._parser.Parse(data.lstrip(), True)

    def _refuse_entity(self, *_: object) -> None:
        """Entities could swell a small file past the size limit, and no map uses them."""
        raise MapError("declares XML entities, which map data never does")

    def _refuse_remark(self, remark: str) -> None:
        raise _remark_error(remark)

    def _start_root(self, element: str, _: dict[str, str]) -> None:
        if element != "osm":
            fault = f"is XML, but starts with <{element[:40]}> instead of <osm>"
            raise MapError(fault, "Use the Export button on openstreetmap.org.")
        self._parser.StartElementHandler = self._start

    def _start(self, element: str, fields: dict[str, str]) -> None:
        if element == "nd" and "lat" in fields:
            self._vertices.append(_point(fields["lat"], fields["lon"]))
        elif element == "nd":
            self._vertices.append(int(fields["ref"]) if "ref" in fields else None)
        elif element == "tag":
            self._tags[fields["k"]] = fields["v"]
        elif element == "node" and "lat" in fields and not _is_deleted(fields):
            self._extract.nodes[int(fields["id"])] = _point(fields["lat"], fields["lon"])
        elif element == "way":
            self._tags, self._vertices, self._deleted = {}, [], _is_deleted(fields)
        elif element == "remark":
            self._parser.CharacterDataHandler = self._refuse_remark

    def _end(self, element: str) -> None:
        if element == "way" and not self._deleted:
            self._extract.add_way(self._tags, self._vertices)


def _is_deleted(fields: dict[str, str]) -> bool:
    """JOSM keeps what its user has deleted in the file until it is uploaded."""
    return fields.get("action") == "delete" or fields.get("visible") == "false"
