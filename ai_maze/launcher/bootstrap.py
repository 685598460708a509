"""First-run set-up: where packages are missing, install them in a private .venv and run there.

This runs before anything is installed, so it uses the standard library only. It never imports
the packages that it looks for, and all that it says goes to standard error.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ai_maze.storage.errors import UserError
from ai_maze.storage.folders import PROJECT, in_checkout

WINDOWS = sys.platform == "win32"
VENV = PROJECT / ".venv"
VENV_PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
WHEELS = PROJECT / "wheels"
HANDED_OVER = "AI_MAZE_VENV"  # set for the run in the .venv, which must not set up again
INTERRUPTED = 130  # the exit code that shells give Ctrl-C

GUEST_NEEDS = ("pygame", "numpy")
LOGIN_NEEDS = (*GUEST_NEEDS, "cv2")
# The first version that works and the first that does not. pygame-ce is at 2.5.
VERSIONS = {"pygame": ((2, 5), (3, 0)), "numpy": ((1, 24), (99, 0)), "cv2": ((4, 10), (5, 0))}
# With one of these on the command line, nobody waits for OpenCV alone to be installed.
WITHOUT_OPENCV = {"--guest", "doctor", "--help", "-h"}

Steps = dict[tuple[str, ...], list[str]]  # modules, and the arguments that make pip install them


def ensure_packages(argv: Sequence[str]) -> int | None:
    """None to carry on in this process, or the exit code of the run in .venv or of the set-up."""
    if _handed_over() or not in_checkout() or not missing(LOGIN_NEEDS):
        return None
    command = [str(PROJECT / "launch.py"), *argv]
    if venv_has(LOGIN_NEEDS):
        return run_in_venv(command)
    if WITHOUT_OPENCV.isdisjoint(argv) or (missing(GUEST_NEEDS) and not venv_has(GUEST_NEEDS)):
        names = ", ".join(missing(LOGIN_NEEDS)).replace("cv2", "OpenCV")
        _say(f"AI Maze needs packages that are missing here, or of the wrong version: {names}.")
        failure = set_up(game_steps())
        if not failure:
            return run_in_venv(command)
        if failure == INTERRUPTED or (missing(GUEST_NEEDS) and not venv_has(GUEST_NEEDS)):
            return failure
        _say("Carrying on without OpenCV: guests can play, but face login is off.")
    return run_in_venv(command) if missing(GUEST_NEEDS) else None


def hold_screen() -> None:
    """Wait for Enter if the console was opened for this run alone, and would close with it."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return
    if sys.platform == "win32":
        closes = not _handed_over()  # the first process is still there, and will wait
    else:
        closes = os.getsid(0) == os.getpid()
    if closes:
        _say("Press Enter to close this window.")
        with suppress(KeyboardInterrupt):
            sys.stdin.readline()


# What is installed


def missing(modules: Sequence[str]) -> list[str]:
    """Those of the modules that this Python lacks, or has in a version that does not work."""
    return [module for module in modules if not _usable(module)]


def venv_has(modules: Sequence[str]) -> bool:
    """Whether the .venv runs and has these modules. Asking it also tests one that was moved."""
    probe = "import sys, ai_maze.launcher.bootstrap as b; sys.exit(len(b.missing(sys.argv[1:])))"
    whole = not any(_unfinished(module).exists() for module in modules)
    return whole and _venv_runs("-c", probe, *modules)


def _unfinished(module: str) -> Path:
    """A file that is there for as long as pip may have left half of this module behind."""
    return VENV / f"unfinished-{module}"


def _usable(module: str) -> bool:
    try:
        spec = find_spec(module)
    except ImportError:
        return False
    if spec is None or spec.origin is None:  # an emptied folder passes for a namespace package
        return False
    if module not in VERSIONS or not (version := _version_beside(Path(spec.origin))):
        return True
    first, too_new = VERSIONS[module]
    return first <= version < too_new


def _version_beside(origin: Path) -> tuple[int, int] | None:
    """Reading version.py is far quicker than an import. A recent pygame-ce has no number in it."""
    with suppress(OSError):
        source = origin.with_name("version.py").read_bytes()
        if found := re.search(rb"^\w*ver\w*(?:: str)? = ['\"](\d+)\.(\d+)", source, re.MULTILINE):
            return int(found[1]), int(found[2])
    return None


def _venv_runs(*arguments: str) -> bool:
    try:
        command = [str(VENV_PYTHON), "-E", *arguments]
        return subprocess.run(command, cwd=PROJECT, capture_output=True).returncode == 0
    except OSError:
        return False


# Installing


def game_steps() -> Steps:
    """OpenCV goes last and alone, so that a guest can play if it is not to be had."""
    lines = (PROJECT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    return {
        GUEST_NEEDS: [line for line in lines if line.startswith(GUEST_NEEDS)],
        ("cv2",): [line for line in lines if line.startswith("opencv")],
    }


def set_up(steps: Steps) -> int:
    """Make or mend the .venv, and take the steps that it still needs. Returns an exit code."""
    _say(f"Setting up {VENV}. This happens once, and changes nothing else on this computer.")
    try:
        with _only_set_up():
            if not _venv_runs("-m", "pip", "--version"):
                _make_venv()
            for modules, requirements in steps.items():
                if not venv_has(modules):
                    _install(modules, requirements)
    except KeyboardInterrupt:
        _say("\nThe set-up was interrupted. Start AI Maze again to finish it.")
        return INTERRUPTED
    except UserError as error:
        _say(str(error))
        return 1
    except OSError as error:
        _say(f"Cannot set up {VENV}: {error.strerror}. Copy AI Maze to a folder of your own.")
        return 1
    _say("The set-up is finished.")
    return 0


@contextmanager
def _only_set_up() -> Iterator[None]:
    """Keep a second double-click out. The system frees the lock however this process ends."""
    with (PROJECT / ".venv.lock").open("w") as lock:
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise UserError("Another window is setting AI Maze up. Let it finish.") from None
        yield


def _make_venv() -> None:
    # From inside the .venv, clearing it would delete the Python that is running.
    clear = [] if Path(sys.prefix).resolve() == VENV else ["--clear"]
    if not _succeeds(sys.executable, "-m", "venv", *clear, str(VENV)):
        raise UserError(
            f"Python could not make {VENV}. On Debian or Ubuntu, run"
            " `sudo apt install python3-venv`, then start AI Maze again."
        )


def _install(modules: Sequence[str], requirements: Sequence[str]) -> None:
    pip = [str(VENV_PYTHON), "-E", "-m", "pip", "install", "--disable-pip-version-check"]
    pip += ["--prefer-binary", "--only-binary", "pygame,pygame-ce,numpy,opencv-python"]
    pip += ["--retries", "1", "--no-warn-script-location", *requirements]
    marks = [_unfinished(module) for module in modules]
    if any(mark.exists() for mark in marks):
        pip.append("--ignore-installed")
    for mark in marks:
        mark.touch()
    from_wheels = WHEELS.is_dir() and _succeeds(*pip, "--no-index", "--find-links", WHEELS.name)
    if not (from_wheels or _succeeds(*pip)):
        raise UserError(
            "The packages could not be installed; pip's reason is above. Check the internet"
            " connection and the free disk space, then start AI Maze again. For a proxy, or a"
            " network that blocks downloads, see docs/install.md."
        )
    for mark in marks:
        mark.unlink()


def _succeeds(*command: str) -> bool:
    """Run a step of the set-up with its progress on standard error."""
    # A console gets pip's progress bars. Lines are passed on to the rest, as IDLE's is no file.
    console = sys.stderr is sys.__stderr__ and sys.stderr and sys.stderr.isatty()
    streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stderr": subprocess.STDOUT}
    streams["stdout"] = sys.stderr if console else subprocess.PIPE
    with subprocess.Popen(command, cwd=PROJECT, errors="replace", **streams) as step:
        for line in step.stdout or ():
            _say(line.rstrip())
    if step.returncode < 0:
        raise KeyboardInterrupt  # killed, so it had no chance to tidy up
    return step.returncode == 0


# Handing over


def run_in_venv(arguments: Sequence[str]) -> int:
    """Run the .venv's Python instead of this one. On Windows, and in IDLE, this one waits."""
    command = [str(VENV_PYTHON), *arguments]
    environment = {**os.environ, HANDED_OVER: str(VENV)}
    if not WINDOWS and sys.stderr is sys.__stderr__:  # IDLE would lose its Python
        os.execve(VENV_PYTHON, command, environment)
    with subprocess.Popen(command, env=environment) as run:
        while True:
            with suppress(KeyboardInterrupt):  # the game gets Ctrl+C too, and saves first
                return run.wait()


def _handed_over() -> bool:
    return os.environ.get(HANDED_OVER) == str(VENV)


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
