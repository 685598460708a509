import hashlib
import json
import shutil
from types import SimpleNamespace

import pytest

from ai_maze.login import pins
from ai_maze.login.pins import Pin, tidy_pin, wait_after
from ai_maze.storage.errors import UserError
from ai_maze.storage.folders import PROJECT
from ai_maze.storage.laptop import Laptop
from final_mazeT import STORE

FORMATS = PROJECT / "tests" / "formats"


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1e9, time=lambda: clock.now)
    monkeypatch.setattr(pins, "time", clock)
    return clock


@pytest.fixture
def pin(folders, quick_pins):
    pin = Pin.of(folders, "ann")
    pin.set("1234")
    return pin


def refusal(pin, typed):
    with pytest.raises(UserError) as caught:
        pin.check(typed)
    return str(caught.value)


def test_a_pin_is_kept_as_salted_scrypt(folders):
    saved = []
    for key in ("ann", "bob"):
        Pin.of(folders, key).set("1234")
        saved.append(json.loads(folders.pin_file(key).read_bytes()))
    expected = hashlib.scrypt(b"1234", salt=bytes.fromhex(saved[0]["salt"]), n=16384, r=8, p=1)
    assert saved[0]["hash"] == expected[:32].hex() != saved[1]["hash"]


def test_digits_from_any_keyboard_are_one_pin():
    assert {tidy_pin(typed) for typed in ("0123", " 01 23", "０１２３", "٠١٢٣")} == {"0123"}


@pytest.mark.parametrize("typed", ["", "123", "1" * 13, "12a4", "-1234", "²²²²"])
def test_what_is_no_pin(typed):
    with pytest.raises(UserError, match="4 to 12 digits"):
        tidy_pin(typed)


def test_the_wait_grows_and_has_a_ceiling():
    assert [wait_after(n) for n in (0, 2, 3, 4, 5, 9, 10**9)] == [0, 0, 5, 10, 20, 300, 300]


def test_during_the_wait_even_the_right_pin_is_not_heard(pin, clock):
    assert [refusal(pin, "0000") for _ in range(3)][1:] == [
        "That is not the PIN.",
        "That is not the PIN. Wait 5 s to try again.",
    ]
    clock.now += 3
    assert "Wait 2 s" in refusal(Pin(pin.path), "1234")
    clock.now += 2
    assert "Wait 10 s" in refusal(pin, "0000")
    clock.now += 10
    pin.check("1234")
    STORE.flush()
    assert refusal(pin, "0000") == "That is not the PIN."


def test_a_clock_that_is_put_back_and_a_new_pin_both_end_the_wait(pin, clock):
    for _ in range(3):
        refusal(pin, "0000")
    pin.set("5678")
    pin.check("5678")
    for _ in range(3):
        refusal(pin, "0000")
    clock.now -= 86400
    pin.check("5678")


@pytest.mark.parametrize("content", ["", "{}", "[]", '{"format": "ai-maze pin", "salt": 1}'])
def test_a_damaged_pin_lets_nobody_in_and_is_set_aside_by_a_new_one(pin, content):
    pin.path.write_text(content)
    assert "ann.json is damaged" in refusal(pin, "1234")
    pin.set("5678")
    pin.check("5678")
    assert pin.path.with_name("ann.json.damaged-1").read_text() == content


def test_a_later_versions_pin_is_left_alone(pin):
    pin.path.write_text(later := '{"format": "ai-maze pin", "version": 2}')
    assert "later version" in refusal(pin, "1234")
    with pytest.raises(UserError, match="later version"):
        pin.set("5678")
    assert pin.path.read_text() == later


def test_version_1_files_open(folders):
    folders.root.mkdir()
    pin = Pin(shutil.copy(FORMATS / "pin-1.json", folders.root / "pin.json"))
    pin.check("2468")
    assert refusal(pin, "1357") == "That is not the PIN."
    shutil.copy(FORMATS / "laptop-1.json", folders.laptop_file)
    laptop = Laptop.load(folders)
    assert (laptop.mute, laptop.hide_scoreboard, laptop.idle_minutes) == (True, True, 5)
