"""PINs: salted scrypt, with a growing wait after wrong tries. See docs/formats/pin.md."""

from __future__ import annotations

import hashlib
import hmac
import math
import secrets
import time
from dataclasses import dataclass
from pathlib import Path

from ai_maze.storage.errors import UserError
from ai_maze.storage.files import JsonFormat
from ai_maze.storage.folders import Folders
from ai_maze.storage.store import STORE, Document, Unreadable, is_number

SHORTEST, LONGEST = 4, 12  # digits
SALT_BYTES, HASH_BYTES = 16, 32
SCRYPT_COST = 2**14
FREE_TRIES = 3
FIRST_WAIT = 5  # seconds; it doubles with each further wrong try
LONGEST_WAIT = 300  # short enough that a classmate's guessing locks nobody out


class PinFormat(JsonFormat):
    def parse(self, data: bytes) -> Document:
        document = super().parse(data)
        try:
            sizes = [len(bytes.fromhex(document[key])) for key in ("salt", "hash")]
        except (KeyError, TypeError, ValueError) as error:
            raise Unreadable("is damaged") from error
        if sizes != [SALT_BYTES, HASH_BYTES]:
            raise Unreadable("is damaged")
        tries = ("wrong_tries", "last_wrong")
        return document | {key: 0 for key in tries if not is_number(document.get(key))}


FORMAT = PinFormat("pin", most_megabytes=1)


def tidy_pin(typed: str) -> str:
    """The PIN in ASCII digits, whichever keyboard typed it, or the reason it cannot be one."""
    digits = "".join(typed.split())
    if not (digits.isdecimal() and SHORTEST <= len(digits) <= LONGEST):
        raise UserError(f"A PIN is {SHORTEST} to {LONGEST} digits.")
    return "".join(str(int(digit)) for digit in digits)


def scramble(pin: str, salt: bytes) -> bytes:
    return hashlib.scrypt(pin.encode(), salt=salt, n=SCRYPT_COST, r=8, p=1, dklen=HASH_BYTES)


def wait_after(wrong_tries: float) -> float:
    """The seconds until the next try is heard."""
    if wrong_tries < FREE_TRIES:
        return 0
    return min(FIRST_WAIT * 2.0 ** min(wrong_tries - FREE_TRIES, 16), LONGEST_WAIT)


@dataclass(frozen=True)
class Pin:
    """One PIN's file. `set` and `check` take a moment, so screens call them on a worker."""

    path: Path

    @classmethod
    def of(cls, folders: Folders, key: str) -> Pin:
        return cls(folders.pin_file(key))

    @classmethod
    def of_owner(cls, folders: Folders) -> Pin:
        return cls.of(folders, "laptop-owner")  # no player's key has a hyphen

    @property
    def is_set(self) -> bool:
        return self.path.exists()

    def set(self, typed: str) -> None:
        salt = secrets.token_bytes(SALT_BYTES)
        FORMAT.save(self.path, {"salt": salt.hex(), "hash": scramble(tidy_pin(typed), salt).hex()})

    def check(self, typed: str) -> None:
        """Return if this is the PIN. Otherwise count the try, and raise a UserError."""
        saved, now = FORMAT.read(self.path), time.time()
        # A last try in the future means that the clock was put back: no reason to wait.
        since = now - saved["last_wrong"]
        if 0 <= since < (wait := wait_after(saved["wrong_tries"])):
            raise UserError(f"Too many wrong tries. Wait {math.ceil(wait - since)} s.")
        scrambled = scramble(tidy_pin(typed), bytes.fromhex(saved["salt"]))
        if hmac.compare_digest(scrambled, bytes.fromhex(saved["hash"])):
            if saved["wrong_tries"]:  # later, so that a full disk cannot keep anyone out
                STORE.later(lambda: self.note(wrong_tries=0), "the count of wrong PINs")
            return
        self.note(wrong_tries=saved["wrong_tries"] + 1, last_wrong=now)
        wait = wait_after(saved["wrong_tries"] + 1)
        raise UserError("That is not the PIN." + f" Wait {wait:.0f} s to try again." * bool(wait))

    def note(self, **tries: float) -> None:
        FORMAT.update(self.path, lambda document: document.update(tries))
