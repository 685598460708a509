"""What rides along with play: the card for something new, points that pop up, and confetti."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from functools import lru_cache

from pygame import Rect, Surface

from ai_maze.addons.adventure.art.views import LOOKS
from ai_maze.addons.adventure.levels import Feature
from ai_maze.addons.adventure.rules import Adventure
from ai_maze.ui.art.cheers import draw_confetti, outlined
from ai_maze.ui.drawing import panel, paragraph, sprite, stamp, text
from ai_maze.ui.scenes import Overlay, PlayScene
from ai_maze.ui.theme import (
    BLACK,
    BODY,
    GOLD,
    HEIGHT,
    LARGE,
    SMALL,
    TEXT,
    WHITE,
    WIDTH,
)
from final_mazeT import DOWN, Event, ticks

READING_SECONDS = 7  # or until the player sets off
POP_TICKS, CROWDED = ticks(0.9), ticks(0.2)  # how long one shows; how soon the next replaces it
SHOUTS = {
    "near miss": "Near miss!",
    "bowled": "Strike!",
    "purse": "Gotcha!",
    "clang": "Clang!",
    "winded": "Puff...",
}


@lru_cache(maxsize=2)
def card(feature: Feature) -> Surface:
    image = Surface((560, 116))
    image.set_colorkey(BLACK)
    panel(image, image.get_rect(), edge=GOLD)
    stamp(image, sprite(LOOKS[feature.look], 68, DOWN, "patrol"), (62, 62))
    text(image, f"New: {feature.title}", (124, 16), LARGE, GOLD)
    paragraph(image, feature.hint, Rect(124, 52, 420, 0), BODY, TEXT)
    return image


class Cheering(Overlay):
    def begin(self, play: PlayScene) -> None:
        assert isinstance(play.world, Adventure)
        self.world, self.score = play.world, play.world.score
        self.pops: deque[tuple[Surface, int, int]] = deque(maxlen=6)  # with a tile and a tick
        self.first_outro = play.outro
        if self.world.novelty() and self.world.level > 1 and not play.pilot:
            play.ready = READING_SECONDS

    def tick(self, play: PlayScene, events: Sequence[Event]) -> None:
        world = self.world
        gain, self.score = world.score - self.score, world.score
        for kind, tile in events:
            if kind in SHOUTS or (gain and kind.startswith(("chain", "kindle"))):
                words = f"{SHOUTS.get(kind, '')} {f'+{gain}' * bool(gain)}".strip()
                size = LARGE if kind in SHOUTS or gain > 200 else SMALL + 4
                if self.pops and kind not in SHOUTS and world.tick - self.pops[-1][2] < CROWDED:
                    self.pops.pop()
                self.pops.append((outlined(words, size, GOLD if gain else WHITE), tile, world.tick))

    def draw(self, play: PlayScene, screen: Surface) -> None:
        world, calm = self.world, play.picture.calm
        for image, tile, born in self.pops:
            if (age := world.tick - born) < POP_TICKS and not world.over:
                x, y = play.view.centre_of(tile)
                stamp(screen, image, (x, y - play.view.size - (0 if calm else age / 2)))
        if (new := world.novelty()) and play.game.scenes[-1:] == [play]:
            stamp(screen, card(new), (WIDTH / 2, HEIGHT - (124 if play.ready > 0 else 76)))
        if world.won and not calm and play.outro > 0:
            draw_confetti(screen, self.first_outro - play.outro)
