"""Imported text as a tree, whatever markup it came in."""
