def solve(maze):
    paths, seen = [[maze.start]], {maze.start}
    for path in paths:
        if path[-1] == maze.goal:
            return path
        for cell in maze.neighbours(path[-1]):
            if cell not in seen:
                seen.add(cell)
                paths.append([*path, cell])
    return None
