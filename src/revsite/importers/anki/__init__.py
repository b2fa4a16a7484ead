"""Anki's packages."""
