"""The four bosses. Each is a puzzle, and only what its algorithm makes it do can hurt it."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from ai_maze.addons.descent.enemy import ATTACK, CHASE, Thinker
from ai_maze.addons.descent.guessers import Bat
from ai_maze.addons.descent.rules import RoomWorld
from ai_maze.addons.descent.searchers import Boar, Fox
from ai_maze.addons.descent.terrain import BELL, PAD, TRAP, VALVE, WARNING
from final_mazeT import Director, EnemyKind, Meter, ticks

LIVES = 4
REELING = ticks(2.2)


class Boss(Thinker):
    """It has a life for each of the room's `weak_points`, and leaps home whenever it is jolted."""

    boss = True
    weak_point = TRAP

    def __init__(self, traits: EnemyKind, tile: int, chase_pace: int, sight: float) -> None:
        super().__init__(traits, tile, chase_pace, sight)
        self.home, self.lives = tile, LIVES

    def stun(self, until: int) -> None:
        super().stun(until)
        self.place(self.home, self.facing)

    def arrive(self, world: RoomWorld) -> None:
        if world.tiles.get(self.tile) == self.weak_point:
            self.wound(world, self.tile)

    def wound(self, world: RoomWorld, tile: int) -> None:
        """It uses up a weak point and the spot that goes with it, and comes back quicker."""
        del world.tiles[tile]
        world.spots.remove(min(world.spots, key=partial(world.grid.manhattan, tile)))
        world.emit("boss hurt", self.tile)
        world.drop_coins(self.tile, 3)
        self.lives, self.chase_pace = self.lives - 1, self.chase_pace - 1
        Thinker.stun(self, world.tick + REELING + ticks(0.5))
        world.after(REELING, partial(self.go_home, world))
        world.emit(f"{self.lives} to go", self.tile)

    def go_home(self, world: RoomWorld) -> None:
        world.emit("vanish", self.tile)
        self.place(self.home, self.facing)
        world.emit("spawn", self.tile)

    def wanted(self, world: RoomWorld) -> list[int]:
        """Where a hero should go next."""
        return world.spots

    def meters(self) -> tuple[Meter, ...]:
        return ()


class BoarKing(Boss, Boar):
    def give_up(self, world: RoomWorld) -> None:
        world.hold(self, ticks(1))


class FrostFox(Boss, Fox):
    def wanted(self, world: RoomWorld) -> list[int]:
        return [tile for tile, kind in world.tiles.items() if kind == VALVE] or world.spots


class BatQueen(Boss, Bat):
    weak_point = BELL

    def arrive(self, world: RoomWorld) -> None:
        Bat.arrive(self, world)

    def deafen(self, world: RoomWorld, bell: int) -> None:
        world.ringing.discard(bell)
        self.wound(world, bell)

    def wanted(self, world: RoomWorld) -> list[int]:
        if world.ringing:
            return [min(world.spots, key=partial(world.grid.manhattan, min(world.ringing)))]
        return [tile for tile, kind in world.tiles.items() if kind == BELL]


class Overseer(Boss):
    """The director in person, with a real `Director` for a mind. A hero who lies still on a pad
    counts as a death and one who runs about as a clear; below a difficulty, its shield drops."""

    weak_point = PAD
    BEAT = ticks(0.25)
    BEATS_A_DEATH, BEATS_A_CLEAR = 3, 12
    MERCY = 0.8  # the difficulty at which it drops its shield
    OPEN_TICKS, BEAM_WARNING, BEAM_GAP = ticks(6), ticks(0.9), ticks(4)

    mind = Director(80, 1.3)
    still = running = next_beam = 0
    pad = 0  # that fooled it last

    def stun(self, until: int) -> None:
        """Stuns bounce off its shield."""

    def act(self, world: RoomWorld) -> None:
        self.wakes = world.tick + self.BEAT
        self.mood = ATTACK if self.mind.difficulty > 1.1 else CHASE
        self.judge(world)
        if self.mind.difficulty < self.MERCY:
            self.stunned_until = self.dizzy_until = self.wakes = world.tick + self.OPEN_TICKS
            self.mind, self.still = Director(50, 1.0), 0
            world.emit("outwit", self.tile)
            world.emit(f"{self.kind} outwitted", self.tile)
        elif world.tick >= self.next_beam:
            self.next_beam = world.tick + round(self.BEAM_GAP / self.mind.difficulty)
            self.aim_beam(world)

    def judge(self, world: RoomWorld) -> None:
        lying = [
            h.tile for h in world.playing if world.rested[h] and world.tiles.get(h.tile) == PAD
        ]
        if lying:
            self.pad, self.still, self.running = lying[0], self.still + 1, 0
            if self.still % self.BEATS_A_DEATH == 0:
                self.mind = self.mind.after_death()
                world.emit("eases", self.tile)
        else:
            self.running += 1
            if self.running % self.BEATS_A_CLEAR == 0:
                self.mind = self.mind.after_clear()
                if self.mind.clear_streak == 2:
                    world.emit("hardens", self.tile)

    def aim_beam(self, world: RoomWorld) -> None:
        """Along a hero's row or column. It spares one who seems to be down."""
        grid, hero = world.grid, self.quarry
        if world.tiles.get(hero.tile) != PAD:
            axis = world.rng.randrange(2)
            line = [t for t in grid.floor if grid.xy(t)[axis] == grid.xy(hero.tile)[axis]]
            line = world.lay(WARNING, line, self.BEAM_WARNING)
            world.after(self.BEAM_WARNING, partial(world.strike, self, line))
            world.emit("windup", self.tile)

    def struck(self, world: RoomWorld) -> None:
        self.wound(world, self.pad)
        self.dizzy_until, self.stunned_until = 0, world.tick + REELING
        self.mind, self.wakes = replace(Overseer.mind, clear_streak=1), self.stunned_until

    def wanted(self, world: RoomWorld) -> list[int]:
        if world.tick < self.dizzy_until:
            return [self.tile]
        return [tile for tile, kind in world.tiles.items() if kind == PAD]

    def meters(self) -> tuple[Meter, ...]:
        shield = (self.mind.difficulty - self.MERCY) / (Overseer.mind.difficulty - self.MERCY)
        return (Meter("Its shield", min(1, shield)),)
