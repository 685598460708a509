"""The perks, and the heroes who start with some."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from ai_maze.addons.descent.enemy import Thinker
from ai_maze.addons.descent.rules import STATUE, RoomWorld
from ai_maze.addons.descent.run import Perk
from ai_maze.addons.descent.terrain import GOLD, MUD, SNARE
from final_mazeT import ITEMS, MOST_HEARTS, Hero, ticks

MAGNET_REACH, CHAIN_REACH, DOMINO_REACH = 3, 5, 5  # tiles
RANSOM, SMASHES_A_HEART = 30, 10
BRIEF = ticks(2.5)  # of the dizziness that a perk gives


def within(world: RoomWorld, tile: int, steps: int) -> list[int]:
    distances = world.grid.field_to(tile)
    return [other for other in world.grid.floor if distances[other] <= steps]


def attract(world: RoomWorld, hero: Hero) -> None:
    for tile, kind in list(world.items.items()):
        if kind == GOLD and world.grid.manhattan(tile, hero.tile) <= MAGNET_REACH:
            del world.items[tile]
            hero.score += ITEMS[GOLD].points
            world.emit(GOLD, tile)
            world.earn(hero)


def splatter(world: RoomWorld, hero: Hero) -> None:
    inner = within(world, hero.tile, 1)
    world.spill(tile for tile in within(world, hero.tile, 2) if tile not in inner)


def sink(world: RoomWorld, enemy: Thinker) -> None:
    if world.tiles.get(enemy.tile) == MUD and world.tick >= enemy.wary_until:
        world.daze(enemy, BRIEF)


def barge(world: RoomWorld, hero: Hero) -> None:
    for enemy in world.enemies_near(hero, 1.1) if hero.dashing else ():
        if world.tick >= enemy.stunned_until:
            world.hold(enemy)
            world.fire("on_stunned", enemy)


def hammer(world: RoomWorld, hero: Hero) -> None:
    for enemy in world.enemies_near(hero, 1.5):
        world.daze(enemy, BRIEF)


def chain(world: RoomWorld, enemy: Thinker) -> None:
    for other in world.enemies_near(enemy, CHAIN_REACH):
        if world.tick >= other.stunned_until and not other.boss:
            world.hold(other)
            world.fire("on_stunned", other)


def freeze(world: RoomWorld, enemy: Thinker) -> None:
    if not enemy.boss:
        enemy.chase_pace += 3


def rob(world: RoomWorld, enemy: Thinker) -> None:
    world.drop_coins(enemy.tile, 2)


def echo(world: RoomWorld, hero: Hero) -> None:
    world.after(ticks(2), partial(world.shock, hero))


def leave_decoy(world: RoomWorld, hero: Hero) -> None:
    world.decoy = hero.tile
    world.after(ticks(2), partial(setattr, world, "decoy", None))


def leap(world: RoomWorld, hero: Hero) -> None:
    hero.dash_tiles *= 2


def set_snare(world: RoomWorld, hero: Hero) -> None:
    world.lay(SNARE, [hero.tile], ticks(40))


def spring_snare(world: RoomWorld, enemy: Thinker) -> None:
    if world.tiles.get(enemy.tile) == SNARE:
        del world.tiles[enemy.tile]
        world.daze(enemy)


def petrify(world: RoomWorld, hero: Hero) -> None:
    hero.boosts[STATUE] = world.tick + ticks(3)


def flash(world: RoomWorld, hero: Hero) -> None:
    for enemy in world.enemies:
        if not enemy.boss:
            world.hold(enemy, ticks(1.2))


def recharge(world: RoomWorld, hero: Hero) -> None:
    hero.may_stun_from = hero.may_dash_from = world.tick


def charge(world: RoomWorld, hero: Hero) -> None:
    hero.may_stun_from -= ticks(1.5)


def topple(world: RoomWorld, enemy: Thinker) -> None:
    for other in world.enemies_near(enemy, DOMINO_REACH):
        world.daze(other)


def feast(world: RoomWorld, hero: Hero) -> None:
    if world.run.smashed % SMASHES_A_HEART == 0 and hero.hearts < MOST_HEARTS:
        hero.hearts += 1
        world.emit("heart", hero.tile)


def rampage(world: RoomWorld, hero: Hero) -> None:
    hero.safe_until = max(hero.safe_until, world.tick + ticks(3))
    hero.may_dash_from = world.tick


def pay_ransom(world: RoomWorld, hero: Hero) -> bool:
    paid = world.run.coins >= RANSOM
    world.run.coins -= RANSOM * paid
    return paid


def rise(world: RoomWorld, hero: Hero) -> bool:
    if hero.hearts > 1:
        return False
    hero.hearts = 2
    world.run.perks.remove(PHOENIX.name)
    world.run.locked.append(PHOENIX.name)
    world.perks = [perk for perk in world.perks if perk is not PHOENIX]
    world.say("You rise from the ashes")
    return True


PHOENIX = Perk("Phoenix", "Once, a last hit leaves you with two hearts.", "mimic", saves=rise)
PERKS = {
    perk.name: perk
    for perk in (
        Perk("Magnet", "Coins near you fly to you, even through walls.", on_step=attract),
        Perk("Battery", "Each coin recharges a quarter of your stun.", on_coin=charge),
        Perk("Piggy Bank", f"A hit costs {RANSOM} coins, if you have them.", saves=pay_ransom),
        Perk("Pickpocket", "Whatever you stun drops two coins.", on_stunned=rob),
        Perk("Mudslinger", "Your stun throws a ring of mud round you.", on_stun=splatter),
        Perk("Waders", "Mud speeds you up instead of slowing you.", wades=True),
        Perk("Quicksand", "Any enemy that steps in mud turns dizzy.", "ripple", on_enemy_step=sink),
        Perk("Bulldozer", "Your dash stuns whatever it passes through.", on_step=barge),
        Perk("Long Jump", "Your dash goes twice as far.", on_dash=leap),
        Perk("Decoy", "Your dash leaves a double for them to chase.", on_dash=leave_decoy),
        Perk("Ghost Step", "Your dash goes through thin walls.", "diver", phases=True),
        Perk("Hammer", "A stun at arm's length turns enemies dizzy.", "boar", on_stun=hammer),
        Perk("Lightning", "Your stun jumps from enemy to enemy.", on_stunned=chain),
        Perk("Frostbite", "Whatever you stun is slower for good.", "fox", on_stunned=freeze),
        Perk("Echo", "Your stun goes off again two seconds later.", "bat", on_stun=echo),
        Perk(
            *("Trapper", "Each key leaves a snare that turns an enemy dizzy."),
            on_key=set_snare,
            on_enemy_step=spring_snare,
        ),
        Perk("Flashbulb", "Each key stuns the whole floor for a moment.", on_key=flash),
        Perk("Second Wind", "Each key recharges your stun and dash.", on_key=recharge),
        Perk("Statue", "Stand still to be safe and unseen a while.", "crawler", on_rest=petrify),
        Perk("Domino", "Outwit one, and those near it turn dizzy too.", "twin", on_outwit=topple),
        Perk("Feast", f"Every {SMASHES_A_HEART}th smash heals a heart.", on_smash=feast),
        Perk("Rampage", "A smash gives a dash and 3 safe seconds.", "oracle", on_smash=rampage),
        Perk("Thorns", "Whatever hits you turns dizzy.", on_hit=RoomWorld.daze),
        PHOENIX,
    )
}


class Character(NamedTuple):
    """Each gives up hearts for its perks."""

    hearts: int
    perks: tuple[str, ...]
    floor: int  # that unlocks it


CHARACTERS = {
    "Scout": Character(5, (), 0),
    "Mudlark": Character(3, ("Waders", "Mudslinger"), 4),
    "Miser": Character(2, ("Magnet", "Piggy Bank"), 7),
    "Phantom": Character(2, ("Ghost Step", "Decoy"), 10),
}
