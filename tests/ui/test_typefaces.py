import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai_maze.catalog import CATALOG
from ai_maze.ui import typefaces
from ai_maze.ui.typefaces import backwards, can_draw, face_for, script_of, typeset
from final_mazeT import BODY, TEXT, Shell, lettering


def parts(string):
    return [part for _, part in typeset(string, BODY)]


def test_a_line_is_cut_where_its_script_changes(window):
    assert parts("Welcome, प्रिया शर्मा 李明!") == ["Welcome, ", "प्रिया शर्मा", " ", "李明", "!"]


def test_right_to_left_names_are_turned_round_with_their_vowels_in_place(window):
    assert parts("Hi אב גד") == ["Hi ", "דג בא"]
    assert backwards("\u0645\u064f\u062d") == "\u062d\u0645\u064f"


@pytest.mark.parametrize("name", ["Nguyễn", "李明", "प्रिया", "محمد"])
def test_the_chosen_font_has_every_letter(window, name):
    script = script_of(name[0])
    fonts = typefaces.SYSTEM_FONTS.format(script=script).split()
    installed = filter(None, (pygame.font.match_font(font, True) for font in fonts))
    if not any(all(can_draw(face, letter) for letter in name) for face in installed):
        pytest.skip(f"this system has no font for {name}")
    assert not all(can_draw(None, letter) for letter in name)
    assert all(can_draw(face_for(name, script), letter) for letter in name)


def test_an_accent_on_a_capital_does_not_push_its_part_below_the_line(window):
    line = typefaces.MixedFont("HÉ ЖЖ H", 60).render("", True, TEXT)
    halves = (line.subsurface(x, 0, 20, line.get_height()) for x in (0, line.get_width() - 20))
    assert len({half.get_bounding_rect(128).bottom for half in halves}) == 1


def test_any_text_can_be_drawn(window):
    CATALOG.prepare(Shell())

    @given(st.text(max_size=12))
    def draws(string):
        assert lettering(string, BODY, TEXT).get_height() > 0

    draws()
