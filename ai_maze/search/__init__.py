"""Mazes to search, the searches, and the carvers."""
