"""Stats files for the tests."""

import json

from ai_maze.storage.names import key_of
from final_mazeT import Result


def result(mode="survival", score=100, **fields):
    return Result(mode, 1, 10.0, 0, 1.0, score)._replace(**fields)


def write_stats(folders, name, *results):
    path = folders.stats_file(key_of(name))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"name": name, "history": [r._asdict() for r in results]}))
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}
