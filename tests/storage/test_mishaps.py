"""Every kind of saved file against every mishap. Each test starts with the number 1 saved."""

import ctypes
import json
import os
import random
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest import mock

import pytest

from ai_maze.login import pins
from ai_maze.storage.folders import PROJECT, Folders
from final_mazeT import STORE, Director, patiently
from tests.storage.saved_files import KINDS, attempt, from_the_future, result, stats_file, stats_of

DAMAGE = {
    "empty": lambda data: b"",
    "cut off": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "a list": lambda data: b"[1, 2]",
    "a picture": lambda data: b"\x89PNG\r\n\x1a\n\xff\xfe",
}


@pytest.fixture(params=KINDS)
def kind(request, folders, monkeypatch):
    monkeypatch.setattr(pins, "SCRYPT_COST", 2)
    kind = KINDS[request.param]
    assert attempt(kind.save, folders, 1)[1] == []
    assert attempt(kind.load, folders) == (1, [])
    return kind


def on_disk(folders):
    files = (path for path in folders.root.rglob("*") if path.is_file())
    return {path.relative_to(folders.root): path.read_bytes() for path in files}


def on_both_threads(action):
    STORE.later(action, "nothing")
    STORE.flush()
    action()


@contextmanager
def full_disk(_):
    """The system really stops each write, after the first ten bytes."""
    resource = pytest.importorskip("resource", reason="Windows has no limit on a file's size")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def obey_permissions(obey):
    """Root may write anywhere, unless the thread lays down its CAP_DAC_OVERRIDE."""
    libc, override = ctypes.CDLL(None), 1 << 1
    header, sets = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
    libc.capget(header, sets)
    sets[0] = sets[0] & ~override if obey else sets[0] | (sets[1] & override)
    libc.capset(header, sets)


@contextmanager
def read_only_folder(folder):
    if sys.platform != "linux":
        pytest.skip("needs Linux's capabilities")
    folder.chmod(0o555)
    on_both_threads(lambda: obey_permissions(True))
    try:
        with pytest.raises(PermissionError):
            (folder / "proof").touch()
        with mock.patch.object(patiently, "__defaults__", (0,)):  # no waiting will help
            yield
    finally:
        on_both_threads(lambda: obey_permissions(False))
        folder.chmod(0o755)


@contextmanager
def files_held_open(folder):
    """Windows has no read-only folders, but lets nobody replace a file that is open."""
    with ExitStack() as holding, mock.patch.object(patiently, "__defaults__", (0,)):
        for path in filter(Path.is_file, folder.iterdir()):
            holding.enter_context(path.open("rb"))
        yield


REFUSALS = [full_disk, files_held_open if sys.platform == "win32" else read_only_folder]


def test_a_kill_at_any_moment_leaves_the_old_file_or_the_new(kind, folders, tmp_path):
    """A kill leaves what is on disk at that moment, so look after every call to the system."""
    moments = []

    def look(_frame, event, function):
        owner = getattr(function, "__self__", None)
        modules = {getattr(owner, "__name__", ""), type(owner).__module__}
        touches_files = event == "c_return" and modules & {"posix", "nt", "io", "_io"}
        if touches_files and (disk := on_disk(folders)) not in moments:
            moments.append(disk)

    on_both_threads(lambda: sys.setprofile(look))
    try:
        attempt(kind.save, folders, 2)
    finally:
        on_both_threads(lambda: sys.setprofile(None))

    found = []
    for number, disk in enumerate(moments):
        after = Folders(tmp_path / str(number))
        for name, content in disk.items():
            (after.root / name).parent.mkdir(parents=True, exist_ok=True)
            (after.root / name).write_bytes(content)
        found.append(attempt(kind.load, after))
        attempt(kind.save, after, 3)
        assert attempt(kind.load, after) == (3, [])
    assert len(found) > 2
    assert found == [(1, [])] * (len(found) - 1) + [(2, [])]


@pytest.mark.parametrize("refusal", REFUSALS)
def test_a_save_that_is_refused_is_reported_and_changes_nothing(kind, folders, refusal):
    before = on_disk(folders)
    with refusal(kind.path(folders).parent):
        _, told = attempt(kind.save, folders, 2)
        loaded = attempt(kind.load, folders)
    assert "Could not save" in " ".join(told)
    assert loaded == (1, [])
    assert on_disk(folders) == before


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("read_first", [True, False], ids=["read", "unread"])
def test_a_damaged_file_is_reported_and_never_overwritten(kind, folders, damage, read_first):
    path = kind.path(folders)
    path.write_bytes(damaged := DAMAGE[damage](path.read_bytes()))
    _, told = attempt(kind.load if read_first else lambda f: kind.save(f, 2), folders)
    assert path.name in " ".join(told)

    attempt(kind.save, folders, 3)
    assert attempt(kind.load, folders) == (3, [])
    assert [spare.read_bytes() for spare in path.parent.glob("*.damaged-*")] == [damaged]


def test_a_file_that_notepad_saved_is_read_as_it_was(kind, folders):
    path = kind.path(folders)
    path.write_bytes(notepads := b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    loaded, told = attempt(kind.load, folders)
    attempt(kind.save, folders, 2)
    if kind.is_text:
        assert (loaded, told) == (1, [])
    else:  # which Notepad ruins
        assert told
        assert notepads in on_disk(folders).values()
    assert attempt(kind.load, folders) == (2, [])


def test_a_file_from_the_future_is_left_as_it_is(kind, folders):
    path = kind.path(folders)
    path.write_bytes(from_the_future(path.read_bytes()))
    before = on_disk(folders)
    assert "later version" in " ".join(attempt(kind.load, folders)[1])
    assert "later version" in " ".join(attempt(kind.save, folders, 2)[1])
    assert on_disk(folders) == before


def test_a_save_waits_for_a_virus_scanner_that_has_the_file_open(kind, folders, monkeypatch):
    def as_on_windows(draft, path):
        if not scanner.closed:
            raise PermissionError
        os.replace(draft, path)  # noqa: PTH105 (pathlib's is this stand-in)

    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", as_on_windows)
    with kind.path(folders).open("rb") as scanner:
        threading.Timer(0.15, scanner.close).start()
        attempt(kind.save, folders, 2)
        assert scanner.closed
    assert attempt(kind.load, folders) == (2, [])


def test_two_savers_at_once_leave_one_whole_file(kind, folders):
    with ThreadPoolExecutor(2) as copies:
        list(copies.map(lambda n: kind.save(folders, n), [2, 3] * 4))
    assert all("is kept as" in notice for notice in attempt(STORE.flush)[1])
    assert attempt(kind.load, folders) in [(2, []), (3, [])]
    assert not list(folders.root.rglob("*.damaged-*"))


# Results matter most, so they also meet real processes and real kills.

RECORDER = """
import itertools, sys
from pathlib import Path
from unittest import mock
from final_mazeT import STORE, Director, Result, Stats

stats = Stats.load(Path(sys.argv[1]))
for score in itertools.count(int(sys.argv[2])):
    stats.record(Result("maze", 1, 9.5, 0, 1.0, score), Director())
    STORE.flush()
    print(*STORE.notices or [score], flush=True)
"""


def test_copies_of_the_game_that_are_killed_while_saving_lose_no_saved_result(folders):
    commands = [[sys.executable, "-c", RECORDER, stats_file(folders), f"{n}000000"] for n in "123"]
    environment = os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    options = {"cwd": PROJECT, "env": environment, "stdout": subprocess.PIPE}
    copies = [subprocess.Popen(command, **options) for command in commands]
    rng, saved = random.Random(1), []
    try:
        for copy in copies:
            saved += [copy.stdout.readline() for _ in range(10)]
    finally:
        for copy in copies:
            time.sleep(rng.uniform(0, 0.05))
            with copy:
                copy.kill()
                saved += [line for line in copy.stdout if line.endswith(b"\n")]
    scores = [entry.score for entry in stats_of(folders).history]
    assert set(map(int, saved)) <= set(scores)
    assert len(scores) == len(set(scores))


def test_results_that_a_full_disk_refused_are_saved_once_there_is_room(folders):
    stats = stats_of(folders)
    with full_disk(folders.stats):
        attempt(stats.record, result(1), Director())
    attempt(stats.record, result(2), Director())
    assert [entry.score for entry in stats_of(folders).history] == [1, 2]


def test_bad_entries_and_unknown_keys_cost_nothing_and_survive_a_save(folders):
    good = result(1)._asdict() | {"mood": "sunny", "assists": []}
    history = [None, {"mode": "maze"}, good, good | {"time_s": "fast"}]
    folders.stats.mkdir(parents=True)
    document = {"history": history, "settings": {"music": "loud", "hat": 1}, "pet": "cat"}
    stats_file(folders).write_text(json.dumps(document))
    told = f"Results in {stats_file(folders).name} that are damaged and don't count: 3"
    assert attempt(KINDS["stats"].save, folders, 2) == (None, [told])

    assert [entry.score for entry in stats_of(folders).history] == [1, 2]
    saved = json.loads(stats_file(folders).read_bytes())
    assert saved["history"][:-1] == history
    assert (saved["settings"], saved["pet"]) == (document["settings"], "cat")
