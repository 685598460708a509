"""Walking a maze in the first person."""
