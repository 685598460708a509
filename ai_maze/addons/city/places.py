"""A place on Earth, as people type it or paste it from a map."""

from __future__ import annotations

import re
import string
import unicodedata
from urllib.parse import unquote_plus

from ai_maze.addons.city.city import Place
from ai_maze.storage.errors import UserError

LONGEST_TEXT = 2000
EXAMPLE = "60.1675,24.945"


def parse_place(typed: str) -> Place:
    """Read `LAT,LON` in decimals or in degrees and minutes, or a link to a map."""
    if len(typed) > LONGEST_TEXT:
        raise UserError(f"A place can have at most {LONGEST_TEXT} characters.")
    text = unicodedata.normalize("NFKC", typed.translate(_TYPOGRAPHY))
    text = "".join(sign for sign in text if unicodedata.category(sign) != "Cf").strip()
    place = _from_link(text) if _LINK.search(text) else _from_coordinates(text)
    if place is None:
        raise UserError(
            f"That is not a place. Give latitude and longitude, such as {EXAMPLE}, "
            "or a link from openstreetmap.org or Google Maps."
        )
    if abs(place.lat) > 90:
        raise UserError(f"Latitude {place.lat:g} is out of range. It comes first, from -90 to 90.")
    if abs(place.lon) > 180:
        raise UserError(f"Longitude {place.lon:g} is out of range. It runs from -180 to 180.")
    return place


# Coordinates

_TYPOGRAPHY = str.maketrans("−–º˚′’″”", "--°°''\"\"")
# A label takes its full stop along, or "Lat.60" would be read as 0.60.
_LABELS = re.compile(r"^geo:|\?z=.*|\b(?:latitude|lat|longitude|long?|lng)\.? ?[:=]?")


def _pair_patterns(point: str) -> list[re.Pattern[str]]:
    """Two angles with this decimal mark: with N, S, E and W after them (or absent), or before."""
    number = rf"\d{{1,9}}(?:{point}\d+)?"
    degrees = rf"([-+]?(?:{number}|\.\d+))"
    angle = rf"{degrees}(?: ?°(?: ?({number}) ?'(?: ?({number}) ?(?:\"|''))?)?)?"
    # Compass letters show where an angle ends, so with them its signs may be left out.
    loose = rf"([-+]?\d{{1,3}})[ °]+({number})(?:[ ']+({number}))? ?['\"]*"
    between = r"(?: ?[,;/] ?| |(?<=[nsew]))"
    halves = [rf"{angle}(?: ?([nsew]))?", rf"([nsew]) ?{angle}"]
    halves += [rf"{loose} ?([nsew])", rf"([nsew]) ?{loose}"]
    return [re.compile(half + between + half) for half in halves]


_PAIRS = _pair_patterns(r"\.") + _pair_patterns(",")


def _from_coordinates(text: str) -> Place | None:
    if re.match(r"\W*(lon|lng)", text.lower()):
        raise UserError(f"Give the latitude first, then the longitude, such as {EXAMPLE}.")
    text = " ".join(
        _LABELS.sub(" ", text.lower()).rstrip("()[] .\t\r\n").lstrip("()[] \t\r\n").split()
    )
    match = next(filter(None, (pair.fullmatch(text) for pair in _PAIRS)), None)
    if match is None or re.fullmatch(r"[-+]?\d+,\d+,\d+", text):  # 60,16,24 reads two ways
        return None
    (first, first_side), (second, second_side) = map(
        _angle, (match.groups()[:4], match.groups()[4:])
    )
    if first_side in ("", "n", "s") and second_side in ("", "e", "w"):
        return Place(first, second)
    if first_side in ("e", "w") and second_side in ("n", "s"):
        return Place(second, first)
    return None


def _angle(parts: tuple[str | None, ...]) -> tuple[float, str]:
    """Signed degrees, and the compass letter that came with them."""
    side = next((part for part in parts if part and part.isalpha()), "")
    numbers = [part.replace(",", ".") for part in parts if part and not part.isalpha()]
    if any(float(number) >= 60 for number in numbers[1:]):
        raise UserError("Minutes and seconds are out of range. They run from 0 to 59.")
    degrees = sum(abs(float(number)) / 60**power for power, number in enumerate(numbers))
    return (-degrees if numbers[0].startswith("-") or side in ("s", "w") else degrees), side


# Links

_LINK = re.compile(r"://|[a-z]\.[a-z]{2,3}/", re.IGNORECASE)
_DEGREES = r"-?\d+(?:\.\d+)?"
_LAT, _LON = f"(?P<lat>{_DEGREES})", f"(?P<lon>{_DEGREES})"
_THEN = r"(?:, *| (?=-?\d+\.))"  # a bare space only before a decimal: "q=10 5th Avenue" is none
# A pin says more about what was meant than the middle of the view, so pins come first.
_IN_LINKS = [
    re.compile(pattern)
    for pattern in (
        rf"^(?=.*[?&]mlat={_LAT})(?=.*[?&]mlon={_LON})",
        rf".*!3d{_LAT}!4d{_LON}",
        rf"(?:[?&](?:q|query|destination)=(?:loc:)?|/(?:place|search)/){_LAT}{_THEN}{_LON}",
        rf"map=[\d.]+/{_LAT}/{_LON}",
        rf"(?:@|[?&](?:ll|center)=){_LAT}, *{_LON}",
        rf"^(?=.*[?&]lat={_LAT})(?=.*[?&]lon={_LON})",
    )
]
_SHORT_LINK = re.compile(r"(?:osm|openstreetmap)\.org/go/([A-Za-z0-9_~]{4,12})")
_SHORT_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "_~"


def _from_link(link: str) -> Place:
    link = unquote_plus(link)
    for pattern in _IN_LINKS:
        if match := pattern.search(link):
            return Place(float(match["lat"]), float(match["lon"]))
    if match := _SHORT_LINK.search(link):
        return _from_short_code(match[1])
    raise UserError(
        "That link holds no coordinates. Open it in a browser, move the map a little, "
        "and copy the long address from the address bar."
    )


def _from_short_code(code: str) -> Place:
    """OpenStreetMap's short links interleave the bits of longitude and latitude, six a letter."""
    bits = "".join(f"{_SHORT_DIGITS.index(letter):06b}" for letter in code)
    east, north = (int(half, 2) / 2 ** len(half) for half in (bits[::2], bits[1::2]))
    return Place(north * 180 - 90, east * 360 - 180)
