"""A course in, other tools' files out. A file or a folder for each format."""
