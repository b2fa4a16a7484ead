"""Starts the `revsite` command."""

import gc

# Imports leave no garbage to look for. `cli.tune_interpreter` turns the collector on again.
gc.disable()

from revsite.cli import run  # noqa: E402

if __name__ == "__main__":
    run()
