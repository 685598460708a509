"""Files that misbehave, each of which would end by itself if no limit held it."""

import socket
from contextlib import closing, suppress

import pytest

from ai_maze.simulation.pupils.faults import STOPPED, TOO_SLOW
from ai_maze.simulation.pupils.program import Program

BOARD = (1, b"\0", [()])
VIEW = (BOARD, 0, 0, [(0, 3, True, True)], [], {}, [], [])


def first_move(program, seconds=5):
    assert not program.load("move", "game", "").fault
    return program.ask("move", seconds, *VIEW)


@pytest.mark.parametrize(
    ("line", "seconds", "kind", "told"),
    [
        ("for _ in range(10**9): pass", 0.05, TOO_SLOW, "ran out of time"),
        ("time.sleep(20)", 5, TOO_SLOW, "time.sleep()"),
        ("for _ in range(10**5): print('spam' * 100)", 5, STOPPED, "printed too much"),
        ("_ = [b'x' * 2**20 for _ in range(200)], [0 for _ in range(10**7)]", 20, STOPPED, "64 MB"),
    ],
)
def test_a_limit_stops_it_at_its_line(write, line, seconds, kind, told):
    catches = "except MemoryError:\n        raise\n    except BaseException:\n        pass"
    file = write(f"import time\ndef move(game):\n    try:\n        {line}\n    {catches}")
    with closing(Program(file, megabytes=64)) as program:
        fault = first_move(program, seconds).fault
        assert (fault.kind, fault.line, fault.code) == (kind, 4, line) and told in fault.message
        assert program.process.poll() is not None


def test_time_in_which_it_does_not_have_the_processor_is_free(write):
    file = write("import threading\ndef move(game):\n    threading.Event().wait(0.6)")
    with closing(Program(file)) as program:
        assert not first_move(program, seconds=0.2).fault


def test_ending_its_own_process_is_an_error(write):
    with closing(Program(write("import os\ndef move(game):\n    os._exit(0)"))) as program:
        assert "ended its own process" in first_move(program).fault.message


@pytest.mark.parametrize("ending", ["closed", "orphaned"])
def test_what_it_started_ends_with_it(write, ending):
    """The helper holds a connection to this test, which closes when the helper ends."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        helper = f"import socket; socket.create_connection({server.getsockname()}, 60).recv(1)"
        start = f"subprocess.Popen([sys.executable, '-c', {helper!r}])"
        program = Program(write(f"import subprocess, sys\ndef move(game):\n    {start}"))
        server.settimeout(40)
        with closing(program):
            assert not first_move(program).fault
            with server.accept()[0] as connection:
                connection.settimeout(30)
                program.close() if ending == "closed" else program.process.stdin.close()
                with suppress(ConnectionResetError):
                    assert connection.recv(1) == b""
