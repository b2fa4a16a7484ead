"""The Markdown reader: markdown-it, with a rule of our own for each piece of syntax we add."""
