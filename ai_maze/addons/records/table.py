"""A table of standings, for the scoreboard and the daily maze."""

from __future__ import annotations

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from ai_maze.addons.records.ranking import Standing, duration
from ai_maze.ui.drawing import lettering, panel, paragraph, text
from ai_maze.ui.theme import ACCENT, BODY, GOLD, MARGIN, MUTED, PANEL, SMALL, TEXT, blend

TABLE = Rect(MARGIN, 108, 800, 556)
PAGE, ROW = 12, 41
NAME_LEFT, NAME_RIGHT = 76, 400  # from the table's left, as are the columns' right edges
COLUMN_EDGES = (460, 560, 660, 776)


def page_of(standings: Sequence[Standing], key: str) -> int:
    return next((place for place, row in enumerate(standings) if row.key == key), 0) // PAGE


def draw_notice(screen: Surface, notice: str) -> None:
    panel(screen, TABLE)
    paragraph(screen, notice, TABLE.inflate(-120, -480), anchor="midtop")


def draw_table(
    screen: Surface, standings: Sequence[Standing], page: int, own_key: str, level: str
) -> None:
    """`level` heads the column of levels; without it there is none."""
    panel(screen, TABLE)
    y = TABLE.top + 28
    text(screen, "Player", (TABLE.left + NAME_LEFT, y), SMALL, MUTED, "midleft")
    for heading, edge in zip((level, "Time", "Score", "Date"), COLUMN_EDGES, strict=True):
        text(screen, heading, (TABLE.left + edge, y), SMALL, MUTED, "midright")
    for index, standing in enumerate(standings[page * PAGE :][:PAGE]):
        row = Rect(TABLE.left + 10, TABLE.top + 50 + index * ROW, TABLE.width - 20, ROW - 3)
        own = standing.key == own_key
        if own or index % 2 == 0:
            fill = blend(PANEL, ACCENT, 0.16) if own else blend(PANEL, TEXT, 0.04)
            pygame.draw.rect(screen, fill, row, border_radius=8)
        draw_row(screen, row.centery + 1, page * PAGE + index + 1, standing, own, bool(level))


def draw_row(
    screen: Surface, y: int, place: int, standing: Standing, own: bool, levels: bool
) -> None:
    result, left = standing.result, TABLE.left
    text(screen, str(place), (left + 54, y), BODY, GOLD if place == 1 else MUTED, "midright")
    assists = f"assisted: {', '.join(result.assists)}" if result.assists else ""
    tags = "  ·  ".join(filter(None, ("you" * own, assists)))
    room = NAME_RIGHT - NAME_LEFT
    name = text(screen, standing.name, (left + NAME_LEFT, y), BODY, TEXT, "midleft", room_for(tags))
    colour = GOLD if assists else ACCENT
    text(screen, tags, (name.right + 12, y), SMALL, colour, "midleft", room + 20 - name.width)
    cells = (str(result.level) * levels, duration(result.time_s), f"{result.score:,}")
    for cell, edge in zip(cells, COLUMN_EDGES, strict=False):
        text(screen, cell, (left + edge, y), BODY, TEXT, "midright", 96)
    text(screen, result.played[:10], (left + COLUMN_EDGES[-1], y), SMALL, MUTED, "midright", 104)


def room_for(tags: str) -> int:
    """How wide a name may be. A long one gives way, so that an assist is never hidden."""
    return max(100, NAME_RIGHT - NAME_LEFT - lettering(tags, SMALL, TEXT).get_width())
