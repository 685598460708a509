import pygame

from ai_maze.launcher.menu import GROUPS, TitlePainter
from final_mazeT import TitleScene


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
        TitlePainter().draw(title, afresh)
        return pygame.image.tobytes(afresh, "RGB") == pygame.image.tobytes(game.screen, "RGB")

    for _ in range(10):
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
