"""The rules of Dot Chase."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from ai_maze.addons.chase.board import Board
from ai_maze.addons.chase.layouts import DOT, PELLET, START, draw_layout
from final_mazeT import (
    LEFT,
    TOUCH,
    UP,
    Action,
    Actor,
    Direction,
    Figure,
    Hero,
    ItemKind,
    Meter,
    Setup,
    Snapshot,
    Stage,
    Status,
    Thought,
    World,
    lerp,
    pace_for,
    register,
    ticks,
)

EASY = "easy"  # a set-up's variant

PACE = pace_for(5)
RELEASE_GAP = ticks(2)
FLEE_TICKS = ticks(8)
RETURN_TICKS = ticks(3)
TIME_LIMIT = ticks(600)
FIRST_GHOST_POINTS = 200  # doubling with each that one pellet catches

TRAPPER_LEAD = 3  # tiles
DRIFTER_RANGE = 10  # a Manhattan distance

EASY_PACE = pace_for(3.75)
EASY_CHASE, EASY_BREAK = ticks(14), ticks(7)

LATE_TURN = 4  # ticks past a junction in which its turning can still be taken
CAUGHT_TICKS = ticks(1.2)  # everything stands still, to show what happened
FADING_TICKS = ticks(2)  # the end of a flight, which shows on the ghosts
PRIZE_TICKS = ticks(0.7)  # an eaten ghost shows its points, then flies home
GLIDE_TICKS = ticks(0.7)  # to the pen, and from its place there to the door
PEN_SPACING = 1.7  # tiles
TENSE_RANGE = 7  # tiles


NO_POWER = Meter("Power", 0.0)
CAUGHT, PENNED, FLEEING = "hurt", "penned", ("flee", "fading")  # states


class Ghost(Actor):
    """It waits at the door until `leaves`, though it is shown inside the pen until then."""

    def __init__(self, kind: str, door: int, leaves: int) -> None:
        super().__init__(kind, door, UP)
        self.traits = GHOST_KINDS[kind]
        self.leaves, self.flees_until = leaves, -1  # ticks
        self.whim = door  # its latest random target, if its kind has whims
        self.prize, self.eaten_at = 0, (0.0, 0.0)


Aim = tuple[int, str]  # a target, and a word for it where it is not the hero


def aim_at_hero(world: ChaseWorld, ghost: Ghost, hero: Hero) -> Aim:
    return hero.tile, ""


def aim_ahead(world: ChaseWorld, ghost: Ghost, hero: Hero) -> Aim:
    (x, y), way = world.board.xy(hero.tile), hero.facing
    return world.board.nearest(x + TRAPPER_LEAD * way.dx, y + TRAPPER_LEAD * way.dy), "ahead"


def aim_opposite(world: ChaseWorld, ghost: Ghost, hero: Hero) -> Aim:
    (x, y), (first_x, first_y) = world.board.xy(hero.tile), world.board.xy(world.ghosts[0].tile)
    return world.board.nearest(2 * x - first_x, 2 * y - first_y), "mirrored"


class GhostKind(NamedTuple):
    aim: Callable[[ChaseWorld, Ghost, Hero], Aim]
    whims_within: int = 0  # this near to a hero, it heads for random places instead


GHOST_KINDS = {
    "hound": GhostKind(aim_at_hero),
    "trapper": GhostKind(aim_ahead),
    "mirror": GhostKind(aim_opposite),
    "drifter": GhostKind(aim_at_hero, DRIFTER_RANGE),
}
HOUND, TRAPPER, MIRROR, DRIFTER = GHOSTS = tuple(GHOST_KINDS)


def frighten_ghosts(world: ChaseWorld, hero: Hero) -> None:
    if world.items:  # or the game is won
        world.frighten()


FOOD = {
    DOT: register(ItemKind("dot", 10)),
    PELLET: register(ItemKind("pellet", 50, effect=frighten_ghosts)),
}


class ChaseWorld(World):
    """Eat every dot. A set-up's layout takes the marks in `layouts`, and spaces for bare floor."""

    flee_ticks = FLEE_TICKS

    def __init__(self, seed: int, setup: Setup) -> None:
        super().__init__(seed, setup)
        self.board = Board(setup.layout or draw_layout(self.rng))
        self.easy = setup.variant == EASY
        self.stage = Stage(self.board, scenery={"door": self.board.door})
        self.items = {tile: FOOD[m].name for tile, m in enumerate(self.board.marks) if m in FOOD}
        self.ghost_pace = EASY_PACE if self.easy else PACE
        self.start_life()

    def start_life(self) -> None:
        for hero in self.playing:
            hero.place(self.board.marks.index(START), LEFT)
        self.enemies = self.ghosts = [
            Ghost(kind, self.board.door, self.tick + RELEASE_GAP * turn)
            for turn, kind in enumerate(GHOSTS, start=1)
        ]
        self.life_began, self.caught_until = self.tick, 0
        self.prize = FIRST_GHOST_POINTS
        self.went_straight = [False] * len(self.heroes)  # through the tile that each last left

    def advance(self, action: Action) -> None:
        if not self.caught_until:
            self.move_ghosts()
            for hero in self.in_turn(action):
                self.move_hero(hero, hero.action.move)
                self.collide(hero)
        elif self.tick == self.caught_until:
            self.start_life()
            self.emit("ready", self.playing[0].tile)
        if self.tick >= TIME_LIMIT and not self.over:
            self.lose("time limit")

    # The heroes

    def can_go(self, direction: Direction, seat: int = 0) -> bool:
        if self.caught_until:
            return False
        hero = self.heroes[seat]
        running_on = hero.wait > 0 and direction is hero.facing
        return running_on or super().can_go(direction, seat) or self.just_missed(hero, direction)

    def just_missed(self, hero: Hero, turn: Direction) -> bool:
        """People press a little late as often as early. Going back for it gains no ground."""
        recent = self.went_straight[hero.seat] and hero.wait >= PACE - LATE_TURN
        return recent and self.board.beside(hero.source, turn) not in (None, hero.tile)

    def move_hero(self, hero: Hero, move: Direction | None) -> None:
        if not hero.wait:
            self.set_off(hero, move)
        elif move is hero.facing.opposite:
            hero.turn_back()
            self.went_straight[hero.seat] = False
        elif move and self.just_missed(hero, move):
            hero.tile = hero.source
            self.set_off(hero, move)
        if hero.wait:
            hero.wait -= 1
            if not hero.wait and hero.tile in self.items:
                self.pick_up(hero)
                if not self.items:
                    self.win()

    def set_off(self, hero: Hero, move: Direction | None) -> None:
        """Take the way asked for if it is open, or else run on until a wall."""
        for way in (move, hero.facing if hero.source != hero.tile else None):
            if way and (tile := self.board.beside(hero.tile, way)) is not None:
                self.went_straight[hero.seat] = way is hero.facing
                hero.start(tile, way, PACE)
                return
        hero.stand()

    # The ghosts

    def penned(self, ghost: Ghost) -> bool:
        return self.tick <= ghost.leaves

    def fleeing(self, ghost: Ghost) -> bool:
        return self.tick <= ghost.flees_until and not self.penned(ghost)

    @property
    def break_left(self) -> int:
        """The ticks that are left of a break in the chase, or 0 outside one."""
        left = (self.life_began - self.tick) % (EASY_CHASE + EASY_BREAK)
        return left if self.easy and left <= EASY_BREAK else 0

    def move_ghosts(self) -> None:
        tick = self.tick
        for ghost in self.ghosts:
            if tick <= ghost.leaves:
                continue
            if not ghost.wait:
                tile = self.next_step(ghost)
                ghost.start(tile, self.board.direction(ghost.tile, tile), self.pace_of(ghost))
            elif tick == ghost.flees_until + 1:
                self.change_pace(ghost)
            ghost.wait -= 1

    def pace_of(self, ghost: Ghost) -> int:
        return self.ghost_pace * (2 if self.fleeing(ghost) else 1)

    def change_pace(self, ghost: Ghost) -> None:
        """Take the rest of this step at the speed that the ghost has now."""
        pace = self.pace_of(ghost)
        ghost.wait, ghost.pace = math.ceil(ghost.wait * pace / ghost.pace), pace

    def frighten(self) -> None:
        self.prize = FIRST_GHOST_POINTS
        for ghost in self.ghosts:
            if not self.penned(ghost):
                ghost.flees_until = self.tick + self.flee_ticks
                if ghost.source != self.board.door:  # it cannot go back into the pen
                    ghost.turn_back()
                self.change_pace(ghost)

    def next_step(self, ghost: Ghost) -> int:
        ways = self.board.onward(ghost.tile, ghost.source)
        if len(ways) == 1:
            return ways[0]
        if self.fleeing(ghost):
            return max(ways, key=self.board.field_to(self.quarry_for(ghost).tile).__getitem__)
        if ghost.traits.whims_within:
            ghost.whim = self.rng.choice(self.board.floor)
        return (self.route_of(ghost) or ways)[0]

    def route_of(self, ghost: Ghost) -> list[int]:
        return self.board.route(ghost.tile, ghost.source, self.aim_of(ghost)[0])

    def quarry_for(self, ghost: Ghost) -> Hero:
        """The nearest hero. A tie goes by their tiles, and not by their seats."""
        heroes, manhattan = self.playing or self.heroes, self.board.manhattan
        if len(heroes) == 1:
            return heroes[0]
        return min(heroes, key=lambda hero: (manhattan(ghost.tile, hero.tile), hero.tile))

    def aim_of(self, ghost: Ghost) -> Aim:
        board, hero = self.board, self.quarry_for(ghost)
        if self.break_left:
            row, column = divmod(GHOSTS.index(ghost.kind), 2)
            return board.nearest(column * board.width, row * board.height), "corner"
        if board.manhattan(ghost.tile, hero.tile) < ghost.traits.whims_within:
            return ghost.whim, "random"
        return ghost.traits.aim(self, ghost, hero)

    # Meeting

    def gap(self, a: Actor, b: Actor) -> float:
        (ax, ay), (bx, by) = a.position(self.board), b.position(self.board)
        return math.hypot(math.remainder(ax - bx, self.board.width), ay - by)

    def collide(self, hero: Hero) -> None:
        """Actors glide, so two that swap tiles meet on the way."""
        ends = (hero.tile, hero.source)
        for ghost in self.ghosts:
            near = ghost.tile in ends or ghost.source in ends
            if near and not self.over and self.gap(ghost, hero) < TOUCH:
                if not self.fleeing(ghost):
                    self.lose_life(hero, ghost)
                    return
                self.eat_ghost(hero, ghost)

    def eat_ghost(self, hero: Hero, ghost: Ghost) -> None:
        self.emit("gulp", ghost.tile)
        eaten = Ghost(ghost.kind, self.board.door, self.tick + RETURN_TICKS)
        eaten.prize, eaten.eaten_at = self.prize, ghost.position(self.board)
        self.ghosts[self.ghosts.index(ghost)] = eaten
        hero.score += self.prize
        self.prize *= 2

    def lose_life(self, hero: Hero, ghost: Ghost) -> None:
        hero.hearts -= 1
        self.caught_until = self.tick + CAUGHT_TICKS
        self.emit("hit", hero.tile)
        if not hero.hearts:
            self.retire(hero, f"caught by the {ghost.kind}")

    # How it is seen

    def snapshot(self, lag: float = 0) -> Snapshot:
        return super().snapshot(0 if self.caught_until else lag)

    def state_of(self, hero: Hero) -> str:
        if self.caught_until or not hero.hearts:
            return CAUGHT
        return "bite" if hero.wait > PACE // 2 else ""

    def figure(self, actor: Actor, state: str, lag: float = 0) -> Figure:
        figure = super().figure(actor, state, lag)
        laps = math.floor((figure.x + 0.5) / self.board.width)  # not 0 on the way into a tunnel
        return figure._replace(x=figure.x - laps * self.board.width) if laps else figure

    @property
    def shown_tick(self) -> int:
        """After a catch the ghosts are shown as they were at that moment."""
        return self.caught_until - CAUGHT_TICKS if self.caught_until else self.tick

    def ghost_state(self, ghost: Ghost, now: int) -> str:
        if now <= ghost.leaves:
            return PENNED
        if now <= ghost.flees_until:
            return "flee" if ghost.flees_until - now > FADING_TICKS else "fading"
        return "wander" if self.easy and self.break_left else "chase"

    def enemy_states(self) -> list[tuple[str, int]]:
        now = self.shown_tick
        return [
            (self.ghost_state(ghost, now), max(now, ghost.leaves, ghost.flees_until) - now)
            for ghost in self.ghosts
        ]

    def enemy_figures(self, lag: float = 0) -> tuple[Figure, ...]:
        return tuple([self.ghost_figure(ghost, lag) for ghost in self.ghosts])

    def ghost_figure(self, ghost: Ghost, lag: float = 0) -> Figure:
        state = self.ghost_state(ghost, self.shown_tick)
        if state == PENNED:
            return self.penned_figure(ghost, ghost.leaves - self.shown_tick + lag)
        return self.figure(ghost, state, lag)

    def penned_figure(self, ghost: Ghost, ticks_left: float) -> Figure:
        door_x, door_y = self.board.xy(ghost.tile)
        place = (door_x + PEN_SPACING * (GHOSTS.index(ghost.kind) - 1.5), door_y + 1)
        flown = (RETURN_TICKS - PRIZE_TICKS - ticks_left) / GLIDE_TICKS
        if ghost.prize and flown < 1:
            x, y = (lerp(a, b, max(0, flown)) for a, b in zip(ghost.eaten_at, place, strict=True))
            return Figure(ghost.kind, x, y, UP, "eaten" if flown > 0 else f"+{ghost.prize}")
        to_go = min(1, ticks_left / GLIDE_TICKS)  # along the pen, then up into the door
        x, y = lerp(door_x, place[0], max(0, 1.5 * to_go - 0.5)), door_y + min(1, 3 * to_go)
        return Figure(ghost.kind, x, y, UP, PENNED)

    def meters(self, hero: Hero) -> tuple[Meter, ...]:
        flight = max([ghost.flees_until for ghost in self.ghosts]) - self.tick
        power = Meter("Power", flight / self.flee_ticks) if flight > 0 else NO_POWER
        return (power, Meter("Break", self.break_left / EASY_BREAK)) if self.easy else (power,)

    def status(self) -> Status:
        chasers = [g.tile for g in self.ghosts if not (self.penned(g) or self.fleeing(g))]
        gaps = (self.board.manhattan(tile, hero.tile) for tile in chasers for hero in self.heroes)
        tense = any(gap <= TENSE_RANGE for gap in gaps) and not self.break_left
        headline = f"{'Easy  ·  ' * self.easy}{len(self.items)} to eat"
        return super().status()._replace(headline=headline, tense=tense)

    def thought_of(self, ghost: Ghost, figure: Figure) -> Thought:
        if self.penned(ghost) or self.fleeing(ghost):
            return Thought(figure, None, ())
        target, aim = self.aim_of(ghost)
        route = self.board.route(ghost.tile, ghost.source, target)
        return Thought(figure, target, route, max(0, ghost.traits.whims_within - 1), aim)
