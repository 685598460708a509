import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai_maze.addons.city.places import parse_place
from ai_maze.storage.errors import UserError

quick = settings(max_examples=150)


@pytest.mark.parametrize(
    "typed",
    [
        "-20.46,-54.6",
        " -20.46, -54.6\n",
        "-20.46 -54.6",
        "-20.46\t-54.6",
        "(-20.46; -54.6)",
        "−20.46,\u00a0−54.6",
        "-20,46; -54,6",
        "-20,46, -54,6",
        "-20,46 -54,6",
        "20.46° S, 54.6° W",
        "20.46S 54.6w",
        "S 20.46 W 54.6",
        "54.6W, 20.46S",
        "20°27'36.0\"S 54°36'00.0\"W",
        "20° 27′ 36″ S, 54° 36′ W",
        "S 20° 27.600 W 054° 36.000",
        "20 27 36 S 54 36 00 W",
        "\u200e-20.46,\ufeff-54.6",
        "https://maps.google.com/?q=-20.46+-54.6",
        "https://www.google.com/maps/dir/?api=1&destination=-20.46,-54.6",
        "Lat: -20.46, Lon: -54.6",
        "latitude -20.46 longitude -54.6",
        "geo:-20.46,-54.6?z=17",
        "https://www.openstreetmap.org/#map=16/-20.46/-54.6&layers=N",
        "openstreetmap.org/way/1234#map=17/-20.4600/-54.6000",
        "https://www.openstreetmap.org/?mlat=-20.46&mlon=-54.6#map=5/1/2",
        "https://www.openstreetmap.org/?lon=-54.6&lat=-20.46&zoom=15",
        "https://www.google.com/maps/@-20.46,-54.6,15z?entry=ttu",
        "https://www.google.de/maps/place/Pra%C3%A7a/@-20.5,-54.7,17z/data=!8m2!3d-20.46!4d-54.6",
        "https://maps.google.com/?q=-20.46,-54.6",
        "https://www.google.com/maps/search/?api=1&query=-20.46%2C-54.6",
        "https://www.google.com/maps/search/-20.46,+-54.6",
    ],
)
def test_one_place_however_it_is_written(typed):
    assert parse_place(typed) == pytest.approx((-20.46, -54.6))


def test_a_nought_before_the_point_may_be_left_out():
    assert parse_place("51.5,-.12") == (51.5, -0.12)
    assert parse_place(".5, 32.6.") == (0.5, 32.6)


@pytest.mark.parametrize("typed", ["Lat.60 Lon.24", "Lat. 60, Long. 24", "(60, 24.)"])
def test_a_full_stop_is_not_taken_for_a_decimal_point(typed):
    assert parse_place(typed) == (60, 24)


def test_a_short_link_is_decoded_without_the_network():
    assert parse_place("https://osm.org/go/0EEQjE--") == pytest.approx((51.511, 0.055), abs=1e-3)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "not a place"),
        ("Helsinki", "not a place"),
        ("60.1675", "not a place"),
        ("60,16,24", "not a place"),
        ("nan,inf", "not a place"),
        ("60N 24S", "not a place"),
        ("60,1675", "Longitude 1675 is out of range"),
        ("-122.3,37.8", "Latitude -122.3 is out of range"),
        ("60°75'N 24°E", "Minutes"),
        ("lon 24.9, lat 60.1", "latitude first"),
        ("https://maps.app.goo.gl/abcdef", "no coordinates"),
        ("https://www.openstreetmap.org/#map=3/95/10", "out of range"),
        ("1" * 5000, "at most"),
    ],
)
def test_what_is_not_a_place_says_why(typed, cause):
    with pytest.raises(UserError, match=cause):
        parse_place(typed)


@quick
@given(st.floats(-90, 90), st.floats(-180, 180))
def test_any_coordinates_come_back(lat, lon):
    assert parse_place(f"{lat:.6f}, {lon:.6f}") == pytest.approx((lat, lon), abs=1e-6)


@quick
@given(st.text("0123456789.,;-+ °'\"nsew/@:²٣", max_size=14) | st.text(max_size=20))
def test_any_text_is_a_place_on_earth_or_a_message(typed):
    with contextlib.suppress(UserError):
        place = parse_place(typed)
        assert abs(place.lat) <= 90 and abs(place.lon) <= 180
