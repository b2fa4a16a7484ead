"""One markdown-it rule for each piece of syntax."""
