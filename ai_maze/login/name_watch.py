"""Keeping up with a player whom another copy of the game renames."""

from __future__ import annotations

from ai_maze.addon import Visit
from ai_maze.login import players
from ai_maze.storage.changes import under_way
from ai_maze.storage.following import followed

SECONDS_BETWEEN_LOOKS = 1.0


class NameWatch:
    """Saves follow a rename at once. This lets the badge, and what is read, follow too."""

    def __init__(self, visit: Visit) -> None:
        self.visit, self.waited = visit, 0.0
        self.marker = visit.cleanup.enter_context(followed(visit.folders, visit.player.key))

    def tick(self, seconds: float) -> None:
        self.waited += seconds
        if self.waited >= SECONDS_BETWEEN_LOOKS:
            visit, key, self.waited = self.visit, self.marker.find(), 0.0
            if key != visit.player.key and not under_way(visit.folders):
                visit.player = players.player_of(visit.folders, key)
                visit.game.notify(f"You are now {visit.player.name}.")
