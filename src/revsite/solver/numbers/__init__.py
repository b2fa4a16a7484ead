"""Exact values, and the one formatter that turns them into digits."""
