"""The data that the study pages and the search load."""
