"""The rules inside one room: moving, keys, stuns, hits, and outwitting an enemy."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from ai_maze.addons.descent import terrain
from ai_maze.addons.descent.enemy import ATTACK, CHASE, WARY_TICKS, Thinker
from ai_maze.addons.descent.run import Perk, Run
from ai_maze.addons.descent.terrain import DOOR, DOOR_KEY, GOLD, ICE, KEY, MUD, Chart, Plan
from ai_maze.simulation.reviving import Reviving
from final_mazeT import (
    DASH_PACE,
    DASH_TILES,
    MOST_HEARTS,
    STUN_REACH,
    TOUCH,
    UNREACHABLE,
    Action,
    Direction,
    EnemyKind,
    Grid,
    Hero,
    ItemKind,
    Meter,
    Setup,
    Snapshot,
    Stage,
    Status,
    ticks,
)

STUN_TICKS, STUN_COOLDOWN, DASH_COOLDOWN = ticks(2), ticks(6), ticks(3)
SAFE_TICKS = ticks(1.8)  # after a hit
DIZZY_TICKS, WAKING_TICKS = ticks(8), ticks(0.6)  # it is harmless while it comes round
PUDDLE_TICKS = ticks(5)  # the mud that a dash kicks up
REST_TICKS = ticks(0.6)  # standing still for this long is resting
ENTRY_TICKS = ticks(0.5)  # in a new room, a key that is still held moves nobody
BELL_DELAY, BELL_PEALS, PEAL_GAP = ticks(1), 8, ticks(0.6)
SMASH_COINS, SMASH_POINTS = 3, 150
DECOY, SPOT, RING_IT = "decoy", "spot", "ring it"  # markings
BUBBLE, STATUE = "bubble", "statue"  # a hero's states


class RoomWorld(Reviving):
    """One room at a time. Its walls are among the snapshot's tiles, so that they can change
    while the stage stays the same, and the stage's last row holds the `Notes`."""

    actions = ("stun", "dash")
    dizzy_ticks = DIZZY_TICKS  # of an enemy that has been outwitted
    enemies: list[Thinker]  # type: ignore[assignment]

    def __init__(self, seed: int, setup: Setup, run: Run, size: tuple[int, int]) -> None:
        super().__init__(seed, setup)
        width, height = size
        self.run = run
        self.stage = Stage(Grid(width, height + 1, bytes(width * (height + 1))))
        self.perks: list[Perk] = []
        self.culprit = ""  # the kind of enemy that landed the last hit
        self.understood: set[str] = set()  # the kinds that were outwitted and then smashed
        self.banner, self.banner_until = "", 0

    def enter(self, plan: Plan, patience: int = ticks(3)) -> None:
        """Enemies hold still until a hero moves, or their `patience` runs out."""
        self.plan, self.entered, self.starts = plan, self.tick, self.tick + patience
        self.items, self.tiles, self.keys = dict(plan.items), dict(plan.tiles), list(plan.keys)
        self.enemies = []
        self.timers: dict[int, list[Callable[[], object]]] = defaultdict(list)
        self.decoy: int | None = None
        self.ringing: set[int] = set()
        self.rested = dict.fromkeys(self.heroes, 0)  # ticks
        self.spots = list(plan.spots)
        self.rebuild()
        self.place_heroes(plan.start)
        for hero in self.heroes:
            hero.dash_tiles = hero.may_stun_from = hero.may_dash_from = 0
        self.tiles[plan.stairs] = terrain.SHUT_STAIRS
        self.show_keys()

    def rebuild(self) -> None:
        self.grid = self.plan.grid()
        self.chart = Chart(self.grid)
        self.chart_mud()

    def chart_mud(self) -> None:
        self.chart.set_mud([tile for tile, kind in self.tiles.items() if kind == MUD])

    def summon(self, kind: EnemyKind, tile: int, haste: float = 1) -> Thinker:
        pace = self.director.enemy_pace(kind.speed * haste)
        enemy = kind.body(kind, tile, pace, kind.sight)
        assert isinstance(enemy, Thinker)
        enemy.quarry = self.playing[len(self.enemies) % len(self.playing)]
        self.enemies = [*self.enemies, enemy]  # a new list, as the old one may be being walked
        return enemy

    def after(self, delay: int, happen: Callable[[], object]) -> None:
        self.timers[self.tick + delay].append(happen)

    def fire(self, hook: str, actor: Any) -> None:
        for perk in self.perks:
            if react := getattr(perk, hook):
                react(self, actor)

    def say(self, words: str, seconds: float = 2) -> None:
        self.banner, self.banner_until = words, self.tick + ticks(seconds)

    # A tick

    def advance(self, action: Action) -> None:
        heroes, plan = self.in_turn(action), self.plan
        if self.tick < self.entered + ENTRY_TICKS and self.entered:
            return
        for hero in heroes:
            self.obey(hero)
            if self.plan is not plan or self.over:  # down the stairs
                return
        for hero in self.fallen if len(self.playing) < len(self.heroes) else ():
            self.crawl(hero)
            self.tend(hero)
        for happen in self.timers.pop(self.tick, ()):
            happen()
        if self.tick >= self.starts and not self.over:
            self.move_enemies()
        for hero in self.playing:
            self.meet_enemies(hero)

    def obey(self, hero: Hero) -> None:
        move, attack, dash = hero.action
        if attack and self.tick >= hero.may_stun_from:
            self.stun_around(hero)
        if dash and self.tick >= hero.may_dash_from:
            self.start_dash(hero)
        if self.tick < self.starts and self.is_ready(hero):
            self.starts = self.tick
        self.move_hero(hero, move)
        self.rested[hero] = 0 if hero.source != hero.tile else self.rested[hero] + 1
        if self.rested[hero] == REST_TICKS:
            self.fire("on_rest", hero)
        if self.rested[hero] and self.has_opened(hero.tile):
            self.end_step(hero)

    def is_ready(self, hero: Hero) -> bool:
        """Whether the enemies should set off."""
        return hero.action.move is not None

    def has_opened(self, tile: int) -> bool:
        """Stairs may open, and a key appear, under a hero who is standing still."""
        return self.tiles.get(tile) == terrain.STAIRS or self.items.get(tile) == KEY

    def move_enemies(self) -> None:
        tick = self.tick
        for enemy in self.enemies:
            if not enemy.wait:
                enemy.source = enemy.tile
                if tick < enemy.wakes or self.over:
                    continue
                enemy.think(self)
            if enemy.wait:
                enemy.wait -= 1
                if not enemy.wait:
                    enemy.arrive(self)
                    self.fire("on_enemy_step", enemy)

    # Heroes

    def stun_around(self, hero: Hero) -> None:
        hero.may_stun_from = self.tick + STUN_COOLDOWN
        self.shock(hero)
        self.fire("on_stun", hero)

    def shock(self, hero: Hero) -> None:
        self.emit("attack", hero.tile)
        self.noise(hero.tile, loud=True)
        for enemy in self.enemies_near(hero, STUN_REACH):
            self.hold(enemy)
            self.fire("on_stunned", enemy)

    def enemies_near(self, actor: Any, reach: float) -> list[Thinker]:
        return [e for e in self.enemies if e is not actor and self.gap(e, actor) <= reach]

    def hold(self, enemy: Thinker, duration: int = STUN_TICKS) -> None:
        enemy.stun(self.tick + duration)
        self.emit("stun", enemy.tile)

    def start_dash(self, hero: Hero) -> None:
        hero.may_dash_from, hero.dash_tiles = self.tick + DASH_COOLDOWN, DASH_TILES
        self.emit("dash", hero.tile)
        behind = self.grid.beside(hero.tile, (hero.action.move or hero.facing).opposite)
        self.spill([hero.tile] if behind is None else [hero.tile, behind])
        self.fire("on_dash", hero)

    def start_step(self, hero: Hero, move: Direction | None) -> None:
        if not move and hero.source != hero.tile and self.tiles.get(hero.tile) == ICE:
            move = hero.facing  # on ice one can steer, but not stop
        way = move or hero.facing
        if hero.dash_tiles and (beyond := self.through_wall(hero.tile, way)) is not None:
            self.emit("phase", hero.tile)
            hero.start(beyond, way, DASH_PACE)
            hero.dash_tiles -= 1
        else:
            super().start_step(hero, move)

    def through_wall(self, tile: int, way: Direction) -> int | None:
        """The tile beyond a wall, for heroes who phase, unless it is behind a locked door."""
        grid, (x, y) = self.grid, self.grid.xy(tile)
        x, y, wall = x + 2 * way.dx, y + 2 * way.dy, tile + way.dx + way.dy * grid.width
        inside = 0 <= x < grid.width and 0 <= y < grid.height
        if not (inside and grid.walls[wall] and any(perk.phases for perk in self.perks)):
            return None
        beyond = grid.tile(x, y)
        return beyond if grid.field_to(self.plan.start)[beyond] < UNREACHABLE else None

    def pace_onto(self, tile: int, pace: int) -> int:
        wading = self.tiles.get(tile) == MUD and any(perk.wades for perk in self.perks)
        return pace * 2 // 3 if wading else super().pace_onto(tile, pace)

    def end_step(self, hero: Hero) -> None:
        if hero.tile in self.items:
            self.touch(hero)
        ground = self.tiles.get(hero.tile, "")
        if not hero.dashing:
            self.noise(hero.tile)
        self.fire("on_step", hero)
        if use := self.uses().get(ground):
            use(hero)

    def uses(self) -> dict[str, Callable[[Hero], object]]:
        """What happens to a hero who steps on a kind of tile."""
        return {terrain.STAIRS: self.leave, terrain.BELL: self.ring, terrain.VALVE: self.flood}

    def leave(self, hero: Hero) -> None:
        self.win()

    # Things on the floor

    def touch(self, hero: Hero) -> None:
        if self.items[hero.tile] != terrain.HEART or hero.hearts < MOST_HEARTS:
            self.pick_up(hero)

    def pick_up(self, hero: Hero) -> ItemKind:
        kind = super().pick_up(hero)
        effects = {GOLD: self.earn, KEY: self.take_key, DOOR_KEY: self.open_doors}
        if effect := effects.get(kind.name):
            effect(hero)
        return kind

    def earn(self, hero: Hero) -> None:
        self.run.coins += 1
        self.fire("on_coin", hero)

    def take_key(self, hero: Hero) -> None:
        self.gain_key(hero, hero.tile)

    def gain_key(self, hero: Hero, tile: int) -> None:
        self.keys.remove(tile)
        self.show_keys()
        self.fire("on_key", hero)
        if not self.keys:
            self.open_stairs()

    def show_keys(self) -> None:
        for tile in self.keys[: self.plan.keys_at_once]:
            if self.items.get(tile) != KEY:
                self.items[tile] = KEY
                self.emit("key appears", tile)

    def open_stairs(self) -> None:
        self.tiles[self.plan.stairs] = terrain.STAIRS
        self.emit("stairs open", self.plan.stairs)

    def open_doors(self, hero: Hero) -> None:
        for door in [tile for tile, kind in self.plan.solid.items() if kind == DOOR]:
            del self.plan.solid[door]
            self.emit("door opens", door)
        self.rebuild()

    def lay(self, kind: str, tiles: Iterable[int], duration: int) -> list[int]:
        """Cover those of the tiles that are bare, for a while."""
        laid = [tile for tile in tiles if tile not in self.tiles and not self.grid.walls[tile]]
        self.tiles |= dict.fromkeys(laid, kind)
        self.after(duration, partial(self.clear, kind, laid))
        return laid

    def clear(self, kind: str, tiles: Iterable[int]) -> None:
        for tile in tiles:
            if self.tiles.get(tile) == kind:
                del self.tiles[tile]
        self.chart_mud()

    def spill(self, tiles: Iterable[int]) -> None:
        self.muddied(self.lay(MUD, tiles, PUDDLE_TICKS))

    def muddied(self, tiles: list[int]) -> None:
        self.chart_mud()
        for enemy in self.enemies:
            enemy.notice_mud(self, tiles)

    def flood(self, hero: Hero) -> None:
        """A valve fills the nearest dry channel with mud."""
        dry = {tile for tile, kind in self.tiles.items() if kind == terrain.CHANNEL}
        channel = sorted(dry, key=partial(self.grid.manhattan, hero.tile))[:1]
        for tile in channel:
            channel += [t for t in self.grid.neighbours[tile] if t in dry and t not in channel]
        del self.tiles[hero.tile]
        self.tiles |= dict.fromkeys(channel, MUD)
        for tile in channel:
            self.emit("splash", tile)
        self.muddied(channel)

    def ring(self, hero: Hero) -> None:
        """A bell starts late, which is the time to get away from it."""
        bell = hero.tile
        if bell not in self.ringing:
            self.ringing.add(bell)
            self.emit("bell swings", bell)
            for peal in range(BELL_PEALS):
                self.after(BELL_DELAY + peal * PEAL_GAP, partial(self.peal, bell))
            self.after(BELL_DELAY + BELL_PEALS * PEAL_GAP, partial(self.ringing.discard, bell))

    def peal(self, bell: int) -> None:
        if self.tiles.get(bell) == terrain.BELL:
            self.emit("peal", bell)
            self.noise(bell, loud=True)

    def noise(self, tile: int, loud: bool = False) -> None:
        for enemy in self.enemies:
            enemy.hear(self, tile, loud)

    # Between heroes and enemies

    def prey(self, enemy: Thinker) -> int:
        """The tile that an enemy takes to be its quarry's."""
        return enemy.quarry.tile if self.decoy is None else self.decoy

    def hidden(self, hero: Hero) -> bool:
        return self.tick < hero.boosts.get(STATUE, 0) and hero.source == hero.tile

    def meet_enemies(self, hero: Hero) -> None:
        ends, plan = (hero.tile, hero.source), self.plan
        for enemy in self.enemies:
            if (enemy.tile in ends or enemy.source in ends) and self.gap(enemy, hero) < TOUCH:
                if self.tick < enemy.dizzy_until:
                    self.smash(enemy, hero)
                elif self.tick >= enemy.stunned_until:
                    self.hurt(hero, enemy)
                if self.plan is not plan:
                    return

    def hurt(self, hero: Hero, enemy: Any) -> None:
        if self.tick < hero.safe_until or hero.dashing or self.hidden(hero) or not hero.hearts:
            return
        hero.safe_until, self.culprit = self.tick + SAFE_TICKS, enemy.kind
        enemy.stun(hero.safe_until)
        self.fire("on_hit", enemy)
        if self.run.bubble or any(perk.saves and perk.saves(self, hero) for perk in self.perks):
            self.run.bubble = False
            self.emit("spared", hero.tile)
            return
        hero.hearts -= 1
        self.emit("hit", hero.tile)
        if not hero.hearts:
            self.retire(hero, f"caught by the {enemy.kind}")

    def strike(self, enemy: Thinker, tiles: Iterable[int]) -> None:
        """A blow at a distance."""
        for tile in tiles:
            self.emit("zap", tile)
            for hero in self.playing:
                if tile == (hero.source if 2 * hero.wait > hero.pace else hero.tile):
                    self.hurt(hero, enemy)

    def outwit(self, enemy: Thinker) -> None:
        if enemy.boss:
            return
        self.daze(enemy, self.dizzy_ticks)
        enemy.tricked = True
        self.emit(f"{enemy.kind} outwitted", enemy.tile)
        self.fire("on_outwit", enemy)

    def daze(self, enemy: Thinker, duration: int = DIZZY_TICKS) -> None:
        """A dizzy enemy is smashed by a touch. A boss falls only to its own puzzle."""
        if not enemy.boss and self.tick >= enemy.dizzy_until:
            enemy.dizzy_until, enemy.tricked = self.tick + duration, False
            enemy.wary_until = enemy.dizzy_until + WARY_TICKS
            enemy.stun(enemy.dizzy_until + WAKING_TICKS)
            self.emit("outwit", enemy.tile)

    def smash(self, enemy: Thinker, hero: Hero) -> None:
        self.enemies = [other for other in self.enemies if other is not enemy]
        self.run.smashed += 1
        hero.score += SMASH_POINTS
        if enemy.tricked:
            self.understood.add(enemy.kind)
        self.emit("smash", enemy.tile)
        if enemy.tricked and self.keys:  # so that thinking is as quick as running
            del self.items[self.keys[0]]
            self.emit("vanish", self.keys[0])
            self.emit("key won", enemy.tile)
            self.gain_key(hero, self.keys[0])
        self.drop_coins(enemy.tile, SMASH_COINS)
        self.fire("on_smash", hero)

    def drop_coins(self, tile: int, count: int) -> None:
        distances, taken = self.grid.field_to(tile), {tile, *self.items, *self.tiles, *self.keys}
        free = sorted((t for t in self.grid.floor if t not in taken), key=distances.__getitem__)
        self.items |= dict.fromkeys(free[:count], GOLD)

    # How it is seen

    def goals(self, hero: Hero) -> tuple[int, ...]:
        """One tile: the nearest by the way there, which following that way never changes."""
        if hero.hearts <= 0 and self.playing:
            return super().goals(hero)
        wanted = self.wanted() or [self.plan.stairs]
        return (min(wanted, key=lambda tile: self.grid.field_to(tile)[hero.tile]),)

    def wanted(self) -> list[int]:
        if self.tiles[self.plan.stairs] == terrain.STAIRS:
            return []
        return [tile for tile, kind in self.items.items() if kind in (KEY, DOOR_KEY)] or self.spots

    def state_of(self, hero: Hero) -> str:
        if hero.hearts and self.hidden(hero):
            return STATUE
        return super().state_of(hero) or BUBBLE * self.run.bubble

    def enemy_states(self) -> list[tuple[str, int]]:
        tick = self.tick
        return [(e.state_at(tick), max(0, e.stunned_until - tick)) for e in self.enemies]

    def enemy_figures(self, lag: float = 0) -> tuple[Any, ...]:
        return tuple([self.figure(e, e.state_at(self.tick), lag) for e in self.enemies])

    def meters(self, hero: Hero) -> tuple[Meter, ...]:
        if hero.hearts <= 0 and not self.over:
            return super().meters(hero)
        stun, dash = hero.may_stun_from - self.tick, hero.may_dash_from - self.tick
        return (
            Meter("Stun", min(1, 1 - stun / STUN_COOLDOWN)),
            Meter("Dash", min(1, 1 - dash / DASH_COOLDOWN)),
        )

    def status(self) -> Status:
        tense = any(enemy.state_at(self.tick) in (CHASE, ATTACK) for enemy in self.enemies)
        banner = self.banner if self.tick < self.banner_until else ""
        status = super().status()
        return status._replace(tense=tense, banner=status.banner or banner)

    def snapshot(self, lag: float = 0) -> Snapshot:
        snapshot = super().snapshot(lag)
        items = self.markings() | self.items
        return snapshot._replace(items=items, tiles=self.plan.solid | self.tiles)

    def markings(self) -> dict[int, str]:
        """What is drawn like an item, but cannot be picked up."""
        marks = {tile: enemy.tell for enemy in self.enemies for tile in enemy.marks(self)}
        if self.decoy is not None:
            marks[self.decoy] = DECOY
        return marks | self.plan.signs
