import threading

import pygame
import pytest

from ai_maze.addons.lab.board import figures, status
from ai_maze.addons.lab.lab_scene import LabScene
from ai_maze.addons.lab.lanes import FRONTIER, ROUTE
from ai_maze.addons.lab.solver_table import SOLVERS
from ai_maze.addons.lab.study import Searcher, Study
from ai_maze.addons.lab.viewport import PALETTE
from ai_maze.search.carvers import Carving
from ai_maze.search.maze import FLOOR, MUD, WALL
from final_mazeT import STORE, PlayScene, TitleScene
from tests.addons.lab.student import Student
from tests.search.mazes import pictured

FIELD = pictured(".......", ".S...G.", ".......")


@pytest.fixture
def student(player, tmp_path):
    student = Student(player, tmp_path, "Search Lab", "Race")
    student.press(pygame.K_6)
    student.drop(FIELD)
    return student


def test_stepping_scrubbing_and_playing(student, player):
    playback = student.lab.playback
    student.press(pygame.K_1, pygame.K_HOME, pygame.K_RIGHT)
    assert (playback.step, playback.playing, student.colour(2, 1)) == (1, False, FRONTIER)
    student.press(pygame.K_LEFT)
    assert student.colour(2, 1) == PALETTE.floor
    player.click(student.lab.track.center)
    assert playback.step == pytest.approx(playback.steps / 2, abs=0.5)
    student.press(pygame.K_HOME, *[pygame.K_PAGEDOWN] * 5, pygame.K_SPACE)
    player.wait(2.3)
    assert (playback.speed, playback.step) == (1, 2)
    student.press(*[pygame.K_PAGEUP] * 15)
    assert playback.finished
    assert player.shell.screen.get_at(student.at(3.5, 1))[:3] == ROUTE


@pytest.mark.parametrize("key", [pygame.K_3, pygame.K_6, pygame.K_8])
def test_a_step_looks_the_same_from_before_and_from_after(student, player, key):
    pictures = []
    for keys in ([pygame.K_HOME], [pygame.K_END, pygame.K_HOME]):
        student.press(key)
        student.press(*keys, pygame.K_RIGHT, pygame.K_RIGHT)
        pictures.append(pygame.image.tobytes(player.shell.screen, "RGB"))
    assert pictures[0] == pictures[1]


def test_a_race_has_at_most_four_and_a_row_for_each(student, player):
    student.drop(pictured("S~G", "..."))
    player.choose("Race Depth-first", "Race Greedy", "Race Dijkstra", "Race Breadth-first")
    student.settle()
    student.press(pygame.K_END)
    assert [solver.name for solver in student.lab.searcher.solvers] == [
        "dfs",
        "greedy",
        "dijkstra",
        "bfs",
    ]
    assert len(student.lab.board.frames) == 4
    assert student.results()[2][:4] == ["4", "no, +2", "4", "yes"]
    assert student.results()[3][:4] == ["2", "yes", "6", "no, +2"]


def test_hovering_tells_g_h_and_f(student, player):
    student.press(pygame.K_END)
    player.send(pygame.MOUSEMOTION, pos=student.at(2, 0))
    board = student.lab.board
    lane = board.lanes[0]
    node = lane.node_at(*board.pointer)
    assert status(lane, node) == "(2,0): on the frontier, from (2,1)"
    assert figures(lane, node) == "g = 2, h = 4, f = 6"


def test_the_result_follows_each_edit_and_undo_takes_back_a_stroke(student):
    student.drag((3, 0), (3, 1))
    assert student.results()[0][0] == "6"
    student.drag((3, 2))
    assert student.results()[0][0] == "no path"
    student.drag((3, 1))  # begun on a wall, it erases
    student.press(pygame.K_m)
    student.drag((4, 0), (4, 2))
    assert student.results()[0][:3] == ["4", "yes", "8"]
    student.press(pygame.K_z)
    student.drag((5, 1), (6, 1), (6, 0))
    student.drag((1, 1), (2, 1), (3, 0))  # not into the wall
    assert (student.lab.study.maze.start, student.lab.study.maze.goal) == (9, 6)
    assert student.results()[0][:3] == ["5", "yes", "5"]


def test_thin_walls_go_only_between_cells(student):
    student.drop(Carving("dfs", 3, 3, 1, 0).maze)
    student.drag((2, 0.8), (2, 6))
    assert student.results()[0][0] == "no path"
    student.drag((1.7, 3), (5, 3), button=3)
    assert student.lab.study.maze.tiles[:, 2].tolist() == [1, 1, 1, 0, 1, 1, 1]


def test_editing_by_keyboard_alone(student):
    right, enter = pygame.K_RIGHT, pygame.K_RETURN
    student.press(pygame.K_k, right, enter, pygame.K_m, right, enter, right, pygame.K_g)
    maze = student.lab.study.maze
    assert (maze.tiles[1, 2:5].tolist(), maze.xy(maze.goal)) == ([WALL, MUD, FLOOR], (4, 1))
    student.press(pygame.K_ESCAPE)
    assert not student.lab.editor.by_keys


def test_zoom_keeps_the_tile_under_the_mouse_and_pan_moves_the_maze(student, player):
    student.drop(Carving("prim", 120, 60, 0, 0).maze)
    board, place = student.lab.board, student.at(100, 60)
    fitted = board.view
    player.send(pygame.MOUSEMOTION, pos=place)
    for _ in range(6):
        player.send(pygame.MOUSEWHEEL, y=1)
    assert board.view.scale > 4 * fitted.scale
    assert student.at(100, 60) == pytest.approx(place, abs=board.view.scale / 2)
    target = student.at(105, 62)
    student.drag((100, 60), (105, 62), button=2)
    assert student.at(100, 60) == pytest.approx(target, abs=1)
    student.press(pygame.K_f)
    assert board.view == fitted


def test_unconnected_points_offer_more(student, player):
    student.drop(pictured("S" + "." * 40 + "G"))
    student.press(pygame.K_8)
    student.lab.resample(points=50, distance=1)
    student.press(pygame.K_END)
    assert "more points" in student.lab.advice()
    student.press(*[pygame.K_o] * 4)
    assert (student.lab.study.sampling.points, student.lab.advice()) == (800, "")
    assert student.results()[0][1] == "off grid"


def test_carving_follows_the_choices(student, player):
    player.choose("New")
    player.click(player.scene.settings["Carved by"].rect.move(-24, 0).midright)
    player.click(player.scene.seed_box.rect.center)
    player.type("x2")
    player.choose("Search this maze")
    student.settle()
    assert (student.lab.study.maze.tiles == Carving("prim", 24, 12, 0.15, 72).maze.tiles).all()


def test_saving_loading_and_exporting(student, player, folders):
    student.drag((3, 1))
    player.press(pygame.K_ESCAPE, pygame.K_ESCAPE)
    assert player.scene.title == "Leave the lab?"
    player.choose("Cancel", "Race")
    student.lab = player.scene
    player.choose("Save")
    player.type("/../é")
    player.choose("Save")
    STORE.flush()
    player.choose("PNG", "Clear", "Load", "dropped____é")
    student.settle()
    assert student.lab.study.maze.tiles[1, 3] == WALL
    STORE.flush()
    assert (folders.mazes / "dropped____é search-1.png").read_bytes().startswith(b"\x89PNG")
    player.choose("Save", "Save")
    assert player.scene.title == "Replace it?"
    player.press(*[pygame.K_ESCAPE] * 4)
    assert isinstance(player.scene, TitleScene)


def test_a_file_may_be_dropped_on_the_list(student, player):
    player.choose("Load")
    student.drop(pictured("S.G"))
    assert student.lab.study.maze.columns == 3


def test_a_bad_file_leaves_the_maze_alone(student, player, tmp_path):
    (path := tmp_path / "bad.txt").write_text("1 1\n7")
    maze = student.lab.study.maze
    player.send(pygame.DROPFILE, file=str(path))
    player.until(lambda: "line 2" in getattr(player.scene, "message", ""))
    student.press(pygame.K_ESCAPE)
    assert student.lab.study.maze is maze


def test_a_maze_dropped_on_the_main_menu_opens_the_lab(player, tmp_path):
    (path := tmp_path / "Two.TXT").write_text("2 1\n10\n11")
    player.send(pygame.DROPFILE, file=str(path))
    player.until(lambda: isinstance(player.scene, LabScene))
    assert (player.scene.study.name, player.scene.study.maze.columns) == ("Two", 2)


def test_playing_a_maze_stays_out_of_the_profile(student, player, visit):
    player.choose("Play it")
    assert isinstance(player.scene, PlayScene)
    player.wait(1.5)
    player.hold(pygame.K_RIGHT)
    player.wait(2.5)
    result = visit.game.stats.history[-1]
    assert (result.mode, result.won, result.variant[:7]) == ("lab", True, "dropped")
    assert visit.game.stats.averages.levels == 0
    student.press(pygame.K_ESCAPE)


@pytest.mark.parametrize(
    ("row", "why"), [("S#G", "no path"), ("S" + "." * 512 + "G", "up to 512×512 tiles")]
)
def test_a_maze_that_cannot_be_played_says_why(student, player, row, why):
    student.drop(pictured(row))
    player.choose("Play it")
    assert why in player.scene.message


def test_an_endless_search_blocks_nothing_and_is_abandoned():
    abandoned = threading.Event()

    def endless(maze, tuning):
        try:
            while True:
                yield 1, 0, 0
        finally:
            abandoned.set()

    searcher = Searcher(Study(FIELD, "field"), [SOLVERS["astar"]._replace(search=endless)])
    assert searcher.collect() is None
    searcher.solvers = [SOLVERS["bfs"]]
    while not (race := searcher.collect()):
        pass
    assert race.runs[0].length == 4
    assert abandoned.wait(5)
    searcher.close()
