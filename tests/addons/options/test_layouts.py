import pygame
import pytest

from final_mazeT import Scene, pressed
from tests.game.maps import where
from tests.game.test_scenes import play

LAYOUTS = {  # what is on the key, its place, and the shortcut that it works
    "Russian": [("п", "G", "g"), ("м", "V", "v"), ("ю", "PERIOD", "."), ("1", "1", "1")],
    "Greek": [("γ", "G", "g"), (";", "Q", "q"), ("ς", "W", "w")],
    "AZERTY": [("&", "1", "1"), ("-", "6", "6"), ("a", "Q", "a"), (")", "MINUS", "-")],
    "German": [("z", "Y", "z"), ("+", "RIGHTBRACKET", "+"), ("-", "SLASH", "-")],
}


def strike(player, mark, place):
    scancode = getattr(pygame, f"KSCAN_{place}")
    player.hold(ord(mark), scancode=scancode)
    player.release(ord(mark), scancode=scancode)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_shortcuts_work_on_any_layout(player, layout):
    scene, events = Scene(player.shell), []
    scene.handle = events.append
    player.shell.push(scene)
    for mark, place, shortcut in LAYOUTS[layout]:
        strike(player, mark, place)
        assert pressed(events[-2], ord(shortcut))
    assert not player.shell.keys_down


@pytest.mark.parametrize(("mark", "place"), [("о", "J"), ("a", "Q"), ("é", "2")])
def test_a_remapped_key_keeps_its_place(player, visit, mark, place):
    visit.game.stats.change_settings(keys={"left": [place]})
    visit.game.apply_settings()
    scene = play(player)
    strike(player, mark, place)
    player.wait(0.3)
    assert where(scene.world) == (2, 2)
