"""The settings of the tool that a folder of notes was written for, such as `mkdocs.yml`."""
