import pygame
import pytest

from tests.addons.together.pads import VirtualPad


@pytest.fixture
def lobby(player):
    player.choose("Together")
    return player.scene


@pytest.fixture
def two(lobby, player):
    """Ann on WASD, and a guest on the arrows."""
    player.press(pygame.K_w, pygame.K_UP)
    return lobby.party


@pytest.fixture
def new_pad(player):
    pads = []

    def plug_in():
        pads.append(VirtualPad(player))
        pads[-1].plug_in()
        return pads[-1]

    yield plug_in
    for pad in pads:
        if pad.handle:
            pad.unplug()
