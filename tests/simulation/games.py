"""Recorded games for the tests."""

from ai_maze.catalog import CATALOG
from ai_maze.headless import play_out
from ai_maze.replay import Recorder
from final_mazeT import Setup, ticks


def record(key="survival", seconds=12, agent="random", setup=None):
    """A replay, with the snapshot and the events of each of its ticks."""
    mode = CATALOG.modes[key]
    world = mode.world(3, setup or Setup())
    recorder, truth = Recorder(world), {0: (world.snapshot(), [])}

    def watch(world, events):
        recorder.watch(world, events)
        truth[world.tick] = world.snapshot(), events

    play_out(world, CATALOG.agent(key, agent).make(3), ticks(seconds), watch)
    return recorder.finish(mode, "Zoë"), truth
