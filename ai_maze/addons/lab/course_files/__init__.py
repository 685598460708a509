"""Mazes as courses publish them: typed, in a spreadsheet, as a picture or for a micromouse."""
