"""Gamepads, as key presses: menus read the key, and play reads the control that it names."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import pygame
from pygame.event import Event

from ai_maze.ui.scenes import PlayScene, Shell


class Press(NamedTuple):
    key: int
    control: str


UP, DOWN = Press(pygame.K_UP, "up"), Press(pygame.K_DOWN, "down")
LEFT, RIGHT = Press(pygame.K_LEFT, "left"), Press(pygame.K_RIGHT, "right")
PAUSE = Press(pygame.K_ESCAPE, "pause")
BUTTONS = {
    0: Press(pygame.K_RETURN, "stun"),
    1: Press(pygame.K_ESCAPE, "dash"),
    2: Press(pygame.K_UNKNOWN, "x-ray"),
    3: Press(pygame.K_UNKNOWN, "retry"),
    # Start is 7 on an Xbox pad; 6 and 9 on others, whose cross is buttons and not a hat.
    **dict.fromkeys((6, 7, 9), PAUSE),
    **{11: UP, 12: DOWN, 13: LEFT, 14: RIGHT},
}
STICK = {0: (LEFT, RIGHT), 1: (UP, DOWN)}
TILT_ON, TILT_OFF = 0.6, 0.4  # apart, so that a stick near the edge does not chatter


class Gamepads:
    """Listens to every pad that is, or later gets, plugged in."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.pads: dict[int, pygame.joystick.JoystickType] = {}  # a pad is heard while it is open
        self.down: dict[object, set[Press]] = {}  # by the part of the pad that holds them
        for index in range(pygame.joystick.get_count()):
            self.plug_in(index)
        shell.listeners.append(self.handle)

    def plug_in(self, index: int) -> None:
        with suppress(pygame.error):  # pulled out again already
            pad = pygame.joystick.Joystick(index)
            self.pads[pad.get_instance_id()] = pad

    def pull_out(self, instance: int) -> None:
        self.pads.pop(instance, None)
        for part in list(self.down):
            self.hold(part, ())
        if self.shell.scenes and isinstance(self.shell.scene, PlayScene):
            self.shell.scene.pause("The gamepad was unplugged.")

    def handle(self, event: Event) -> None:
        if event.type == pygame.JOYDEVICEADDED:
            self.plug_in(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED:
            self.pull_out(event.instance_id)
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP) and event.button in BUTTONS:
            pushed = event.type == pygame.JOYBUTTONDOWN
            self.hold(event.button, [BUTTONS[event.button]] * pushed)
        elif event.type == pygame.JOYHATMOTION:
            x, y = event.value
            self.hold(
                "hat", [LEFT] * (x < 0) + [RIGHT] * (x > 0) + [UP] * (y > 0) + [DOWN] * (y < 0)
            )
        elif event.type == pygame.JOYAXISMOTION and event.axis in STICK:
            self.tilt(STICK[event.axis], event.value)

    def tilt(self, ends: tuple[Press, Press], value: float) -> None:
        press = ends[value > 0]
        needed = TILT_OFF if press in self.down.get(ends, ()) else TILT_ON
        self.hold(ends, [press] * (abs(value) >= needed))

    def hold(self, part: object, presses: Iterable[Press]) -> None:
        before = self.down.get(part, set())
        now = self.down[part] = set(presses)
        for kind, changed in ((pygame.KEYUP, before - now), (pygame.KEYDOWN, now - before)):
            for key, control in sorted(changed):
                self.shell.handle(Event(kind, key=key, control=control, mod=0, unicode=""))
