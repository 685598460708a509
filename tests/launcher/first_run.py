"""A new copy of the game, with its real packages. Only .ci/run runs this, under Wine."""

import json
import shutil
import subprocess
import sys

from ai_maze.storage.folders import PROJECT

SHIPPED = ("launch.py", "final_mazeT.py", "face_auth.py", "requirements.txt", "pyproject.toml")
PORTRAITS = PROJECT / "tests" / "released" / "stored" / "portraits" / "ann"
NAME = "王芳"


def test_a_first_run_a_face_and_a_batch_on_several_cores(tmp_path):
    game = tmp_path / "Zoë's 迷路 game"
    shutil.copytree(PROJECT / "ai_maze", game / "ai_maze")
    for name in SHIPPED:
        shutil.copy(PROJECT / name, game)
    first, second, third = sorted(shutil.copytree(PORTRAITS, game / "fotografías").iterdir())

    def run(*arguments):
        """On a Python with no packages, and from another folder."""
        command = [sys.executable, "-S", game / "launch.py", *arguments]
        return subprocess.check_output(command, cwd=tmp_path, timeout=600)

    assert NAME in run("faces", "enroll", NAME, first, second).decode()
    assert (game / ".venv").is_dir()
    assert [row["name"] for row in json.loads(run("faces", "identify", third, "--json"))] == [NAME]

    batch = ["batch", "maze", "--agent", "expert", "--games", "4", "--seed", "1", "--no-director"]
    alone, shared = (json.loads(run(*batch, "--workers", n, "--json"))["results"] for n in "12")
    assert len(alone) == 4 and alone == shared
