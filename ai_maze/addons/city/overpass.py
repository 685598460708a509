"""Downloads streets from an Overpass server, under that service's rules.

The rules: say who is asking, ask one thing at a time, and after a 429 wait before asking again.
"""

from __future__ import annotations

import math
import ssl
import threading
import time
from collections.abc import Callable
from http.client import HTTPException, HTTPResponse, IncompleteRead
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from ai_maze.addons.city.city import Place, printable
from ai_maze.addons.city.geometry import METRES_PER_DEGREE, REACH_METRES
from ai_maze.addons.city.readers import LARGEST_INPUT, read_map
from ai_maze.addons.city.street_map import MapError, NoStreetsError, StreetMap
from ai_maze.addons.city.ways import KINDS
from ai_maze.storage.errors import UserError
from ai_maze.storage.folders import Folders
from ai_maze.storage.laptop import Laptop

PUBLIC_SERVER = "https://overpass-api.de/api/interpreter"
USER_AGENT = "AI-Maze/1.0 (desktop game; downloads one neighbourhood when its player asks)"
QUERY_SECONDS = 25
SILENCE_SECONDS = 60  # the server may queue a query for a while before it runs it
DOWNLOAD_SECONDS = 300
COOL_DOWN_SECONDS = 30
CHUNK_BYTES = 1 << 16

Progress = Callable[[int], None]  # is told the bytes so far, and may raise to stop the download

_ELSEWHERE = "or choose another server"
_REFUSALS = {
    404: "has no Overpass service at that address (404). It usually ends in /api/interpreter.",
    406: "does not accept requests from this program (406). A proxy may be removing its "
    f"User-Agent: try another network, {_ELSEWHERE}.",
    504: f"is overloaded (504). Try again in a few minutes, {_ELSEWHERE}.",
}


def query_for(centre: Place) -> str:
    lat = REACH_METRES / METRES_PER_DEGREE
    lon = min(1.0, lat / math.cos(math.radians(centre.lat)))
    south, north = max(-90, centre.lat - lat), min(90, centre.lat + lat)
    west, east = ((centre.lon + side + 180) % 360 - 180 for side in (-lon, lon))
    box = f"({south:.5f},{west:.5f},{north:.5f},{east:.5f})"
    ways = "".join(f'way["{key}"~"^({"|".join(kinds)})$"]{box};' for key, kinds in KINDS.items())
    return f"[out:json][timeout:{QUERY_SECONDS}];({ways});out geom;"


def chosen_server(folders: Folders) -> str:
    return Laptop.load(folders).map_server or PUBLIC_SERVER


def tidy_server(typed: str) -> str:
    address = typed.strip()
    try:
        parts = urlsplit(address)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not (valid and address.isascii() and address.isprintable()) or " " in address:
        raise UserError("A server's address looks like https://HOST/api/interpreter.")
    return address


class _NoRedirects(HTTPRedirectHandler):
    """urllib would follow a redirect without the query, and to a host that nobody chose."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


class Overpass:
    """A polite client. Keep one, and call it from any thread."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._one_at_a_time = threading.Lock()
        self._busy_until: dict[str, float] = {}

    def fetch(self, server: str, centre: Place, progress: Progress) -> StreetMap:
        server = tidy_server(server)
        host = urlsplit(server).netloc
        with self._one_at_a_time:
            progress(0)  # a request cancelled while it queued is never sent
            if (wait := self._busy_until.get(host, -math.inf) - self._clock()) > 0:
                raise _busy(host, wait)
            answer = self._download(server, host, query_for(centre), progress)
        try:
            return read_map(answer)
        except NoStreetsError as error:
            cure = "Check that latitude comes first, and choose a place in town."
            raise UserError(f"There are no streets around {centre.in_words}. {cure}") from error
        except MapError as error:
            cure = f"Try again in a few minutes, {_ELSEWHERE}."
            raise UserError(f"The answer from {host} {error.fault}. {cure}") from error

    def _download(self, server: str, host: str, query: str, progress: Progress) -> bytes:
        headers = {"User-Agent": USER_AGENT, "Accept-Encoding": "gzip"}
        request = Request(server, urlencode({"data": query}).encode(), headers)
        try:
            with build_opener(_NoRedirects).open(request, timeout=SILENCE_SECONDS) as response:
                return self._receive(response, progress)
        except HTTPError as error:
            with error:
                raise self._refusal(host, error) from error
        except (OSError, HTTPException, UnicodeError) as error:
            raise _failure(host, error.reason if isinstance(error, URLError) else error) from error

    def _receive(self, response: HTTPResponse, progress: Progress) -> bytes:
        """Read to the end, or to just past the size limit, which the reader then refuses."""
        deadline = self._clock() + DOWNLOAD_SECONDS
        answer = bytearray()
        while chunk := response.read1(CHUNK_BYTES):
            answer += chunk
            progress(len(answer))
            if len(answer) > LARGEST_INPUT:
                return bytes(answer)
            if self._clock() > deadline:
                raise TimeoutError
        if response.length:
            raise IncompleteRead(b"")
        return bytes(answer)

    def _refusal(self, host: str, error: HTTPError) -> UserError:
        if error.code == 429:
            asked = error.headers.get("Retry-After", "").strip()[:6]
            wait = max(COOL_DOWN_SECONDS, int(asked) if asked.isdecimal() else 0)
            self._busy_until[host] = self._clock() + wait
            return _busy(host, wait)
        if moved := printable(error.headers.get("Location", ""))[:150]:
            return UserError(
                f"{host} redirects to {moved}. If that is Overpass, make it the server."
            )
        other = f"answered with error {error.code}. Try again later, {_ELSEWHERE}."
        return UserError(f"{host} {_REFUSALS.get(error.code, other)}")


def _busy(host: str, wait: float) -> UserError:
    return UserError(f"{host} is busy (429). Wait {math.ceil(wait)} seconds, then try again.")


def _failure(host: str, cause: object) -> UserError:
    if isinstance(cause, ssl.SSLCertVerificationError):
        return UserError(
            f"The certificate of {host} cannot be checked. Check this computer's date; on macOS "
            "run Python's Install Certificates.command; behind a proxy, set SSL_CERT_FILE."
        )
    if isinstance(cause, TimeoutError):
        return UserError(f"{host} took too long to answer. Try again later, {_ELSEWHERE}.")
    if isinstance(cause, HTTPException | ConnectionResetError):
        return UserError(f"The answer from {host} was cut off. Check the network and try again.")
    return UserError(
        f"Cannot reach {host}. Check the network and the server's address, or import a file."
    )
