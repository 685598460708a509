"""Cameras and photos."""
