"""Running a pupil's bot or solver in a process of its own. This is no security sandbox.

`program`, `bot` and `solver` run in the game's process. `host`, `limits`, `game` and `maze` run in
the pupil's, and import only the standard library and `faults`, so that it starts quickly.
"""
