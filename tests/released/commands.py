"""Each command's flags and JSON keys. The release's are in commands.json."""

import json
import os
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest.mock import patch

from tests.released.running import STORED, command

STREETS = STORED / "streets.json"
ANN, STRANGER = STORED / "portraits" / "ann", STORED / "portraits" / "stranger"

# Run in a copy of the data folder. Each word in capitals stands for what `keys_reported` says.
LINES = {
    "city import": "city import STREETS --name Harbour --centre 48.2,16.37 --png harbour.png",
    "city fetch": "city fetch 48.2,16.37 --server SERVER --name Home --png home.png",
    "city list": "city list",
    "maze new": "maze new --size 8x5 --seed 1 --carver wilson --loops 15 -o new.maze",
    "maze solve": "maze solve mazes/walls.txt --solver bfs --from 1,0 --to 4,3 --png search.png",
    "maze solve by sampling": "maze solve mazes/walls.txt --solver random-sample"
    " --points 400 --distance 1.5 --seed 1",
    "train": "train -o new.network --generations 1 --population 2 --seed 1 --senses basic"
    " --workers 1 --restart",
    "replay": "replay ghosts/ann_marie/2026-12-27.replay",
    "stats export": "stats export --player Guest",
    "stats export to a file": "stats export -o results.csv",
    "faces enroll": "faces enroll Cy STRANGER laptop.json",
    "faces identify": "faces identify ANN",
    "faces identify no photo": "faces identify laptop.json",
    "faces list": "faces list",
    "faces remove": "faces remove Ann-Marie",
    "batch": "batch maze --agent expert --games 1 --seed 1 --level 1 --no-director --workers 1",
    "backup": "backup class.zip",
    "restore": "restore BACKUP",
    "doctor": "--camera PHOTOS doctor",
}
TALLIES = ("losses",)  # their keys are findings, not names


def offered(data, name):
    """The flags and the choices that a command's help lists."""
    code, help_, _ = command(data, *name.split(), "--help")
    assert code == 0
    choices = ",".join(re.findall(r"\{(.*?)\}", help_)).split(",")
    return sorted({*re.findall(r"(?<![\w-])--?[a-z][\w-]*", help_), *choices} - {""})


def keys_in(value, path=""):
    """The path of every key, such as `.checks[].ok`."""
    if isinstance(value, list):
        for row in value:
            yield from keys_in(row, f"{path}[]")
    elif isinstance(value, dict) and not path.endswith(TALLIES):
        for name, part in value.items():
            yield f"{path}.{name}"
            yield from keys_in(part, f"{path}.{name}")


class MapServer(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(STREETS.read_bytes())

    def log_message(self, *_):
        pass


@contextmanager
def map_server():
    with HTTPServer(("127.0.0.1", 0), MapServer) as server, patch.dict(os.environ, no_proxy="*"):
        threading.Thread(target=server.serve_forever, args=(0.005,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/api/interpreter"
        finally:
            server.shutdown()


def keys_reported(data, name):
    with map_server() as server:
        meanings = {
            "STREETS": STREETS,
            "SERVER": server,
            "STRANGER": STRANGER,
            "ANN": ANN / "2.jpg",
            "PHOTOS": ANN,
            "BACKUP": STORED / "backup.zip",
        }
        words = [meanings.get(word, word) for word in LINES[name].split()]
        _, out, errors = command(data, *words, "--json")
    assert out, errors
    return sorted(set(keys_in(json.loads(out))))
