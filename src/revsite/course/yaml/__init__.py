"""The YAML reader, which also reads front matter, problems and `course.yaml`."""
