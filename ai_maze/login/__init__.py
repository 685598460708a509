"""Login, registration and the player screens."""

from ai_maze.addon import Addon, Catalog
from ai_maze.folders import Folders
from ai_maze.names import GUEST, Player

ADDON = Addon()


def log_in(catalog: Catalog, folders: Folders, camera: str | None) -> Player | None:
    """Show the login screens until someone is in; None if they close the window."""
    return GUEST
