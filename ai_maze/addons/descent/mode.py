"""Descent as a mode."""

from __future__ import annotations

from ai_maze.addons.descent.art.sounds import SOUNDS, SPARKS, TUNES
from ai_maze.addons.descent.art.view import RoomView
from ai_maze.addons.descent.guide import Guide
from ai_maze.addons.descent.world import DescentWorld
from ai_maze.ui.theme import Palette
from final_mazeT import Mode

DESCENT = Mode(
    "descent",
    "Descent",
    "Twelve floors. Every enemy is an algorithm",
    DescentWorld,
    RoomView,
    Palette((18, 16, 38), (150, 84, 40), (255, 176, 84)),
    TUNES[0],
    lessons=(),  # its practice rooms show the keys
    effects=SOUNDS,
    bursts=SPARKS,
    overlays=(Guide,),
)
