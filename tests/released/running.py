"""Running the launcher and other programs, and reading what the release left behind."""

import io
import json
import os
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import launch

PROJECT = Path(launch.__file__).resolve().parent
STORED = Path(__file__).resolve().parent / "stored"


def stored(name):
    return json.loads((STORED / name).read_bytes())


def command(data, *arguments):
    """The exit code, output and errors of `python launch.py`, run in this process for speed."""
    out, errors = io.TextIOWrapper(io.BytesIO(), "utf-8"), io.StringIO()
    line = ["launch.py", "--data-dir", str(data), *map(str, arguments)]
    with patch.object(sys, "argv", line), redirect_stdout(out), redirect_stderr(errors):
        try:
            code = launch.main()
        except SystemExit as leaving:
            code = leaving.code
    out.seek(0)
    return code, out.read(), errors.getvalue()


def report(data, *arguments):
    """What a command that must succeed gives for --json."""
    code, out, errors = command(data, *arguments, "--json")
    assert code == 0, errors
    return json.loads(out)


def python(folder, *arguments):
    """What a fresh Python prints, when it is run in a folder with the project on its path."""
    quiet = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    env = os.environ | quiet | {"PYTHONPATH": str(PROJECT), "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    line = [sys.executable, *map(str, arguments)]
    done = subprocess.run(line, cwd=folder, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout


def copy_of_data(folder):
    """A copy of the data folder that the release wrote."""
    return shutil.copytree(STORED / "data", folder / "data")


def trimmed(found, like):
    """What was found, less any key that has been added since the release."""
    if isinstance(found, dict) and isinstance(like, dict):
        return {key: trimmed(found[key], like[key]) for key in like if key in found}
    if isinstance(found, list) and isinstance(like, list) and len(found) == len(like):
        return [trimmed(*pair) for pair in zip(found, like, strict=True)]
    return found
