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


@pytest.mark.parametrize(
    "typed",
    [
        "-34.6037, -58.3816",
        '"-34.6037, -58.3816"',
        "“-34.6037, -58.3816”",
        "'-34.6037, -58.3816',",
        '"-34.6037","-58.3816"',
        "-34.6037, -58.3816,",
        "(-34.6037, -58.3816),",
        "34.6037 South, 58.3816 West",
        "58.3816° west 34.6037° south",
        "geo:-34.6037,-58.3816;u=12",
        "geo:-34.6037,-58.3816,25;crs=wgs84;u=12",
        "geo:0,0?q=-34.6037,-58.3816(Obelisco)",
        "geo:-34.6037,-58.3816?q=9,7",
        "34.6037 degrees South, 58.3816 degrees West",
        "@-34.6037,-58.3816,17z",
        "POINT Z (-58.3816 -34.6037 25)",
        "openstreetmap.org/export/embed.html?bbox=-59,-35,-58,-34&marker=-34.6037,-58.3816",
        "-58.3816 long, -34.6037 lat",
        "lng: -58.3816, lat: -34.6037",
        "-34.6037, lon -58.3816",
        "-58.3816 (lon), -34.6037 (lat)",
        "Coordinates: 34.6037°S 58.3816°W",
        "https://maps.example.org/@-34.6037,-58.3816,15z",
        "lon/lat: -58.3816, -34.6037",
        "-58.3816, -34.6037 (lon, lat)",
        '{"lng": -58.3816, "lat": -34.6037}',
        "Longitude: 58.3816 W Latitude: 34.6037 S",
        "POINT(-58.3816 -34.6037)",
        "SRID=4326;POINT (-58.3816 -34.6037)",
        "openstreetmap.org/search?query=9%2C%207th%20Street#map=17/-34.6037/-58.3816",
        "https://www.openstreetmap.org/search?query=9%2C%207#map=17/-34.6037/-58.3816",
        "https://www.openstreetmap.org/search?query=-34.6037%2C-58.3816#map=5/-30/-50",
        "google.com/maps/search/9,+7th+Street/@-34.6037,-58.3816,17z",
        "https://www.google.com/maps/place/12.5,+3rd+Floor/@-34.6037,-58.3816,17z",
        "https://www.google.com/maps/dir/1.5,2.5/3.5,4.5/@-34.6037,-58.3816,17z",
        "https://www.google.com/maps/place/34%C2%B036'13.32%22S+58%C2%B022'53.76%22W/@-34,-58,9z",
        "https://www.google.com/maps/embed?pb=!1m18!1m3!1d3284.0!2d-58.3816!3d-34.6037!2m3",
        "maps.google.com/?q=34.6037S,58.3816W",
        "maps.google.com?q=loc:-34.6037,-58.3816",
        "bing.com/maps?cp=-34.6037~-58.3816&lvl=16",
        "https://www.bing.com/maps?q=9%2C+7th&cp=-34.6037%7E-58.3816&lvl=16.0",
        "https://www.bing.com/maps?cp=-30~-50&sp=point.-34.6037_-58.3816_Obelisco",
        "https://maps.apple.com/?q=9,7&ll=-34.6037,-58.3816",
        "https://maps.apple.com/place?coordinate=-34.6037%2C-58.3816&name=Obelisco",
        "https://yandex.com/maps/?ll=-58.3816%2C-34.6037&z=16",
        "yandex.ru/maps/10133/buenos-aires/?ll=-58%2C-34&pt=-58.3816,-34.6037",
        "Meet here: <https://www.openstreetmap.org/#map=17/-34.6037/-58.3816>.",
    ],
)
def test_a_pasted_place_is_never_swapped_or_taken_from_other_numbers(typed):
    assert parse_place(typed).in_words == "34.6037° S, 58.3816° W"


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
        ("24.9 long, 60.1", "Label both"),
        ("24.9, lat 60.1", "Label both"),
        ("lon 60 N, lat 24 E", "not a place"),
        ("9, 7th Street", "not a place"),
        ("geo:0,0?q=9,+7th+Street", "not a place"),
        ("geo:60.1,24.9;crs=moon-2011", "not a place"),
        ("SRID=3857;POINT(24.9 60.1)", "not a place"),
        ("google.com/maps/search/9,+7th+Street", "no coordinates"),
        ("https://maps.google.com/?q=9+7", "no coordinates"),
        ("https://maps.google.com/?ll=34.6037,58.3816W", "no coordinates"),
        ("https://maps.example.org/?ll=24.945,60.1675", "which number is the latitude"),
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
