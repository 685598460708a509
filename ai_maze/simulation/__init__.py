"""Playing without a window, on many cores, and recording it."""
