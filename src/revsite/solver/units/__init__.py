"""Units: the list of those that courses use, converting them, and checking a step against them."""
