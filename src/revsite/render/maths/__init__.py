"""Typesetting formulas."""
