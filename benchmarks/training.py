"""How quickly `train` learns with each set of senses, and what a second worker adds."""

from __future__ import annotations

import tempfile
import time
from pathlib import Path

from ai_maze.addon import Report
from ai_maze.addons.bots import load_agent
from ai_maze.addons.bots.evolution import Plan, Run
from ai_maze.addons.bots.training import RunFiles, train
from ai_maze.catalog import CATALOG
from ai_maze.storage.folders import Folders
from benchmarks.bots import SEEDS, survival

GENERATIONS = 4
SEED = 2  # not the shipped champion's
TEST_SEEDS = SEEDS[:40]


def timed_run(folder: Path, senses: str, workers: int) -> tuple[Path, float]:
    """A whole run, from starting its workers to its last file: the champion, and the seconds."""
    files = RunFiles(folder / f"{senses}-{workers}.network", Folders(folder))
    start = time.perf_counter()
    list(train({files: Run.begin(Plan(SEED, senses=senses))}, GENERATIONS, workers, float))
    return files.network, time.perf_counter() - start


def run() -> Report:
    random = survival(CATALOG.agent("survival", "random"), TEST_SEEDS)["mean_seconds"]
    with tempfile.TemporaryDirectory() as folder:
        alone, one_worker = timed_run(Path(folder), "full", 1)
        runs = {senses: timed_run(Path(folder), senses, 2) for senses in ("full", "basic")}
        same = alone.read_bytes() == runs["full"][0].read_bytes()
        lasts = {
            senses: survival(load_agent(file), TEST_SEEDS) for senses, (file, _) in runs.items()
        }
    speed_up = round(one_worker / runs["full"][1], 2)
    lines = [f"{GENERATIONS} generations on two workers, then {len(TEST_SEEDS)} unseen games"]
    for senses, row in lasts.items():
        row["training_seconds"] = round(runs[senses][1], 1)
        row["times_random"] = round(row["mean_seconds"] / random, 1)
        figures = (
            "trains in {training_seconds} s and lasts {mean_seconds} s, {times_random}× random"
        )
        lines.append(f"{senses:6}{figures.format(**row)}")
    result = "the same champion" if same else "A DIFFERENT CHAMPION"
    lines.append(f"Two workers are {speed_up}× as fast as one, and breed {result}.")
    return Report({**lasts, "speed_up": speed_up, "same_champion": same}, "\n".join(lines))
