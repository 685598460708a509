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
        ('"gem": 1, "star": 1', '"gem": 4, "star": 2'),
        (
            "-to_best[tile]",
            "-to_best[tile] - 3 * sum(t == tile or t in game.neighbours(tile) for t in threats)",
        ),
        (
            "    return step\n",
            "    if any(from_me.get(threat, 99) <= 2 for threat in threats):\n"
            '        return [step, "stun" if game.me.can_stun else "dash"]\n'
            "    return step\n",
        ),
    ],
}


def answer_to(number: int) -> str:
    source = LESSONS[number - 1].starter
    for old, new in CHANGES[number]:
        source = changed(source, old, new)
    return source
