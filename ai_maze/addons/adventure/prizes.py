"""The adventure's part of the results: medals, what would earn the next, and a second try."""

from __future__ import annotations

import math

from pygame import Rect, Surface

from ai_maze.addons.adventure import medals
from ai_maze.addons.adventure.art import props
from ai_maze.addons.adventure.art.sounds import MEDAL_CHIMES
from ai_maze.addons.adventure.art.views import LOOKS
from ai_maze.addons.adventure.rules import Adventure
from ai_maze.addons.adventure.waves import wave_for
from ai_maze.ui.art.cheers import CONFETTI_SECONDS, draw_confetti
from ai_maze.ui.art.heroes import paint_hero
from ai_maze.ui.drawing import lettering, sprite, stamp, text
from ai_maze.ui.scenes import Button, Overlay, PlayScene, ResultsScene
from ai_maze.ui.theme import BODY, GOLD, LARGE, MUTED, SMALL, TEXT
from final_mazeT import DOWN, RIGHT

MEDALS_HEIGHT = 176
MEDAL_GAP, POP_SECONDS = 0.35, 0.25  # between one medal and the next; of each


class Prizes(Overlay):
    def begin(self, play: PlayScene) -> None:
        assert isinstance(play.world, Adventure)
        self.play, self.world, self.age = play, play.world, 0.0
        self.level = play.world.setup.level
        self.counts = not (play.pilot or play.partners or play.world.setup.layout)
        self.before = medals.held(play.game.stats, play.mode.key, self.level) * self.counts

    def tick(self, play: PlayScene, events: object) -> None:
        if self.world.over and self.counts:
            medals.award(play.game.stats, play.mode.key, self.level, self.world.medals())

    def finish(self, play: PlayScene, results: ResultsScene) -> None:
        if play.partners:  # a team has results of its own
            return
        self.medals, self.below = self.world.medals(), results.exhibit
        self.advice = medals.advice(self.medals, self.before, self.world.won or play.mode.endless)
        results.exhibit = self.draw_exhibit
        play.game.tickers.append(self.animate)
        wanted = any(not (medal.earned or medal.name in self.before) for medal in self.medals)
        if wanted and self.world.won and self.counts:
            results.buttons.insert(0, Button("Same maze, for a medal", self.same_maze))

    def same_maze(self) -> None:
        play, world = self.play, self.world
        scene = play.again(setup=world.setup, seed=world.seed)
        scene.follows_stats = play.follows_stats
        scene.assists |= play.assists - {"slow"}  # what the X-ray showed is not forgotten
        play.swap_for(scene)

    def animate(self, seconds: float) -> None:
        before, self.age = self.age, self.age + seconds
        for turn, medal in enumerate(self.medals):
            if medal.earned and before <= turn * MEDAL_GAP < self.age:
                self.play.game.sound.play(MEDAL_CHIMES[turn])
        if self.age > CONFETTI_SECONDS:
            self.play.game.tickers.remove(self.animate)

    def draw_exhibit(self, screen: Surface, area: Rect) -> None:
        self.draw_medals(screen, area)
        rest = Rect(area.x, area.y + MEDALS_HEIGHT, area.width, area.height - MEDALS_HEIGHT)
        (self.below or self.draw_waves)(screen, rest)
        if self.world.won and not self.play.picture.calm:
            draw_confetti(screen, self.age + 0.8)

    def draw_medals(self, screen: Surface, area: Rect) -> None:
        for turn, medal in enumerate(self.medals):
            x, holds = area.x + turn * area.width // 3, medal.name in self.before
            grown = 1 if self.play.picture.calm else (self.age - turn * MEDAL_GAP) / POP_SECONDS
            shines = holds or (medal.earned and grown > 0)
            swell = 8 * round(3 * math.sin(math.pi * grown)) * (medal.earned and 0 < grown < 1)
            image = sprite(props.medal, 62 + swell, RIGHT, medal.name + "*" * shines)
            stamp(screen, image, (x + 36, area.y + 48))
            note = "Yours already" if holds else "New!" * medal.earned
            text(screen, medal.name, (x + 78, area.y + 14), BODY, GOLD if shines else TEXT)
            text(screen, medal.goal, (x + 78, area.y + 40), SMALL - 2, MUTED, width=122)
            text(screen, note, (x + 78, area.y + 60), SMALL - 2, GOLD)
        size = BODY if lettering(self.advice, BODY, GOLD).get_width() <= area.width else SMALL
        text(screen, self.advice, (area.x, area.y + 118), size, GOLD, width=area.width)

    def draw_waves(self, screen: Surface, area: Rect) -> None:
        """The last few waves of a run, and the one that it fell short of."""
        text(screen, "Your run", area.topleft, LARGE)
        reached = self.world.level
        first = max(self.level, reached - 4)
        for row, level in enumerate(range(first, first + 6)):
            wave, y = wave_for(level), area.y + 76 + row * 60
            look, known = wave.look, level <= reached + 1
            if known:
                stamp(screen, sprite(LOOKS[look], 42, DOWN, "patrol"), (area.x + 28, y))
            name = wave.name if known else "?"
            colour = GOLD if level == reached else TEXT if level < reached else MUTED
            text(screen, f"{level}.  {name}", (area.x + 72, y), BODY, colour, "midleft")
            if level <= reached:
                mood = "happy" if level < reached else "down"
                stamp(screen, sprite(paint_hero, 40, DOWN, mood), (area.right - 40, y))
