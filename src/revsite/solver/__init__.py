"""Problems in, worksheets out. Knows nothing of files, Markdown or HTML."""
