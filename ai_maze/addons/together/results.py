"""After a game: the standings between rounds, the podium, and a team's results."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import pygame
from pygame import Rect, Surface

from ai_maze.addons.together.match import Rounds, places_of
from ai_maze.ui.drawing import panel, stamp, text
from ai_maze.ui.scenes import Button, PlayScene, ResultsScene, arrange
from ai_maze.ui.screens import confirm
from ai_maze.ui.seat_looks import portrait
from ai_maze.ui.sound import jingle
from ai_maze.ui.theme import (
    BAD,
    BODY,
    GOLD,
    GOOD,
    HEADING,
    INK,
    LARGE,
    MUTED,
    PANEL,
    SEAT_COLOURS,
    TEXT,
    Colour,
    blend,
)
from final_mazeT import clamp, lerp

BOX = Rect(120, 36, 1040, 648)
DEAF_SECONDS = 0.7  # for keys that were meant for the game
GROW_SECONDS = 1.0
FANFARE = jingle(67, 72, 76, 79, 76, 79, 84, gap=0.11)
PLACES = ("1st", "2nd", "3rd", "4th")
STEP_HEIGHTS = (230, 165, 115, 80)
CONFETTI = 70


class SeatsResults(ResultsScene):
    """A heading, a picture of how each seat did, and a row of buttons."""

    way_on: str
    colour: Colour = GOLD
    subtitle = ""

    def __init__(self, play: PlayScene, names: Sequence[str]) -> None:
        super().__init__(play)
        self.names, self.age = names, 0.0
        self.calm = play.game.stats.settings.reduced_motion
        widgets = self.menu.widgets
        width = (BOX.width - 46) // len(widgets) - 10
        arrange(widgets, Rect(BOX.x + 28, BOX.bottom - 74, width, 50), len(widgets))

    def ways_on(self) -> Iterator[Button]:
        yield Button(self.way_on, self.play.retry, aside="Enter")

    def adaptation(self) -> Iterator[str]:
        return iter(())

    def handle(self, event: pygame.event.Event) -> None:
        if self.age > DEAF_SECONDS or event.type != pygame.KEYDOWN:
            super().handle(event)

    def update(self, seconds: float) -> None:
        self.age += seconds

    @property
    def grown(self) -> float:
        return 1 if self.calm else 1 - (1 - clamp(self.age / GROW_SECONDS, 0, 1)) ** 3

    def draw(self, screen: Surface) -> None:
        screen.blit(self.behind, (0, 0))
        panel(screen, BOX, INK)
        self.draw_content(screen)
        room = BOX.width - 56
        text(screen, self.title, (BOX.centerx, BOX.y + 50), HEADING, self.colour, "center", room)
        text(screen, self.subtitle, (BOX.centerx, BOX.y + 96), BODY, MUTED, "center", room)
        self.menu.draw(screen)

    def draw_bars(self, screen: Surface, totals: Sequence[int], gains: Sequence[int]) -> None:
        """The best first. Each bar grows by what this game added."""
        ranked = sorted(range(len(totals)), key=lambda seat: -totals[seat])
        for row, seat in enumerate(ranked):
            y, colour = BOX.y + 345 + 104 * (row - (len(totals) - 1) / 2), SEAT_COLOURS[seat]
            points = lerp(totals[seat] - gains[seat], totals[seat], self.grown)
            stamp(screen, portrait(seat, 76), (BOX.x + 86, y))
            text(screen, self.names[seat], (BOX.x + 150, y - 40), LARGE, colour, width=680)
            bar = Rect(BOX.x + 150, y - 2, 16 + 660 * points / max(*totals, 1), 34)
            pygame.draw.rect(screen, colour, bar, border_radius=8)
            shown = text(screen, f"{points:,.0f}", (bar.right + 14, y + 17), 44, TEXT, "midleft")
            if 0 < gains[seat] < totals[seat]:
                text(screen, f"+{gains[seat]:,}", (shown.right + 12, y + 19), BODY, GOLD, "midleft")


def winning(names: Sequence[str], what: str) -> str:
    if len(names) == 1:
        return f"{shortened(names[0], 28)} wins {what}!"
    return f"{' and '.join(shortened(name, 44 // len(names) - 4) for name in names)} win {what}!"


def shortened(name: str, most: int) -> str:
    return name if len(name) <= most else f"{name[: most - 2].rstrip()}..."


class Standings(SeatsResults):
    way_on = "Next round"

    def __init__(self, play: PlayScene, match: Rounds) -> None:
        super().__init__(play, match.party.names)
        self.match = match
        winners = [self.names[hero.seat] for hero in play.world.heroes if play.world.won_by(hero)]
        self.title = winning(winners, "the round") if winners else "Nobody made it"
        self.subtitle = f"{match.mode.title}: round {match.played} of {match.rounds}"

    def back(self) -> None:
        leave = super().back
        confirm(self.shell, "Give up?", "It will not count for anyone.", "Leave the match", leave)

    def handle(self, event: pygame.event.Event) -> None:
        """Only Enter goes on, since the key that retries is one of a seat's."""
        if self.play.game.keyboard.struck(event) != "retry":
            super().handle(event)

    def draw_content(self, screen: Surface) -> None:
        self.draw_bars(screen, self.match.totals, self.match.gains)


class Podium(SeatsResults):
    way_on = "Rematch"

    def __init__(self, play: PlayScene, match: Rounds) -> None:
        super().__init__(play, match.party.names)
        self.totals, self.places = match.totals, places_of(match.totals)
        first = [name for name, place in zip(self.names, self.places, strict=True) if place == 1]
        self.title = winning(first, "the match") if len(first) < len(self.names) else "A draw!"
        helped = "with" if match.party.helped else "without"
        self.subtitle = f"{match.mode.title}: {match.rounds} rounds, {helped} the director's help"
        play.game.sound.play(FANFARE)

    def draw_content(self, screen: Surface) -> None:
        if not self.calm:
            self.draw_confetti(screen)
        ranked = sorted(range(len(self.totals)), key=self.places.__getitem__)
        order = [*ranked[1:2], *ranked[:1], *ranked[2:]]  # second, first, third
        for column, seat in enumerate(order):
            self.draw_step(screen, seat, BOX.centerx + 240 * (column - (len(order) - 1) / 2))

    def draw_step(self, screen: Surface, seat: int, x: float) -> None:
        place, colour = self.places[seat], SEAT_COLOURS[seat]
        step = Rect(0, 0, 228, lerp(STEP_HEIGHTS[-1], STEP_HEIGHTS[place - 1], self.grown))
        step.midbottom = round(x), BOX.bottom - 96
        panel(screen, step, blend(PANEL, colour, 0.25), colour)
        text(screen, PLACES[place - 1], (x, step.y + 28), 44, TEXT if place > 1 else GOLD, "center")
        text(screen, f"{self.totals[seat]:,} points", (x, step.y + 60), BODY, TEXT, "center")
        jump = 22 * abs(math.sin(5 * self.age)) if place == 1 and not self.calm else 0
        stamp(screen, portrait(seat, 110), (x, step.y - 48 - jump))
        text(screen, self.names[seat], (x, step.y - 140), BODY, colour, "center", step.width)

    def draw_confetti(self, screen: Surface) -> None:
        for piece in range(CONFETTI):
            x = BOX.x + 30 + piece * 617 % (BOX.width - 60) + 14 * math.sin(2 * self.age + piece)
            y = BOX.y + 8 + (piece * 89 + self.age * (70 + piece % 5 * 22)) % (BOX.height - 120)
            flutter = 2 + 7 * abs(math.sin(4 * self.age + piece))
            screen.fill((*SEAT_COLOURS, GOLD)[piece % 5], (x, y, 8, flutter))


class TeamResults(SeatsResults):
    way_on = "Play again"

    def __init__(self, play: PlayScene, names: Sequence[str]) -> None:
        super().__init__(play, names)
        won = play.world.won
        self.title, self.colour = ("The team won!", GOOD) if won else ("Everyone is down", BAD)
        figures = list(self.figures().items())[:4]
        self.subtitle = "     ".join(f"{label}: {value}" for label, value in figures)

    def draw_content(self, screen: Surface) -> None:
        scores = [hero.score for hero in self.play.world.heroes]
        self.draw_bars(screen, scores, scores)
