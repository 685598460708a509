"""Speed, memory and accuracy, measured. Run with `python -m benchmarks NAME [--json]`."""

import os

from ai_maze.storage.folders import PROJECT

SHARED_DATA = PROJECT.parent / "shared" / "data"

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
