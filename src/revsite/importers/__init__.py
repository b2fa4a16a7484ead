"""Other tools' files in, pages out. A file or a folder for each format."""
