"""Expressions: parsing them, evaluating them, and writing them as TeX."""
