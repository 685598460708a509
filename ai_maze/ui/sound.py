"""The game's synthesiser and its sounds, as add-ons take them."""

from final_mazeT import BELL, EFFECTS, MENU_SONG, NOISE, REED, SINE, Song, Tone, jingle
