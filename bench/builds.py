"""Builds against Hugo, Zensical and pySELL, and how they scale."""

import itertools
import json
import re
import shutil
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from bench import course, site_generators
from bench.measure import in_turn, once, peak_megabytes, row, table, timed

SMALL, LARGE = (14, 14), (200, 50)
TOOLS = ("hugo", "zensical", "revsite")
PROBLEMS = 1000
EDITED = "content/part5/topic100.md"
BUNDLED = Path(__file__).parent.parent / "content"


def _cold(tool: site_generators.Tool) -> float:
    return timed(tool.command, tool.folder, tool.clear)


def _cold_in_turn(each: Sequence[site_generators.Tool]) -> list[float]:
    return in_turn([partial(once, tool.command, tool.folder, tool.clear) for tool in each])


@cache
def times(work: Path, maths: bool = True) -> dict[str, tuple[float, ...]]:
    """For each tool: small cold, large cold, large with no change, and large after one edit."""
    small, large = (
        [
            getattr(site_generators, name)(
                work / f"{name}-{size[0]}-{maths}", course.pages(*size, maths)
            )
            for name in TOOLS
        ]
        for size in (SMALL, LARGE)
    )
    markers = itertools.count()

    def edited(tool: site_generators.Tool) -> float:
        course.edit(tool.folder / EDITED, next(markers), maths)
        return once(tool.command, tool.folder)

    columns = [
        _cold_in_turn(small),
        _cold_in_turn(large),
        in_turn([partial(once, tool.command, tool.folder) for tool in large]),
        in_turn([partial(edited, tool) for tool in large]),
    ]
    return dict(zip(TOOLS, zip(*columns, strict=True), strict=True))


def rivals(work: Path) -> None:
    for maths, title in ((True, "With maths"), (False, "Without maths")):
        table(f"{title}, s", "Small, cold", "Large, cold", "Large, no change", "Large, one edit")
        took = times(work, maths)
        for name in TOOLS:
            row(name, *took[name])
        pairs = zip(took["hugo"], took["revsite"], strict=True)
        row("Hugo ÷ revsite", *(f"{hugo / ours:.2f}×" for hugo, ours in pairs))


def bundled(work: Path) -> None:
    tool = site_generators.revsite(work / "bundled", {})
    shutil.copytree(BUNDLED, tool.folder / "content", dirs_exist_ok=True)
    hugo, ours = _cold_in_turn(
        [site_generators.hugo(work / "bundled-hugo", course.pages(*SMALL)), tool]
    )
    table("Bundled course, cold, s", "Hugo's small build, s", "Ratio")
    row(ours, hugo, ours / hugo)


def variants(work: Path) -> None:
    """pySELL has no worked solutions or marking schemes to write, and uses one core."""
    ours = site_generators.revsite(work / "variants", course.formula_pages(PROBLEMS))
    theirs = site_generators.pysell(work / "pysell", course.pysell_quiz(PROBLEMS))
    took = [_cold(ours), _cold(theirs)]
    site, quiz = ours.folder / "site", theirs.folder / "site/quiz.html"
    pages = "".join(page.read_text("utf-8") for page in site.glob("problems*.html"))
    data = re.search(r"/\*@PYSELL_JSON@\*/let quizSrc = (.*);/\*@", quiz.read_text("utf-8"))[1]
    sets = [
        sum(map(int, re.findall(r'data-count="(\d+)"', pages))),
        sum(len(each["instances"]) for each in json.loads(data)["questions"] if not each["error"]),
    ]
    sizes = [sum(x.stat().st_size for x in site.rglob("*") if x.is_file()), quiz.stat().st_size]
    each = [1000 * seconds / count for seconds, count in zip(took, sets, strict=True)]
    table(f"{PROBLEMS:,} four-step problems", "Seconds", "Sets of numbers", "ms each", "Site, MB")
    for at, name in enumerate(("revsite", "pySELL")):
        row(name, took[at], sets[at], each[at], sizes[at] / 1e6)
    row("pySELL ÷ revsite", "", "", f"{each[1] / each[0]:.2f}×", "")


def scale(work: Path) -> None:
    table("Cold build", "Seconds", "Peak MB", "Time ÷ the row above's")
    for sizes in (
        {"10,000 cards": course.pages(*LARGE), "100,000 cards": course.pages(2000, 50)},
        {f"One page of {cards:,} cards": course.pages(1, cards) for cards in (500, 5000)},
        {f"{count:,} problems": course.problem_pages(count) for count in (100, 1000)},
    ):
        before = None
        for name, pages in sizes.items():
            tool = site_generators.revsite(work / "scale", pages)
            took = _cold(tool)
            tool.clear()
            peak = peak_megabytes(tool.command, tool.folder)
            row(name, took, round(peak), f"{took / before:.1f}×" if before else "")
            before = took
            shutil.rmtree(tool.folder)
