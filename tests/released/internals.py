"""All that these tests need beyond the released interface. Repoint it when a module moves."""

# ruff: noqa: F401
from ai_maze.errors import UserError
from ai_maze.folders import Folders
from ai_maze.hands.pointing import Compass
from ai_maze.lab.formats import load as read_maze
from ai_maze.laptop import Laptop
from ai_maze.login.pins import Pin
from ai_maze.records.ghost import best_run
from ai_maze.replay import Replay
from final_mazeT import Direction, Director, Profile, Stats
