import pygame

from ai_maze.addons.together.play import COUNT_IN, SeatsPause
from tests.addons.together.playing import pass_time, places, start


def seated(new_pad, count):
    pads = [new_pad() for _ in range(count)]
    for pad in pads:
        pad.press("A")
    return pads


def steered_by(pad, play):
    """The seats whose heroes a stick moves."""
    pass_time(play, COUNT_IN + 0.2)
    before = places(play)
    pad.tilt(1, 0)
    pass_time(play, 0.1)
    pad.tilt(0, 0)
    return [seat for seat, place in enumerate(places(play)) if place != before[seat]]


def test_pads_alone_get_from_the_lobby_into_a_game(lobby, player, new_pad):
    pads = seated(new_pad, 5)  # the fifth finds no seat, and its press starts the race
    assert len(lobby.party.seats) == 4 and player.scene.mode.key == "race"
    pads[2].press("START", "DPAD_UP", "A")
    assert player.scene is lobby
    pads[1].press("B")
    assert [controls.pad for controls in lobby.party.controls] == [
        pads[seat].instance for seat in (0, 2, 3)
    ]


def test_each_pad_steers_its_own_hero_beside_the_keys(lobby, player, new_pad):
    player.press(pygame.K_UP)
    first, second = seated(new_pad, 2)
    play = start(player, "Survival")
    assert (steered_by(first, play), steered_by(second, play)) == ([1], [2])
    first.press("A")
    second.press("B")
    pass_time(play, 0.1)
    used = [(bool(hero.may_stun_from), bool(hero.may_dash_from)) for hero in play.world.heroes]
    assert used == [(False, False), (True, False), (False, True)] and player.scene is play


def test_an_unplugged_pad_pauses_and_gets_its_seat_back(lobby, player, new_pad):
    first, _ = seated(new_pad, 2)
    play = start(player, "Survival")
    first.unplug()
    assert isinstance(player.scene, SeatsPause) and "Ann: plug" in player.scene.message
    first.plug_in()
    assert "is back" in player.scene.message
    first.press("A")
    assert player.scene is play and steered_by(first, play) == [0]


def test_two_unplugged_pads_are_asked_for_in_turn(lobby, player, new_pad):
    first, second = seated(new_pad, 2)
    play = start(player, "Survival")
    for step in (first.unplug, second.unplug, second.plug_in, first.plug_in):
        step()
    assert "Ann: plug" in player.scene.message and "Player 2: wait" in player.scene.message
    first.press("A")
    assert "Player 2: plug" in player.scene.message
    second.press("A", "A")
    assert (steered_by(first, play), steered_by(second, play)) == ([0], [1])


def test_a_pad_lost_between_games_pauses_the_next_but_only_once(lobby, player, new_pad):
    _, second = seated(new_pad, 2)
    second.unplug()
    player.choose("Race")
    assert isinstance(player.scene, SeatsPause)
    player.choose("Resume")
    player.wait(0.2)
    assert not isinstance(player.scene, SeatsPause)
