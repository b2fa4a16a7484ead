"""The other commands, on small and large inputs."""

import csv
import shutil
from pathlib import Path

from bench import course, tools
from bench.builds import LARGE, SMALL
from bench.measure import row, table, timed


def _times(folder: Path, size: tuple[int, int], problems: int) -> dict[str, float]:
    tools.revsite(folder, course.pages(*size))
    course.write(folder, course.problem_pages(problems, problems))
    writer = course.Writer(seed=2)
    with (folder / "deck.csv").open("w", newline="", encoding="utf-8") as deck:
        csv.writer(deck).writerows(
            [f"{writer.sentence()} {writer.formula()}" for _ in "qa"]
            for _ in range(size[0] * size[1])
        )

    def clear() -> None:
        shutil.rmtree(folder / "imported", ignore_errors=True)

    commands = {
        "check": "check",
        "solve": "solve problems0.md",
        "export anki": "export anki -o deck.apkg",
        "export zip": "export zip -o site.zip",
        "import, CSV": "import deck.csv -o imported",
        "import, Anki": "import deck.apkg -o imported",
    }
    return {
        name: timed([tools.REVSITE, *words.split()], folder, clear)
        for name, words in commands.items()
    }


def commands(work: Path) -> None:
    small, large = _times(work / "few", SMALL, 3), _times(work / "many", LARGE, 300)
    table("Command, s", "196 cards or 3 problems", "10,000 cards or 300 problems")
    for name in small:
        row(name, small[name], large[name])
