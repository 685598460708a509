from functools import cache

import pytest

from ai_maze.login.gallery import BACKGROUND_FILE, open_gallery
from face_auth import Background, Detector, describe
from tests.faces.portraits import portrait


@pytest.fixture(scope="session")
def look():
    return Detector().look


@pytest.fixture(scope="session")
def background():
    return Background.load(BACKGROUND_FILE)


@pytest.fixture(scope="session")
def seen(look):
    """What the detector makes of a drawn person's shot."""
    return cache(lambda person, shot=9: look(portrait(person, shot)))


@pytest.fixture(scope="session")
def samples(seen):
    return lambda person: [describe(seen(person, shot)) for shot in range(3)]


@pytest.fixture
def gallery(folders, samples):
    """Ann is drawn person 0, and Bo is person 1."""
    gallery = open_gallery(folders)
    gallery.enrol("ann", "Ann", samples(0))
    gallery.enrol("bo", "Bo", samples(1))
    return gallery
