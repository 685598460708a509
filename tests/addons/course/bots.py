"""Each lesson's file, as a pupil who follows its hints would change it."""

from ai_maze.addons.course.lessons import LESSONS
from tests.addons.course.solvers import changed

CHANGES = {
    1: [('return "left"', 'return "right"')],
    2: [('return "right"', 'return "down" if game.is_wall((x + 1, y)) else "right"')],
    3: [("game.random.choice(ways)", "min(ways, key=lambda tile: visits.get(tile, 0))")],
    4: [
        (
            "pass\n",
            "if near not in steps:\n"
            "                steps[near] = steps[tile] + 1\n"
            "                queue.append(near)\n",
        )
    ],
    5: [("away <= 5:\n", 'away <= 2:\n            return [step, "stun"]\n')],
    6: [
        (
            "danger = 0 ",
            "gaps = [distance(tile, e.tile) for e in game.enemies if e.harmful]\n"
            "    danger = sum(40 / (1 + gap) for gap in gaps if gap < 6)\n"
            "    danger += 4 - len(game.neighbours(tile)) ",
        ),
        (
            "return max(game.neighbours(game.me.tile), key=lambda tile: score(tile, game))",
            "step = max(game.neighbours(game.me.tile), key=lambda tile: score(tile, game))\n"
            "    if any(e.harmful and distance(e.tile, game.me.tile) <= 2 for e in game.enemies):\n"
            '        return [step, "stun" if game.me.can_stun else "dash"]\n'
            "    return step",
        ),
    ],
}


def answer_to(number):
    source = LESSONS[number - 1].starter
    for old, new in CHANGES[number]:
        source = changed(source, old, new)
    return source
