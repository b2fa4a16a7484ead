"""A problem as HTML, with its parts and its variants."""
