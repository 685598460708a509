"""Draws what each enemy has in mind, and what the director makes of the player."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice, pairwise

import pygame
from pygame import Rect, Surface

from ai_maze.charts import Series, line_chart
from final_mazeT import (
    ACCENT,
    BLACK,
    GOLD,
    HARDEST,
    HEIGHT,
    INK,
    MUTED,
    SMALL,
    STATE_TINTS,
    WHITE,
    WIDTH,
    Colour,
    Event,
    Overlay,
    PlayScene,
    Point,
    Thought,
    View,
    blend,
    bubble,
    lettering,
    panel,
    text,
)

CONTROL = "x-ray"
GRAPH = Rect(12, HEIGHT - 166, 440, 154)
GRAPH_POINTS = 20


class XRay(Overlay):
    def __init__(self) -> None:
        self.on = False

    def begin(self, play: PlayScene) -> None:
        self.director = play.world.director
        self.graph: Surface | None = None
        # The newest result left the director as it is now, so this game's start stands for it.
        past = (r for r in reversed(play.game.stats.history) if r.mode == play.mode.key)
        earlier = [] if play.pilot else list(islice(past, 1, GRAPH_POINTS))
        self.readings = [(r.skill or 0, r.difficulty) for r in earlier[::-1] if r.difficulty]
        self.readings.append((self.director.skill, self.director.difficulty))

    def handle(self, play: PlayScene, event: pygame.event.Event) -> None:
        if play.game.keyboard.struck(event) == CONTROL:
            self.on = not self.on

    def tick(self, play: PlayScene, events: Sequence[Event]) -> None:
        if play.world.director is not self.director:
            self.director, self.graph = play.world.director, None
            self.readings.append((self.director.skill, self.director.difficulty))

    def draw(self, play: PlayScene, screen: Surface) -> None:
        if not self.on:
            return
        play.assists.add(CONTROL)  # here, because even a look before the start is a help
        view, thoughts = play.view, play.world.thoughts()
        screen.set_clip(view.area)
        if view.sight:  # see through the fog and the dark
            View.draw_scene(view, screen, play.snapshot)
        for thought in thoughts:
            draw_plan(screen, view, thought)
        view.draw_figures(screen, [*play.snapshot.enemies, play.snapshot.player])
        draw_tags(screen, view, thoughts)
        if view.minimap:
            view.draw_minimap(screen, view.minimap, play.snapshot)
        screen.set_clip(None)
        if play.mode.directed:
            self.draw_director(screen, view.to_screen(*play.snapshot.player[1:3]))

    def draw_director(self, screen: Surface, player: Point) -> None:
        if not self.director.on:
            bubble(screen, "The director is off", (0, HEIGHT), SMALL)
            return
        self.graph = self.graph or self.paint_graph()
        in_the_way = GRAPH.inflate(160, 160).collidepoint(player)
        screen.blit(self.graph, (WIDTH - GRAPH.right if in_the_way else GRAPH.x, GRAPH.y))

    def paint_graph(self) -> Surface:
        graph = Surface(GRAPH.size)
        graph.set_colorkey(BLACK)
        graph.set_alpha(235)
        panel(graph, graph.get_rect(), INK)
        text(graph, "Director, after each death or clear", (14, 10), SMALL, MUTED)
        skills, difficulties = zip(*self.readings[-GRAPH_POINTS:], strict=True)
        left = Rect(14, 36, GRAPH.width // 2 - 22, GRAPH.height - 42)
        line_chart(graph, left, f"Skill {skills[-1]:.0f}", [Series("", skills, ACCENT)], 100)
        right, title = left.move(GRAPH.width // 2 - 6, 0), f"Difficulty {difficulties[-1]:.2f}"
        line_chart(graph, right, title, [Series("", difficulties, GOLD)], HARDEST)
        return graph


def draw_plan(screen: Surface, view: View, thought: Thought) -> None:
    figure = thought.figure
    colour = blend(STATE_TINTS.get(figure.state, ACCENT), WHITE, 0.2)
    x, y = here = view.to_screen(figure.x, figure.y)
    if thought.sight:
        reach = int(thought.sight) * view.size  # all within a Manhattan range is a diamond
        corners = [(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)]
        pygame.draw.lines(screen, blend(colour, INK, 0.45), True, corners)
    for start, end in pairwise([here, *map(view.centre_of, thought.path)]):
        if abs(start[0] - end[0]) <= 2 * view.size:  # not across the board, through a tunnel
            pygame.draw.line(screen, colour, start, end, 3)
    if thought.target is not None:
        draw_target(screen, view.centre_of(thought.target), view.size * 0.3, colour)


def draw_target(screen: Surface, at: Point, radius: float, colour: Colour) -> None:
    x, y = at
    pygame.draw.circle(screen, colour, at, radius, 2)
    pygame.draw.line(screen, colour, (x - radius * 1.4, y), (x + radius * 1.4, y), 2)
    pygame.draw.line(screen, colour, (x, y - radius * 1.4), (x, y + radius * 1.4), 2)


def draw_tags(screen: Surface, view: View, thoughts: Sequence[Thought]) -> None:
    """Each enemy's state under it, and its aim over its target."""
    taken: list[Rect] = []
    for figure, target, _, _, aim in thoughts:
        x, y = view.to_screen(figure.x, figure.y)
        tag(screen, figure.state.upper() or figure.kind, (x, y + view.size * 0.8), taken)
        if aim and target is not None:
            x, y = view.centre_of(target)
            tag(screen, aim, (x, y - view.size * 0.42 - 10), taken)


def tag(screen: Surface, words: str, centre: Point, taken: list[Rect]) -> None:
    """A label that would cover another goes below it, if there is room nearby."""
    image = lettering(words, SMALL - 4, WHITE)
    first = image.get_rect(center=(round(centre[0]), round(centre[1]))).inflate(8, 4)
    rows = (first.move(0, row * first.height) for row in range(4))
    if place := next((row for row in rows if row.collidelist(taken) < 0), None):
        taken.append(place)
        pygame.draw.rect(screen, INK, place, border_radius=4)
        screen.blit(image, place.inflate(-8, -4))
