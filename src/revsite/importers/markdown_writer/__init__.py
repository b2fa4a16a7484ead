"""Writes imported notes as Markdown pages."""
