import gc
import random
from types import MappingProxyType

import pytest

from ai_maze.catalog import CATALOG
from ai_maze.headless import play_out
from ai_maze.replay import Recorder
from ai_maze.simulation.observation import Bot, observe
from final_mazeT import RIGHT, SURVIVAL, Action, Actor, Direction, Grid, Setup, World
from tests.game.maps import corridor, run

SEED = 987_654_321


def reachable(root):
    """Every object that can be got at from one, short of classes and enum members."""
    found, queue = {}, [root]
    for thing in queue:
        if id(thing) not in found and not isinstance(thing, (type, Direction)):
            found[id(thing)] = thing
            queue += gc.get_referents(thing)
    return found


@pytest.mark.parametrize("key", CATALOG.modes)
def test_it_holds_no_seed_and_nothing_changeable_that_the_world_has(key):
    world = CATALOG.modes[key].world(SEED, Setup())
    play_out(world, CATALOG.agent(key, "random").make(0), 200)
    parts = reachable(observe(world))
    assert not any(isinstance(part, (World, Actor, random.Random)) for part in parts.values())
    assert SEED not in [part for part in parts.values() if type(part) is int]
    shared = [
        part for identity, part in reachable(vars(world)["grid"]).items() if identity in parts
    ]
    assert {type(part) for part in shared} <= {int, str, bytes, tuple}
    assert id(world.items) not in parts and id(world.tiles) not in parts


class Vandal(Bot):
    def decide(self, seen):
        with pytest.raises(AttributeError):
            seen.me.hearts = 99
        assert isinstance(seen.items, MappingProxyType) and isinstance(seen.grid, Grid)
        for field in seen.grid._fields.values():
            field.clear()
        seen.grid.walls, seen.grid.neighbours, seen.grid.width = b"", (), 1
        return Action(RIGHT)


def test_nothing_done_to_it_changes_the_game():
    spoilt, plain = (SURVIVAL.world(3, Setup()) for _ in range(2))
    play_out(spoilt, Vandal(), 600)
    run(plain, 600, Action(RIGHT))
    assert spoilt.snapshot() == plain.snapshot()


def test_it_tells_each_hero_from_the_others():
    world = SURVIVAL.world(1, Setup(layout=("#####", "#P.P#", "#####"), heroes=2))
    world.step(Action(attack=True), Action())
    first, second = observe(world, 0), observe(world, 1)
    assert (first.me, first.others) == (second.others[0], (second.me,))
    assert (first.me.can_stun, second.me.can_stun, second.me.can_dash) == (False, True, True)


def test_it_says_how_long_an_enemy_is_harmless_and_where_to_go():
    world = corridor("P.h..E")
    assert observe(world).enemies[0].harmful and not observe(world).me.can_dash
    world.step(Action(attack=True))
    (enemy,) = observe(world).enemies
    assert (enemy.state, enemy.harmless_for) == ("stunned", world.enemies[0].stunned_until - 1)
    assert observe(world).goals == (world.exit,)


def test_a_replay_keeps_every_seat_and_what_the_x_ray_showed():
    world = SURVIVAL.world(2, Setup(heroes=3))
    recorder, bots = (
        Recorder(world),
        [CATALOG.agent("survival", "expert").make(n) for n in range(3)],
    )
    play_out(world, bots, 540, recorder.watch)
    replay, live = recorder.finish(SURVIVAL, "Bots"), world.with_thoughts(world.snapshot())
    shown = replay.with_thoughts(replay.snapshot(540))
    assert [hero.kind for hero in shown.heroes] == ["player", "player 2", "player 3"]
    assert [seat[:3] for seat in shown.status.seats] == [seat[:3] for seat in live.status.seats]
    assert [t[1:3] for t in shown.thoughts] == [t[1:3] for t in live.thoughts] != []
    assert shown.director == live.director
