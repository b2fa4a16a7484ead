"""Kinds of problem that are written in YAML: the library's, and a course's own in `_kinds`."""
