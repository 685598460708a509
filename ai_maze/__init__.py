"""All that the launcher adds around the game. docs/architecture.md is the map."""

import importlib
import os
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

__all__: list[str] = []

# pygame greets on standard output, which belongs to a command's result.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

# The paths by which released add-ons import these modules.
RELEASED_PATHS = {
    "ai_maze.command": "ai_maze.addon",
    "ai_maze.patch": "ai_maze.launcher.patch",
    "ai_maze.cli": "ai_maze.launcher.cli",
    **{f"ai_maze.{n}": f"ai_maze.storage.{n}" for n in ("errors", "files", "folders", "names")},
    **{f"ai_maze.{n}": f"ai_maze.ui.{n}" for n in ("charts", "screens", "widgets")},
}


class ReleasedPaths:
    """An importer that gives the module that stands for a released path."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in RELEASED_PATHS else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's own empty module will do until `exec_module` replaces it."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(RELEASED_PATHS[module.__name__])


sys.meta_path.append(ReleasedPaths())
