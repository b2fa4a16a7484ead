"""Builds content/ into site/. Further arguments go to `revsite build`."""

import os
import sys
from pathlib import Path

from revsite.cli import run

if __name__ == "__main__":
    os.chdir(Path(__file__).parent)
    run(["build", *sys.argv[1:]])
