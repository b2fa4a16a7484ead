"""The HTML that a page is read into."""
