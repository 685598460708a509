import textwrap

import pytest


@pytest.fixture
def write(tmp_path):
    """Saves a pupil's file in a folder with an awkward name."""

    def save(source, name="bot.py"):
        file = tmp_path / "Zoë 山田's" / name
        file.parent.mkdir(exist_ok=True)
        file.write_text(textwrap.dedent(source).lstrip("\n"), encoding="utf-8")
        return file

    return save
