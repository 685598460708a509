"""The files that a pupil starts from."""

BOT_REFERENCE = """\
# What move(game) may return
#   "up", "down", "left", "right"    or a neighbouring tile, such as (3, 5)
#   "stun", "dash"                   None to wait, or a list: ["left", "stun"]
#
# What it may look at. A tile is (x, y), counted from the top left corner.
#   game.me          .tile  .hearts  .can_stun  .can_dash
#   game.goal        the tile to head for, or None in a mode that has none
#   game.enemies     each has .tile  .kind  .state  .harmful
#   game.items       each has .tile  .kind
#   game.floors      spikes, bogs and so on; each has .tile  .kind  .danger (0 to 1)
#   game.others      the other heroes, like game.me
#   game.neighbours(tile)   the tiles that one step reaches
#   game.is_wall(tile)   game.width   game.height   game.seconds   game.score
#   game.random      use it like the random module, and a game repeats exactly
#   print(game)      draws the maze in letters
"""

BOT = f"""\
# A bot for AI Maze. The game calls move() whenever your hero has a choice to make.

visits = {{}}  # variables out here last for one game


def move(game):
    here = game.me.tile
    visits[here] = visits.get(here, 0) + 1
    target = game.goal or nearest(here, [item.tile for item in game.items])

    # Step where it has been least and, of those tiles, nearest to the target.
    # It wastes many steps and never runs away. Can you do better?
    step = min(game.neighbours(here), key=lambda t: (visits.get(t, 0), distance(t, target)))

    for enemy in game.enemies:
        if enemy.harmful and distance(enemy.tile, here) <= 2:
            return [step, "stun"]
    return step


def distance(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def nearest(here, tiles):
    return min(tiles, key=lambda tile: distance(tile, here), default=here)


{BOT_REFERENCE}"""

SOLVER = """\
# A solver for AI Maze. It returns the cells from start to goal, or None if there is no route.
#
#   maze.start, maze.goal     cells; a cell is (x, y)
#   maze.neighbours(cell)     the cells that one step reaches. Each call counts as an expansion.
#   maze.cost(cell, next)     what that step costs: 1, or more into mud


def solve(maze):
    frontier = [maze.start]  # cells that have been found, and not yet looked at
    came_from = {maze.start: None}
    while frontier:
        # Taking the oldest is breadth-first search. What if you took the newest? The cheapest?
        cell = frontier.pop(0)
        if cell == maze.goal:
            return path_to(cell, came_from)
        for neighbour in maze.neighbours(cell):
            if neighbour not in came_from:
                came_from[neighbour] = cell
                frontier.append(neighbour)
    return None


def path_to(cell, came_from):
    path = []
    while cell is not None:
        path.append(cell)
        cell = came_from[cell]
    return path[::-1]
"""

TEMPLATES = {"bot": BOT, "solver": SOLVER}
