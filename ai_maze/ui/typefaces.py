"""Names and streets in any script, from the system's fonts: pygame's own has little but Latin."""

from __future__ import annotations

import itertools
import unicodedata
from functools import cache, lru_cache
from operator import itemgetter

import pygame

from final_mazeT import BODY, JOINERS, Colour

Run = tuple[pygame.font.Font, str]  # a part of a line that one font draws

# Tried in turn for text that pygame's own font cannot draw: Windows', macOS's, then Linux's.
SYSTEM_FONTS = """segoeui nirmalaui microsoftyahei yugothic malgungothic leelawadeeui ebrima
    arialunicodems arialunicode pingfangsc hiraginosansgb kohinoordevanagari applesdgothicneo
    notosans notosans{script} dejavusans notosanscjksc wenquanyimicrohei droidsansfallback
    lohit{script} freesans"""
# Scripts whose letters join or change places, by the first word of their Unicode names.
SHAPED_SCRIPTS = {"arabic": "Arab", "hebrew": "Hebr", "devanagari": "Deva", "bengali": "Beng"}
SHAPED_SCRIPTS |= {"gurmukhi": "Guru", "gujarati": "Gujr", "oriya": "Orya", "tamil": "Taml"}
SHAPED_SCRIPTS |= {"telugu": "Telu", "kannada": "Knda", "malayalam": "Mlym", "sinhala": "Sinh"}
SHAPED_SCRIPTS |= {"thai": "Thai", "lao": "Laoo", "khmer": "Khmr", "myanmar": "Mymr"}
RIGHT_TO_LEFT = ("arabic", "hebrew")


@cache
def can_draw(face: str | None, letter: str) -> bool:
    import pygame.freetype  # it alone tells of missing letters, and plain text never needs it

    pygame.freetype.init()
    return None not in pygame.freetype.Font(face, BODY).get_metrics(letter)


def script_of(letter: str) -> str:
    """Empty for Latin letters, digits and signs."""
    word = unicodedata.name(letter, "latin").split()[0].lower()
    return word if unicodedata.category(letter)[0] in "LM" and word != "latin" else ""


def face_for(string: str, script: str) -> str | None:
    """The font file that draws most of a string; None is pygame's own."""
    letters = set(string) - set(JOINERS)
    if all(letter <= "ÿ" or can_draw(None, letter) for letter in letters):
        return None
    names = SYSTEM_FONTS.format(script=script).split()
    faces = filter(None, (pygame.font.match_font(name, True) for name in names))
    return max(faces, key=lambda face: sum(can_draw(face, c) for c in letters), default=None)


@cache
def font(size: int, face: str | None, tag: str) -> pygame.font.Font:
    loaded = pygame.font.Font(face, round(size * 0.72) if face else size)  # to look as large
    if tag:
        loaded.set_script(tag)
    return loaded


def backwards(string: str) -> str:
    """pygame lays letters out from the left only, but joins them properly in that order."""
    letters = [""]
    for letter in string:
        letters.append(letters.pop() + letter if unicodedata.combining(letter) else letter)
    return "".join(reversed(letters))


@lru_cache(maxsize=100)
def typeset(string: str, size: int) -> list[Run]:
    """A string cut where its script changes, each part with a font that draws it."""
    scripts = list(map(script_of, string))
    for index, letter in enumerate(string[1:], 1):
        between_words = letter == " " and scripts[index + 1 : index + 2] == [scripts[index - 1]]
        if between_words or letter in JOINERS or unicodedata.combining(letter):
            scripts[index] = scripts[index - 1]
    found = []
    for script, pairs in itertools.groupby(zip(scripts, string, strict=True), itemgetter(0)):
        part = "".join(letter for _, letter in pairs)
        pen = font(size, face_for(part, script), SHAPED_SCRIPTS.get(script, ""))
        found.append((pen, backwards(part) if script in RIGHT_TO_LEFT else part))
    return found


def ascent(pen: pygame.font.Font, part: str) -> int:
    """How far down its picture the baseline is. An accent on a capital pushes it further."""
    return max([pen.get_ascent(), *(letter[3] for letter in pen.metrics(part) if letter)])


class MixedFont:
    """Stands in for a font, for one line whose parts need different ones."""

    def __init__(self, string: str, size: int) -> None:
        self.runs = [(pen, part) for pen, part in typeset(string, size) if pen.size(part)[0]]

    def size(self, string: str) -> tuple[int, int]:
        sizes = [pen.size(part) for pen, part in self.runs]
        return sum(width for width, _ in sizes), max((height for _, height in sizes), default=0)

    def render(self, string: str, smooth: bool, colour: Colour) -> pygame.Surface:
        """The runs side by side on one baseline."""
        ascents = [ascent(pen, part) for pen, part in self.runs]
        images = [pen.render(part, smooth, colour) for pen, part in self.runs]
        tops = [max(ascents) - each for each in ascents]
        height = max(top + image.get_height() for top, image in zip(tops, images, strict=True))
        width, left = sum(image.get_width() for image in images), 0
        line = pygame.Surface((width, height), pygame.SRCALPHA)
        for top, image in zip(tops, images, strict=True):
            left = line.blit(image, (left, top)).right
        return line
