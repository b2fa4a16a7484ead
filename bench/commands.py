"""The other commands, on small and large inputs."""

import csv
import shutil
from pathlib import Path

from bench import course, site_generators
from bench.builds import BUNDLED, LARGE, SMALL
from bench.measure import row, seconds, table, timed

_EXPORTS = {
    "export anki": "export anki -o deck.apkg",
    "export moodle": "export moodle --seed 1 -o moodle.xml",
    "export canvas": "export canvas --seed 1 -o canvas.zip",
}


def _times(folder: Path, size: tuple[int, int], problems: int) -> dict[str, float]:
    site_generators.revsite(folder, course.pages(*size))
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
        **_EXPORTS,
        "export zip": "export zip -o site.zip",
        "import, CSV": "import deck.csv -o imported",
        "import, Anki": "import deck.apkg -o imported",
    }
    return {
        name: timed([site_generators.REVSITE, *words.split()], folder, clear)
        for name, words in commands.items()
    }


def _paper_and_diff(folder: Path, size: tuple[int, int], problems: int) -> dict[str, float]:
    """On a course that has both the cards and the problems."""
    site_generators.revsite(folder, course.pages(*size))
    with (folder / "content/course.yaml").open("a", encoding="utf-8") as settings:
        settings.write("papers:\n  quiz: {mcqs: 0, problems: 3}\n")
    course.write(folder / "content", course.problem_pages(problems))
    git = ["git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.org"]
    for words in ("init", "add content", "commit --no-gpg-sign -m Course"):
        seconds([*git, *words.split()], folder)
    edited = folder / "content/problems0.md"
    edited.write_text(edited.read_text("utf-8").replace("batch: 5", "batch: 6"), "utf-8")

    commands = {
        "export paper, 6 PDFs": "export paper quiz --seed 1 --overwrite -o papers",
        "diff, one page edited": "diff",
    }
    return {
        name: timed([site_generators.REVSITE, *words.split()], folder, lambda: None)
        for name, words in commands.items()
    }


def commands(work: Path) -> None:
    small, large = _times(work / "few", SMALL, 3), _times(work / "many", LARGE, 300)
    small |= _paper_and_diff(work / "few papers", SMALL, 3)
    large |= _paper_and_diff(work / "many papers", LARGE, 300)
    table("Command, s", "196 cards or 3 problems", "10,000 cards or 300 problems")
    for name in small:
        row(name, small[name], large[name])
    folder = work / "bundled exports"
    shutil.copytree(BUNDLED, folder / "content")
    table("The bundled course", "s")
    for name, words in _EXPORTS.items():
        row(name, timed([site_generators.REVSITE, *words.split()], folder, lambda: None))
