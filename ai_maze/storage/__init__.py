"""Folders, names, versioned files and backups."""
