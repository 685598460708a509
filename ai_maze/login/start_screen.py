"""The first screen, and logging in from it by face or by PIN."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface

from ai_maze.addon import Catalog
from ai_maze.login import players, privacy
from ai_maze.login.advice import POOR_LIGHT, Advice
from ai_maze.login.camera_scene import COLUMN, FaceCameraScene
from ai_maze.login.face_camera import FaceCamera
from ai_maze.login.forms import Action, AskPin, Roster
from ai_maze.login.owner import open_owners_screen
from ai_maze.login.pins import Pin
from ai_maze.login.registration import RegisterScene
from ai_maze.storage.laptop import Laptop
from ai_maze.storage.names import GUEST, Player
from ai_maze.ui.drawing import backdrop, lettering, paint_player, paragraph, sprite, stamp, text
from ai_maze.ui.scenes import Button, Scene, Shell, Widget, arrange
from ai_maze.ui.screens import tell
from ai_maze.ui.sound import EFFECTS
from ai_maze.ui.theme import ACCENT, BODY, GOLD, GOOD, HUGE, MARGIN, MUTED, SMALL, TEXT, WIDTH
from final_mazeT import DOWN

if TYPE_CHECKING:
    from face_auth import Attempt, Gallery, Sighting

OTHER_WAYS = "Or use your PIN (P), or play as a guest (G)."
NO_PIN = (
    "{name} has no PIN. Log in by face, or ask the laptop's owner to set one: Owner, then Players."
)


class StartScreen(FaceCameraScene):
    """Stops the shell once someone is in, and leaves them in `player`."""

    title = "Who is playing?"
    help = "Arrows or mouse: choose     Enter: confirm     Alt+Enter: full screen"
    menu_top = 172

    def __init__(self, shell: Shell, face_camera: FaceCamera, catalog: Catalog) -> None:
        super().__init__(shell, face_camera)
        self.folders, self.catalog = face_camera.folders, catalog
        self.player: Player | None = None
        self.anyone = self.any_face = False
        shell.sound.muted = Laptop.load(self.folders).mute
        if not players.registered_keys(self.folders):
            self.menu.index = 1  # Register

    def enter(self) -> None:
        self.anyone = bool(players.registered_keys(self.folders))
        self.any_face = any(self.folders.faces.glob("*.npz"))
        super().enter()

    def close(self) -> None:
        self.face_camera.close()

    def back(self) -> None:
        """Esc goes to Quit, so that one press too many does not close the game."""
        self.menu.select(next(widget for widget in self.menu.widgets if widget.label == "Quit"))

    def admit(self, player: Player) -> None:
        self.player = player
        self.shell.stop()

    @property
    def by_face(self) -> bool:
        return self.any_face and self.face_camera.usable

    def rows(self) -> list[list[Widget]]:
        shell, guest = self.shell, partial(self.admit, GUEST)
        how = "With your face" if self.by_face else "With your PIN"
        how = how if self.anyone else "Nobody is registered yet"
        return [
            [Button("Log in", self.log_in, how, pygame.K_l, colour=ACCENT)],
            [Button("Register", self.register, "Get a save of your own", pygame.K_r, colour=GOOD)],
            [Button("Play as guest", guest, "All guests share one save", pygame.K_g, colour=GOLD)],
            [Button("Use a PIN", self.list_players, hotkey=pygame.K_p), self.torch_button()],
            [
                Button("Privacy", lambda: shell.push(privacy.PrivacyScene(shell, self.folders))),
                Button("Owner", partial(open_owners_screen, shell, self.folders, self.catalog)),
                Button("Quit", shell.quit),
            ],
        ]

    def status(self) -> tuple[str, str]:
        face_camera = self.face_camera
        if face_camera.fault:
            return "You can still play", "Press G to play as a guest, or P to use your PIN."
        if not face_camera.ready:
            return "", ""
        if face_camera.boxes:
            headline = "There you are"
            detail = (
                "Choose Log in, or Register if you are new."
                if self.anyone
                else "Choose Register, or just play as a guest."
            )
        elif face_camera.advice and face_camera.advice in POOR_LIGHT:
            headline, detail = face_camera.advice.value
        else:
            headline, detail = "Look at the camera", ""
        return headline, self.face_problems() or detail

    def face_problems(self) -> str:
        if not (problems := self.face_camera.problems):
            return ""
        others = ", ".join(problem.key for problem in problems[1:])
        more = f" Nor can these be read: {others}." * bool(others)
        return f"{problems[0]} That player can use their PIN; the owner can set one.{more}"

    def draw_content(self, screen: Surface) -> None:
        first = text(screen, "AI ", (MARGIN, 44), HUGE, ACCENT)
        text(screen, "MAZE", first.topright, HUGE)
        text(screen, self.title, (MARGIN + 2, 130), BODY, MUTED)
        paragraph(screen, privacy.IN_BRIEF, COLUMN.move(0, 444), SMALL)

    def log_in(self) -> None:
        if self.by_face:
            self.shell.push(Recognising(self))
        elif self.anyone:
            self.list_players()
        else:
            self.register()

    def register(self) -> None:
        self.shell.push(RegisterScene(self.shell, self.face_camera, self.admit))

    def list_players(self) -> None:
        self.shell.push(Roster(self.shell, "Who are you?", self.folders, self.ask_pin))

    def ask_pin(self, player: Player) -> None:
        pin, admit = Pin.of(self.folders, player.key), partial(self.admit, player)
        if pin.is_set:
            message = "Type your PIN. If you have forgotten it, the owner can set a new one."
            self.shell.push(AskPin(self.shell, player.name, message, pin, admit))
        else:
            tell(self.shell, "No PIN", NO_PIN.format(name=player.name))


class Recognising(FaceCameraScene):
    """One attempt. Another takes a key press, so waiting here gives a stranger no more tries."""

    title = "Logging in"
    FRAME_GAP = 0.1  # seconds; frames that are closer together are one picture, not several
    PATIENCE = 12  # seconds without a face
    ADVISE_AFTER = 1.5  # seconds; most logins are over by then
    DOTS = 4

    def __init__(self, door: StartScreen) -> None:
        super().__init__(door.shell, door.face_camera)
        self.door = door
        self.attempt: Attempt | None = None
        self.due = 0.0  # the time from which a frame counts again
        self.waited = self.faceless = 0.0  # seconds
        self.nobody_known = False  # every face file is damaged
        self.outcome: tuple[str, str] | None = None

    def rows(self) -> list[list[Widget]]:
        door = self.door
        again = Button(
            "Try again", self.again, "Face the camera squarely", pygame.K_l, colour=ACCENT
        )
        ways_in: list[list[Widget]] = [
            [Button("Use a PIN", partial(self.leave_for, door.list_players), hotkey=pygame.K_p)],
            [Button("Register", partial(self.leave_for, door.register), hotkey=pygame.K_r)],
            [Button("Play as guest", partial(door.admit, GUEST), hotkey=pygame.K_g)],
        ]
        last: list[Widget] = [self.torch_button(), Button("Back", self.back, aside="Esc")]
        return [[again], *ways_in, last] if self.outcome else [last, *ways_in]

    def leave_for(self, other_way: Action) -> None:
        self.shell.pop()
        other_way()

    def again(self) -> None:
        self.leave_for(self.door.log_in)

    def enter(self) -> None:
        super().enter()
        self.face_camera.job = None if self.outcome else self.watch

    def close(self) -> None:
        self.face_camera.job = None

    def watch(self, sighting: Sighting, gallery: Gallery, time: float) -> None:
        """On the camera's worker."""
        from face_auth import Attempt

        self.attempt = self.attempt or Attempt()
        self.nobody_known = not gallery.names
        if time >= self.due and (match := gallery.identify(sighting)):
            self.due, self.faceless = time + self.FRAME_GAP, 0
            self.attempt.add(match)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.outcome or not self.attempt:
            return
        self.waited += seconds
        self.faceless += 0 if self.face_camera.fault else seconds
        over = self.attempt.over  # first, since the worker may find a winner at any moment
        if winner := self.attempt.winner:
            self.face_camera.job = None
            self.shell.push(Welcome(self, players.player_of(self.door.folders, winner.key)))
        elif over or self.nobody_known:
            self.give_up("Not recognised", self.door.face_problems() or self.cure())
        elif self.faceless > self.PATIENCE:
            self.give_up("No face was seen", self.cure())

    def cure(self) -> str:
        if advice := self.face_camera.advice:
            return f"{advice.headline}. {advice.detail}\n{OTHER_WAYS}"
        return f"New here? Register. If not, face the camera and try again.\n{OTHER_WAYS}"

    def give_up(self, title: str, advice: str) -> None:
        self.title, self.outcome, self.menu.index = title, (title, advice), 0
        self.enter()

    def progress(self) -> tuple[int, int]:
        if self.outcome or not self.attempt:
            return 0, 0
        return round(self.attempt.progress * self.DOTS), self.DOTS

    def status(self) -> tuple[str, str]:
        if self.outcome:
            return self.outcome
        if self.face_camera.fault or not self.attempt:
            return "Waiting for the camera", ""
        advice, overdue = self.face_camera.advice, self.waited > self.ADVISE_AFTER
        if advice and (overdue or advice in (Advice.NO_FACE, Advice.SIDE_BY_SIDE)):
            return advice.headline, f"{advice.detail}\n{OTHER_WAYS}"
        return "Look at the camera", OTHER_WAYS if overdue else "Looking for you..."


class Welcome(Scene):
    """Goes on by itself in a moment, unless the player turns to "Not me"."""

    SECONDS = 3.0

    def __init__(self, recognising: Recognising, player: Player) -> None:
        super().__init__(recognising.shell)
        self.recognising, self.title = recognising, f"Welcome, {player.name}"
        self.left: float | None = self.SECONDS
        self.play = Button("Play", partial(recognising.door.admit, player), aside="Enter")
        buttons = [self.play, Button("Not me", self.back, aside="Esc")]
        arrange(buttons, Rect(WIDTH // 2 - 290, 450, 280, 56), columns=2, gap=20)
        self.set_menu(buttons)
        self.shell.sound.play(EFFECTS["heart"])

    def back(self) -> None:
        self.shell.pop()
        self.recognising.give_up("Sorry, wrong player", "Use your PIN, or register if you are new.")

    def update(self, seconds: float) -> None:
        if self.left is None or self.menu.selected is not self.play:
            self.left = None
            return
        self.left -= seconds
        if self.left <= 0:
            self.play.activate()

    def draw(self, screen: Surface) -> None:
        screen.blit(backdrop(), (0, 0))
        stamp(screen, sprite(paint_player, 150, DOWN), (WIDTH / 2, 200))
        room = WIDTH - 2 * MARGIN
        size = next((s for s in (84, 64) if lettering(self.title, s, TEXT).get_width() < room), 44)
        text(screen, self.title, (WIDTH / 2, 350), size, TEXT, "center", room)
        if self.left is not None:
            countdown = f"Starting in {math.ceil(self.left)}"
            text(screen, countdown, (WIDTH / 2, 550), BODY, MUTED, "center")
        self.menu.draw(screen)
