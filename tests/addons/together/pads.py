"""Gamepads that SDL itself makes, so that plugging, pressing and unplugging take the real path."""

import ctypes
import sys

import pygame

GAME_CONTROLLER, AXES, BUTTONS = 1, 6, 15
FULL_TILT = 32767


class VirtualPad:
    def __init__(self, driver):
        # Elsewhere than on Windows, a module of pygame's leads to the SDL that it was linked with.
        self.sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.joystick.__file__)
        self.sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self.sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")  # no window has focus
        self.driver, self.handle = driver, None

    def plug_in(self):
        index = self.sdl.SDL_JoystickAttachVirtual(GAME_CONTROLLER, AXES, BUTTONS, 0)
        self.handle = ctypes.c_void_p(self.sdl.SDL_JoystickOpen(index))
        self.instance = self.sdl.SDL_JoystickInstanceID(self.handle)
        self.settle()

    def unplug(self):
        pads = map(self.sdl.SDL_JoystickGetDeviceInstanceID, range(pygame.joystick.get_count()))
        self.sdl.SDL_JoystickDetachVirtual(list(pads).index(self.instance))
        self.sdl.SDL_JoystickClose(self.handle)
        self.handle = None
        self.settle()

    def press(self, *names):
        for name in names:
            button = getattr(pygame, f"CONTROLLER_BUTTON_{name}")
            for down in (1, 0):
                self.sdl.SDL_JoystickSetVirtualButton(self.handle, button, down)
                self.settle()

    def tilt(self, x, y):
        for axis, value in enumerate((x, y)):
            self.sdl.SDL_JoystickSetVirtualAxis(self.handle, axis, value * FULL_TILT)
        self.settle()

    def settle(self):
        self.driver.shell.frame(0)
