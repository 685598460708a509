"""The first run, with real venv and pip, on tiny stand-ins for the three packages."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from ai_maze.launcher import bootstrap
from ai_maze.storage.folders import PROJECT

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell or terminal")

STAND_INS = {
    "pygame": ("pygame", "2.6.1"),
    "pygame_ce": ("pygame", "2.5.8"),
    "numpy": ("numpy", "2.0.0"),
    "opencv_python": ("cv2", "4.11.0.86"),
}
LAUNCHER = """
import sys
from ai_maze.launcher import bootstrap

code = bootstrap.ensure_packages(sys.argv[1:])
if code is None:
    import numpy, pygame
    print("playing", *sys.argv[1:], "without", bootstrap.missing(["cv2"]))
sys.exit(code)
"""


def write_wheel(folder, name):
    module, version = STAND_INS[name]
    info = f"{name}-{version}.dist-info"
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{module}/__init__.py", "")
        wheel.writestr(f"{module}/version.py", f'version = "{version}"')
        wheel.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}"
        )
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(f"{info}/RECORD", "")


def write_package(folder, module, version):
    (folder / module).mkdir()
    (folder / module / "__init__.py").write_text("")
    (folder / module / "version.py").write_text(f'opencv_version = "{version}"')


@pytest.fixture
def project(tmp_path):
    project = tmp_path / "Zoë's 迷路 game"
    names = "__init__ launcher/__init__ launcher/bootstrap storage/__init__ storage/errors"
    modules = [f"ai_maze/{name}.py" for name in (*names.split(), "storage/folders")]
    for name in [*modules, "pyproject.toml", "requirements.txt", "launch.sh", "launch.command"]:
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(PROJECT / name, project / name)
    (project / "launch.py").write_text(LAUNCHER)
    return project


def launch(project, *arguments, script="launch.py"):
    """Start offline, from another folder, on a Python with no packages."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("PIP_", "PYTHON"))}
    environment |= {"PIP_NO_INDEX": "1", "PIP_CONFIG_FILE": os.devnull, "PYTHONUTF8": "1"}
    command = [sys.executable, "-S", project / script, *arguments]
    return subprocess.run(
        command, cwd=project.parent, env=environment, capture_output=True, encoding="utf-8"
    )


def test_a_first_run_recovers_from_one_mishap_after_another(project):
    """One story, because making a .venv takes seconds."""
    offline = launch(project)
    assert (offline.returncode, offline.stdout) == (1, "")
    assert "Check the internet connection" in offline.stderr
    assert "Traceback" not in offline.stderr

    for name in ("pygame", "pygame_ce", "numpy"):
        write_wheel(project / "wheels", name)
    no_opencv = launch(project)
    assert no_opencv.stdout == "playing without ['cv2']\n"
    assert "guests can play" in no_opencv.stderr
    assert launch(project, "--guest").stderr == ""

    # What a kill in the middle of unpacking leaves behind
    write_wheel(project / "wheels", "opencv_python")
    (project / ".venv" / "unfinished-numpy").touch()
    next(project.glob(".venv/**/site-packages/numpy/__init__.py")).write_text("half a (")
    assert launch(project, "two words").stdout == "playing two words without []\n"

    shutil.rmtree(project / "wheels")
    moved = launch(project.rename(project.with_name("moved")))
    assert (moved.stdout, moved.stderr) == ("playing without []\n", "")


@pytest.mark.skipif(os.name != "posix", reason="on Windows a .venv has no symbolic link to break")
def test_a_venv_from_another_computer_is_made_again(project):
    (project / ".venv" / "bin").mkdir(parents=True)
    (project / ".venv" / "bin" / "python").symlink_to("/gone/python3")
    for name in STAND_INS:
        write_wheel(project / "wheels", name)
    assert launch(project).stdout == "playing without []\n"


IN_IDLE = """
import io, sys
from ai_maze.launcher import bootstrap

sys.stderr = window = io.StringIO()
worked = bootstrap._succeeds(sys.executable, "-c", "raise SystemExit('No network')")
print(worked, window.getvalue().strip())
"""


def test_in_idle_a_step_of_the_set_up_runs_and_shows_its_own_error(project):
    (project / "idle.py").write_text(IN_IDLE)
    assert launch(project, script="idle.py").stdout == "False No network\n"


@pytest.fixture
def zipped(tmp_path):
    """All that Explorer unpacks of a ZIP file for a double-click."""
    (tmp_path / "Temp1_maze.zip").mkdir()
    return Path(shutil.copy(PROJECT / "launch.py", tmp_path / "Temp1_maze.zip"))


def test_inside_a_zip_the_launcher_says_to_unpack_it(zipped):
    run = launch(zipped.parent)
    assert run.returncode == 1 and "unpack" in run.stderr and "Traceback" not in run.stderr


@posix_only
def test_the_advice_to_unpack_stays_on_screen(zipped):
    assert "Extract All" in on_a_terminal([sys.executable, "-S", zipped])[1]


@pytest.mark.parametrize(
    ("system", "machine", "python", "wanted"),
    [
        ("win32", "AMD64", "3.12", "pygame>=2.6 opencv-python<5,>=4.10"),
        ("win32", "AMD64", "3.14", "pygame-ce>=2.5.6 opencv-python<5,>=4.10"),
        ("win32", "ARM64", "3.12", "pygame-ce>=2.5.6 opencv-python<5,>=4.10"),
        ("darwin", "arm64", "3.12", "pygame>=2.6 opencv-python<4.12,>=4.10"),
    ],
)
def test_each_computer_asks_for_wheels_that_exist_for_it(system, machine, python, wanted):
    computer = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    lines = [Requirement(line) for step in bootstrap.game_steps().values() for line in step]
    chosen = [each for each in lines if each.marker and each.marker.evaluate(computer)]
    assert " ".join(f"{each.name}{each.specifier}" for each in chosen) == wanted


def test_with_everything_present_nothing_is_set_up(project):
    for module, version in [("pygame", "2.6.1"), ("numpy", "2.1.0"), ("cv2", "4.10.0")]:
        write_package(project, module, version)
    run = launch(project)
    assert (run.stdout, run.stderr) == ("playing without []\n", "")
    assert not (project / ".venv").exists()


@pytest.mark.parametrize("opencv", [None, "5.0.0"])
def test_a_guest_does_not_wait_for_opencv(project, opencv):
    write_package(project, "pygame", "2.6.1")
    write_package(project, "numpy", "2.1.0")
    if opencv:
        write_package(project, "cv2", opencv)
    assert launch(project, "--guest").stdout == "playing --guest without ['cv2']\n"
    assert not (project / ".venv").exists()


def test_a_second_double_click_leaves_the_set_up_alone(project, monkeypatch):
    monkeypatch.setattr(bootstrap, "PROJECT", project)
    with bootstrap._only_set_up():
        run = launch(project)
    assert run.returncode == 1
    assert "Another window" in run.stderr
    assert not (project / ".venv").exists()


def test_the_check_reads_the_real_versions_and_imports_nothing():
    check = (
        "import sys; from ai_maze.launcher import bootstrap;"
        "print(bootstrap.ensure_packages([]), {'cv2', 'numpy', 'pygame'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", check], cwd=PROJECT).split() == [
        b"None",
        b"set()",
    ]
    for name in bootstrap.LOGIN_NEEDS:
        module = __import__(name)
        if getattr(module, "IS_CE", False):
            continue  # it has no version to read
        major, minor = module.__version__.split(".")[:2]
        assert bootstrap._version_beside(Path(module.__file__)) == (int(major), int(minor))


def on_a_terminal(command, **options):
    """Run as a double-click does, and return all that is on screen once it waits for Enter."""
    keyboard, terminal = os.openpty()
    streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
    with subprocess.Popen(command, start_new_session=True, **streams, **options) as run:
        os.close(terminal)
        screen = b""
        while b"Press Enter" not in screen:
            screen += os.read(keyboard, 1000)
        assert run.poll() is None
        os.write(keyboard, b"\n")
    os.close(keyboard)
    return run.returncode, screen.decode()


@posix_only
def test_a_console_of_its_own_is_held_open_and_a_pipe_is_not():
    command = [
        sys.executable,
        "-c",
        "from ai_maze.launcher.bootstrap import hold_screen; hold_screen()",
    ]
    assert on_a_terminal(command, cwd=PROJECT)[0] == 0
    piped = subprocess.run(command, cwd=PROJECT, capture_output=True, start_new_session=True)
    assert (piped.returncode, piped.stderr) == (0, b"")


@posix_only
@pytest.mark.parametrize("starter", ["launch.sh", "launch.command"])
def test_a_starter_keeps_an_error_on_screen(project, starter):
    (project / "launch.py").write_text("raise SystemExit('No display')")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"
    code, screen = on_a_terminal([project / starter], cwd="/", env={"PATH": path})
    assert code == 1
    assert "No display" in screen
