import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

import pytest

from tests.addons.city.towns import grid_town, osm_xml, overpass_geom


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        server = self.server
        server.queries.append(form["data"][0])
        server.asked.set()
        server.gate.wait(10)
        anonymous = self.headers.get("User-Agent", "Python").startswith("Python")
        self.send_response(406 if anonymous else server.status)
        for name, value in {"Content-Length": len(server.body), **server.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(server.body)

    def log_message(self, *_):
        pass


class OverpassStandIn(ThreadingHTTPServer):
    """Answers on loopback with `status`, `headers` and `body`, once `gate` is open."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api/interpreter"
        self.status, self.headers, self.body = 200, {}, overpass_geom(grid_town())
        self.queries = []
        self.asked, self.gate = threading.Event(), threading.Event()
        self.gate.set()

    def handle_error(self, *_):
        """A client that hangs up is part of several tests."""


@pytest.fixture(autouse=True)
def _no_public_server(monkeypatch):
    """An empty address is refused before any connection is made."""
    monkeypatch.setattr("ai_maze.addons.city.overpass.PUBLIC_SERVER", "")


@pytest.fixture
def town_file(tmp_path):
    path = tmp_path / "old_town.osm"
    path.write_bytes(osm_xml(grid_town()))
    return path


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with OverpassStandIn() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.gate.set()
        server.shutdown()
