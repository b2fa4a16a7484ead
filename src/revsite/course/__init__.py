"""Files in, typed pages out. Knows nothing of templates."""
