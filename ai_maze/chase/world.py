"""The rules of Dot Chase."""

from __future__ import annotations

import math

from ai_maze.chase.board import Board
from ai_maze.chase.layouts import DOT, PELLET, START, draw_layout
from final_mazeT import (
    LEFT,
    TOUCH,
    UP,
    Action,
    Actor,
    Direction,
    Figure,
    Meter,
    Setup,
    Snapshot,
    Stage,
    Status,
    Thought,
    World,
    distance_field,
    lerp,
    pace_for,
    ticks,
)

EASY = "easy"  # a set-up's variant

PACE = pace_for(5)
RELEASE_GAP = ticks(2)
FLEE_TICKS = ticks(8)
RETURN_TICKS = ticks(3)
TIME_LIMIT = ticks(600)
POINTS = {"dot": 10, "pellet": 50}
FIRST_GHOST_POINTS = 200  # doubling with each that one pellet catches

HOUND, TRAPPER, MIRROR, DRIFTER = GHOSTS = ("hound", "trapper", "mirror", "drifter")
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


class Ghost(Actor):
    """It waits at the door until `leaves`, though it is shown inside the pen until then."""

    def __init__(self, kind: str, door: int, leaves: int) -> None:
        super().__init__(kind, door, UP)
        self.leaves, self.flees_until = leaves, -1  # ticks
        self.whim = door  # the drifter's latest random target
        self.prize, self.eaten_at = 0, (0.0, 0.0)


class ChaseWorld(World):
    """Eat every dot. A set-up's layout takes the marks in `layouts`, and spaces for bare floor."""

    def __init__(self, seed: int, setup: Setup) -> None:
        super().__init__(seed, setup)
        self.board = Board(setup.layout or draw_layout(self.rng))
        self.easy = setup.variant == EASY
        self.stage = Stage(self.board, scenery={"door": self.board.door})
        food = {DOT: "dot", PELLET: "pellet"}
        self.items = {tile: food[m] for tile, m in enumerate(self.board.marks) if m in food}
        self.ghost_pace = EASY_PACE if self.easy else PACE
        self.start_life()

    def start_life(self) -> None:
        self.player = Actor("player", self.board.marks.index(START), LEFT)
        self.ghosts = [
            Ghost(kind, self.board.door, self.tick + RELEASE_GAP * turn)
            for turn, kind in enumerate(GHOSTS, start=1)
        ]
        self.life_began, self.caught_until = self.tick, 0
        self.prize = FIRST_GHOST_POINTS
        self.went_straight = False  # through the tile that the player last left

    def advance(self, action: Action) -> None:
        if not self.caught_until:
            self.move_ghosts()
            self.move_player(action.move)
            self.collide()
        elif self.tick == self.caught_until:
            self.start_life()
            self.emit("ready", self.player.tile)
        if self.tick >= TIME_LIMIT and not self.over:
            self.lose("time limit")

    # The player

    def can_go(self, direction: Direction) -> bool:
        if self.caught_until:
            return False
        running_on = self.player.wait > 0 and direction is self.player.facing
        return running_on or super().can_go(direction) or self.just_missed(direction)

    def just_missed(self, turn: Direction) -> bool:
        """People press a little late as often as early. Going back for it gains no ground."""
        player = self.player
        recent = self.went_straight and player.wait >= PACE - LATE_TURN
        return recent and self.next_tile(player.source, turn) not in (None, player.tile)

    def move_player(self, move: Direction | None) -> None:
        player = self.player
        if not player.wait:
            self.set_off(move)
        elif move is player.facing.opposite:
            player.turn_back()
            self.went_straight = False
        elif move and self.just_missed(move):
            player.tile = player.source
            self.set_off(move)
        if player.wait:
            player.wait -= 1
            if not player.wait and player.tile in self.items:
                self.eat(player.tile)

    def set_off(self, move: Direction | None) -> None:
        """Take the way asked for if it is open, or else run on until a wall."""
        player = self.player
        for way in (move, player.facing if player.source != player.tile else None):
            if way and (tile := self.next_tile(player.tile, way)) is not None:
                self.went_straight = way is player.facing
                player.start(tile, way, PACE)
                return
        player.stand()

    def eat(self, tile: int) -> None:
        kind = self.items.pop(tile)
        self.score += POINTS[kind]
        self.emit(kind, tile)
        if not self.items:
            self.win()
        elif kind == "pellet":
            self.frighten()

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
        for ghost in self.ghosts:
            if self.tick <= ghost.leaves:
                continue
            if not ghost.wait:
                tile = self.next_step(ghost)
                ghost.start(tile, self.board.direction(ghost.tile, tile), self.pace_of(ghost))
            elif self.tick == ghost.flees_until + 1:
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
                ghost.flees_until = self.tick + FLEE_TICKS
                if ghost.source != self.board.door:  # it cannot go back into the pen
                    ghost.turn_back()
                self.change_pace(ghost)

    def next_step(self, ghost: Ghost) -> int:
        ways = self.board.onward(ghost.tile, ghost.source)
        if len(ways) == 1:
            return ways[0]
        if self.fleeing(ghost):
            return max(ways, key=distance_field(self.board, self.player.tile).__getitem__)
        if ghost.kind == DRIFTER:
            ghost.whim = self.rng.choice(self.board.floor)
        return (self.route_of(ghost) or ways)[0]

    def route_of(self, ghost: Ghost) -> list[int]:
        return self.board.route(ghost.tile, ghost.source, self.aim_of(ghost)[0])

    def aim_of(self, ghost: Ghost) -> tuple[int, str]:
        """A ghost's target, and a word for it where it is not the player."""
        board, player = self.board, self.player
        x, y = board.xy(player.tile)
        if self.break_left:
            row, column = divmod(GHOSTS.index(ghost.kind), 2)
            return board.nearest(column * board.width, row * board.height), "corner"
        if ghost.kind == TRAPPER:
            dx, dy = player.facing.dx, player.facing.dy
            return board.nearest(x + TRAPPER_LEAD * dx, y + TRAPPER_LEAD * dy), "ahead"
        if ghost.kind == MIRROR:
            first_x, first_y = board.xy(self.ghosts[0].tile)
            return board.nearest(2 * x - first_x, 2 * y - first_y), "mirrored"
        if ghost.kind == DRIFTER and board.manhattan(ghost.tile, player.tile) < DRIFTER_RANGE:
            return ghost.whim, "random"
        return player.tile, ""

    # Meeting

    def gap(self, a: Actor, b: Actor) -> float:
        (ax, ay), (bx, by) = a.position(self.board), b.position(self.board)
        return math.hypot(math.remainder(ax - bx, self.board.width), ay - by)

    def collide(self) -> None:
        """Actors glide, so two that swap tiles meet on the way."""
        ends = (self.player.tile, self.player.source)
        for ghost in self.ghosts:
            near = ghost.tile in ends or ghost.source in ends
            if near and not self.over and self.gap(ghost, self.player) < TOUCH:
                if not self.fleeing(ghost):
                    self.lose_life(ghost)
                    return
                self.eat_ghost(ghost)

    def eat_ghost(self, ghost: Ghost) -> None:
        self.emit("gulp", ghost.tile)
        eaten = Ghost(ghost.kind, self.board.door, self.tick + RETURN_TICKS)
        eaten.prize, eaten.eaten_at = self.prize, ghost.position(self.board)
        self.ghosts[self.ghosts.index(ghost)] = eaten
        self.score += self.prize
        self.prize *= 2

    def lose_life(self, ghost: Ghost) -> None:
        self.hearts -= 1
        self.caught_until = self.tick + CAUGHT_TICKS
        self.emit("hit", self.player.tile)
        if not self.hearts:
            self.lose(f"caught by the {ghost.kind}")

    # What it looks like

    def snapshot(self, lag: float = 0) -> Snapshot:
        lag = 0 if self.caught_until else lag
        biting = self.player.wait > PACE // 2
        state = "hurt" if self.caught_until else "bite" if biting else ""
        ghosts = tuple([self.ghost_figure(ghost, lag) for ghost in self.ghosts])
        player = self.figure(self.player, state, lag)
        return Snapshot(self.tick, player, ghosts, dict(self.items), self.status())

    def figure(self, actor: Actor, state: str, lag: float = 0) -> Figure:
        figure = super().figure(actor, state, lag)
        laps = math.floor((figure.x + 0.5) / self.board.width)  # not 0 on the way into a tunnel
        return figure._replace(x=figure.x - laps * self.board.width) if laps else figure

    def ghost_figure(self, ghost: Ghost, lag: float = 0) -> Figure:
        now = self.caught_until - CAUGHT_TICKS if self.caught_until else self.tick
        if now <= ghost.leaves:
            return self.penned_figure(ghost, ghost.leaves - now + lag)
        if now <= ghost.flees_until:
            state = "flee" if ghost.flees_until - now > FADING_TICKS else "fading"
        else:
            state = "wander" if self.break_left else "chase"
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
        return Figure(ghost.kind, x, y, UP, "penned")

    def status(self) -> Status:
        flight = max(ghost.flees_until for ghost in self.ghosts) - self.tick
        power = Meter("Power", max(0, flight) / FLEE_TICKS)
        chasers = [g for g in self.ghosts if not (self.penned(g) or self.fleeing(g))]
        near = any(self.board.manhattan(g.tile, self.player.tile) <= TENSE_RANGE for g in chasers)
        return Status(
            f"{'Easy  ·  ' * self.easy}{len(self.items)} to eat",
            self.hearts,
            self.score,
            (power, Meter("Break", self.break_left / EASY_BREAK)) if self.easy else (power,),
            tense=near and not self.break_left,
        )

    def thoughts(self) -> list[Thought]:
        return [self.thought_of(ghost) for ghost in self.ghosts]

    def thought_of(self, ghost: Ghost) -> Thought:
        figure = self.ghost_figure(ghost)
        if self.penned(ghost) or self.fleeing(ghost):
            return Thought(figure, None, ())
        target, aim = self.aim_of(ghost)
        sight = DRIFTER_RANGE - 1 if ghost.kind == DRIFTER else 0
        return Thought(
            figure, target, self.board.route(ghost.tile, ghost.source, target), sight, aim
        )
