"""A course as an Anki package."""
