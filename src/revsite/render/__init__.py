"""Pages and worksheets in, HTML out. Writes no file."""
