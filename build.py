"""Builds content/ into site/. Further arguments go to `revsite build`."""

import os
import sys
from pathlib import Path

from revsite.cli import main

if __name__ == "__main__":
    os.chdir(Path(__file__).parent)
    main(["build", *sys.argv[1:]], prog_name="revsite")
