"""One file for each command. Each imports its work only when it is run."""
