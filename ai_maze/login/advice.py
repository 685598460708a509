"""What stands in the way of a good look at a face, and what the player can do about it."""

from enum import Enum


class Advice(Enum):
    NO_FACE = "Face the camera", "No face is in view. If you have turned, turn back a little."
    SECOND_FACE = "One face at a time", "Someone else is in view. Ask them to step aside."
    SIDE_BY_SIDE = "Which of you is playing?", "Lean in, so that you are the nearest."
    BACKLIT = "Turn from the window", "Sit so that the light is not behind you."
    TOO_DARK = "Too dark", "Switch on a light, or use the Torch."
    SIDE_LIT = "Turn towards the light", "Half of your face is in shadow. The Torch helps too."
    TOO_SMALL = "Come closer", "Your face is too small in the picture."
    BLURRED = "Hold still", "The picture is blurred. If it stays so, wipe the lens."

    def __init__(self, headline: str, detail: str) -> None:
        self.headline, self.detail = headline, detail


POOR_LIGHT = (Advice.BACKLIT, Advice.TOO_DARK, Advice.SIDE_LIT)
