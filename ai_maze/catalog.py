"""The one list of add-ons, in the order of the menu. No other module imports any of them."""

from ai_maze import (
    batch,
    bots,
    care,
    chase,
    city,
    hands,
    lab,
    login,
    options,
    records,
    replays,
    xray,
)
from ai_maze.addon import Catalog

CATALOG = Catalog(
    chase.ADDON,
    city.ADDON,
    lab.ADDON,
    bots.ADDON,
    replays.ADDON,
    records.ADDON,
    hands.ADDON,
    options.ADDON,
    login.ADDON,
    xray.ADDON,
    batch.ADDON,
    care.ADDON,
)

log_in = login.log_in
