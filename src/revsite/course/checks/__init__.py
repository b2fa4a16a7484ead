"""Checks on what has been read: ids, links and arithmetic."""
