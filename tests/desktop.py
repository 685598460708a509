"""The real program in a real window: Xvfb for a screen, and xdotool for hands."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from ai_maze.storage.folders import PROJECT


def wait_for(condition, what, patience=60):
    deadline = time.monotonic() + patience
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found


class Desktop:
    def __init__(self, display):
        self.env = {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        self.env["SDL_RENDER_DRIVER"] = "software"  # Xvfb's OpenGL is far slower

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True).stdout

    def key(self, *keys):
        self.xdotool("key", "--delay", 60, *keys)

    def focus(self, program):
        """SDL replaces its window once while starting, so wait for one that lasts."""
        found = self.xdotool("search", "--onlyvisible", "--pid", program.pid).split()
        if found:
            self.window = found[0]
            self.xdotool("windowfocus", self.window)
            time.sleep(0.5)
        return found and self.xdotool("getwindowfocus").strip() == self.window

    @contextmanager
    def running(self, *arguments, script=PROJECT / "launch.py"):
        """Start the program, and give its window the keyboard."""
        command = [sys.executable, str(script), *map(str, arguments)]
        with subprocess.Popen(command, env=self.env, stderr=subprocess.PIPE, text=True) as program:
            try:
                wait_for(lambda: self.focus(program), "the window")
                yield program
            finally:
                program.kill()


@contextmanager
def virtual_desktop():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1280x720x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield Desktop(f":{int(server.stdout.readline())}")
        finally:
            server.terminate()
