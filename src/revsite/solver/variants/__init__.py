"""The same problem with fresh numbers."""
