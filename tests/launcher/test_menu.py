from unittest import mock

import pygame

from ai_maze.launcher.menu import GROUPS
from final_mazeT import Game, TitleScene

DRAW_WHOLE = TitleScene.draw


def test_the_main_menu_is_short(player):
    games = [button for button in player.scene.menu.widgets if button.featured]
    assert len(games) <= 6 and len(player.labels) - len(games) <= 7
    assert player.labels[-2:] == ["Switch player", "Quit"]


def test_every_group_holds_what_it_lists_with_a_line_about_each(player):
    for group in GROUPS:
        player.choose(group.title)
        assert player.labels == [*group.labels, "Back"]
        assert all(button.hint for button in player.scene.menu.widgets[:-1])
        player.choose("Back")


def test_one_escape_leads_from_a_grouped_screen_to_the_main_menu(player):
    player.choose("Records", "Progress")
    player.press(pygame.K_ESCAPE)
    assert isinstance(player.scene, TitleScene)
    assert player.scene.menu.selected.label == "Records"


def test_the_title_looks_as_if_all_of_it_were_drawn_every_frame(player, visit):
    game, title = visit.game, player.scene

    def is_whole():
        afresh = game.screen.copy()
        DRAW_WHOLE(title, afresh)
        return pygame.image.tobytes(afresh, "RGB") == pygame.image.tobytes(game.screen, "RGB")

    for _ in range(40):
        player.wait(0.4)
        assert is_whole()
    game.notify("Something")
    player.wait(game.NOTICE_SECONDS + 0.3)
    assert is_whole()
    player.press(pygame.K_DOWN)
    assert is_whole()
    player.choose("More games")
    player.press(pygame.K_ESCAPE)
    assert is_whole()


def test_what_a_program_adds_to_the_menu_is_drawn_in_every_frame(player, visit):
    frames, draw_menu = [], Game.draw_menu
    with mock.patch.object(Game, "draw_menu", lambda *both: frames.append(draw_menu(*both))):
        player.wait(0.5)
    assert len(frames) == 5
