"""The first run's set-up, the command line, and the way into the game."""
