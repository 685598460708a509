import pygame

from ai_maze.addons.lab import formats, table


class Student:
    """Someone at the lab's screen."""

    def __init__(self, player, tmp_path, *labels):
        self.player, self.folder = player, tmp_path
        player.choose(*labels)
        self.lab = player.scene
        self.settle()

    def settle(self):
        lab = self.lab
        self.player.until(
            lambda: self.player.scene is lab and not lab.searcher.changed and lab.board.race
        )

    def drop(self, maze):
        (path := self.folder / "dropped.maze").write_bytes(formats.encode_lab_file(maze))
        self.player.send(pygame.DROPFILE, file=str(path))
        self.settle()

    def at(self, x, y):
        left, top = self.lab.board.frames[0].topleft
        across, down = self.lab.board.view.to_pixels((x + 0.5, y + 0.5))
        return round(left + across), round(top + down)

    def colour(self, x, y):
        """Beside the middle of a tile, clear of its number."""
        return tuple(self.player.shell.screen.get_at(self.at(x + 0.42, y + 0.42)))[:3]

    def drag(self, *spots, button=1):
        places = [self.at(*spot) for spot in spots]
        self.player.send(pygame.MOUSEBUTTONDOWN, pos=places[0], button=button)
        for place in places[1:]:
            self.player.send(pygame.MOUSEMOTION, pos=place)
        self.player.send(pygame.MOUSEBUTTONUP, pos=places[-1], button=button)
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.player.press(key)
            self.settle()

    def results(self):
        race = self.lab.board.race
        rows = (table.entries(race, run, self.lab.playback.step) for run in race.runs)
        return [[words for words, _ in row] for row in rows]
