import gzip
import re
import shutil
import socket
import ssl
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from ai_maze.addons.city import overpass, readers
from ai_maze.addons.city.overpass import Overpass
from ai_maze.storage.errors import UserError
from tests.addons.city.conftest import OverpassStandIn
from tests.addons.city.towns import HOME, grid_town, overpass_geom


def fetch(url, client=None, progress=lambda _: None):
    return (client or Overpass()).fetch(url, HOME, progress).ways


def test_one_named_request_for_a_box_around_the_place(server):
    received = []
    assert len(fetch(server.url, progress=received.append)) == 10
    assert received[-1] == len(server.body)
    (query,) = server.queries
    assert query.startswith("[out:json]") and query.endswith("out geom;")
    box = re.search(r"\(([-\d.,]+)\)", query)[1].split(",")
    assert list(map(float, box)) == pytest.approx([48.194, 16.361, 48.206, 16.379], abs=1e-3)


def test_a_compressed_answer(server):
    server.headers, server.body = {"Content-Encoding": "gzip"}, gzip.compress(server.body)
    assert len(fetch(server.url)) == 10


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({"status": 404}, "404.*/api/interpreter"),
        ({"status": 406}, "406.*User-Agent"),
        ({"status": 429}, "429.*Wait 30 seconds"),
        ({"status": 429, "headers": {"Retry-After": 90}}, "Wait 90 seconds"),
        ({"status": 504}, "overloaded.*few minutes"),
        ({"status": 500}, "error 500.*later"),
        ({"status": 301, "headers": {"Location": "/moved"}}, "redirects to /moved"),
        ({"body": b"<html><p>Error: runtime error</p></html>"}, "web page.*Try again"),
        ({"body": overpass_geom(grid_town(), remark="runtime error: timed out")}, "timed out"),
        ({"body": overpass_geom([])}, "no streets around 48.2"),
        ({"body": overpass_geom(grid_town())[:-40]}, "cut off"),
        ({"headers": {"Content-Length": 10**6}}, "cut off"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_failure_says_what_happened_and_is_not_retried(server, answer, message):
    vars(server).update(answer)
    with pytest.raises(UserError, match=message):
        fetch(server.url)
    assert len(server.queries) == 1


def test_after_a_429_nothing_is_sent_for_thirty_seconds(server):
    now = [0]
    client = Overpass(lambda: now[0])
    server.status = 429
    for now[0], message in ((0, "Wait 30 "), (20, "Wait 10 ")):
        with pytest.raises(UserError, match=message):
            fetch(server.url, client)
    assert len(server.queries) == 1
    server.status, now[0] = 200, 30
    assert fetch(server.url, client)


def test_requests_never_overlap(server):
    client, second_began = Overpass(), threading.Event()
    server.gate.clear()
    with ThreadPoolExecutor() as pool:
        first = pool.submit(fetch, server.url, client)
        assert server.asked.wait(5)
        second = pool.submit(fetch, server.url, client, lambda _: second_began.set())
        assert not second_began.wait(0.1)
        server.gate.set()
        assert first.result() == second.result()


def test_a_silent_server(server, monkeypatch):
    monkeypatch.setattr(overpass, "SILENCE_SECONDS", 0.05)
    server.gate.clear()
    with pytest.raises(UserError, match="took too long"):
        fetch(server.url)


def test_a_huge_answer_is_dropped_at_the_limit(server, monkeypatch):
    for module in (overpass, readers):
        monkeypatch.setattr(module, "LARGEST_INPUT", 1000)
    server.body, received = b" " * 10**6, []
    with pytest.raises(UserError, match="over the limit"):
        fetch(server.url, progress=received.append)
    assert received[-1] < 10**5


def test_no_network(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(UserError, match=r"Cannot reach.*Check the network"):
            fetch(f"http://127.0.0.1:{deaf.getsockname()[1]}/")


@pytest.mark.skipif(not shutil.which("openssl"), reason="making a certificate needs openssl")
def test_a_certificate_that_cannot_be_checked(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key -out certificate"
    (tmp_path / "settings").write_text("[req]\ndistinguished_name=req\n")  # Windows has none
    subprocess.run(
        [*make.split(), "-config", "settings"], cwd=tmp_path, check=True, capture_output=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "certificate", tmp_path / "key")
    with OverpassStandIn() as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.handle_request, daemon=True).start()
        with pytest.raises(UserError, match=r"certificate.*cannot be checked"):
            fetch(server.url.replace("http:", "https:"))
        assert not server.queries


@pytest.mark.parametrize(
    "address", ["", "overpass", "file:///map", "http://", "http://[", "http://a b"]
)
def test_a_server_is_a_web_address(address):
    with pytest.raises(UserError, match="looks like"):
        overpass.tidy_server(address)
