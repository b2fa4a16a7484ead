"""Seeded typos in the bundled course, read by the real reader and then fixed.

REVSITE_FUZZ raises their number.
"""

import random
import re

from revsite.course.files import is_page
from revsite.course.model import Item, walk
from revsite.course.reader import read_page
from tests.conftest import ROOT
from tests.running import fuzzed

# Each key, and then those that touch it.
KEYS = (
    "qwa wqeas ewrsd retdf tryfg ytugh uyihj iuojk oipkl pol aqwsz sweadzx dersfxc frtdgcv "
    "gtyfhvb hyugjbn juihknm kiojlm lopk zasx xsdzc cdfxv vfgcb bghvn nhjbm mjkn"
)
NEIGHBOURS = {keys[0]: keys[1:] for keys in KEYS.split()}
# A line that holds a question or an option, and in it the text after the markup.
ASKED = re.compile(r"^(?:[QC]: | *- \[[ x]\] | *- (?:q|c|text): )(.*)$", re.M)
# Formulas, code and attributes are passed over: a change to those is not a typo.
WORD = re.compile(r"\$[^$]*\$|`[^`]*`|\\\w+\{[^}]*\}|\{\{c\d+|(?<!\{)\{[^{}]*\}$|\b([A-Za-z]+)\b")


def mistype(word, chance):
    at = chance.randrange(len(word))
    before, letter, after = word[:at], word[at], word[at + 1 :]
    near = chance.choice(NEIGHBOURS[letter.lower()])
    return chance.choice(
        [
            before + after[:1] + letter + after[1:],
            before + after,
            before + letter + letter + after,
            before + (near.upper() if letter.isupper() else near) + after,
        ]
    )


def prints(file, text):
    blocks = walk(read_page(file, text.encode()).body)
    return [
        [each.id, each.wording, each.answer_hash, *each.option_words]
        for each in blocks
        if isinstance(each, Item)
    ]


def typo_fixes(pages, fixed, chance):
    """Without end: the word as mistyped, and a question's print before and after the fix."""
    places = [
        (file, line.start(1) + word.start(), word[1])
        for file, text in pages.items()
        for line in ASKED.finditer(text)
        for word in WORD.finditer(line[1])
        if word[1]
    ]
    while True:
        file, at, word = chance.choice(places)
        typo, text = mistype(word, chance), pages[file]
        before = prints(file, text[:at] + typo + text[at + len(word) :])
        # A written id stays as it is, so such a question is not among these.
        pairs = zip(before, fixed[file], strict=False)
        changed = [(old, new) for old, new in pairs if old[0] != new[0]]
        if len(changed) == 1 and len(before) == len(fixed[file]):
            yield f"{typo} for {word}", *changed[0]


def test_a_fixed_typo_keeps_its_history_and_never_gives_it_away(logic):
    course = ROOT / "content"
    files = sorted(path.relative_to(course).as_posix() for path in course.rglob("*.*"))
    pages = {file: (course / file).read_text("utf-8") for file in files if is_page(file)}
    fixed = {file: prints(file, text) for file, text in pages.items()}
    source = typo_fixes(pages, fixed, random.Random(12))
    cases = [next(source) for _ in range(fuzzed(300))]
    engine = logic("typo_matching")
    # Every question is a candidate, as on a device that has only imported the history.
    engine.eval(
        """const heirs = (orphans, prints) => orphans.map((orphan) =>
          revsite.typo_matching.moves([orphan], prints, () => true)[0]?.[1][0] ?? null)"""
    )
    everything = list({each[0]: each for page in fixed.values() for each in page}.values())
    heirs = engine.call("heirs", [before[:3] for _, before, _ in cases], everything)
    outcomes = list(zip(cases, heirs, strict=True))
    assert [typo for (typo, _, after), heir in outcomes if heir not in (None, after[0])] == []
    lost = [typo for (typo, _, _), heir in outcomes if heir is None]
    print(f"{len(lost)} of {len(cases)} lost: {lost}")
    # Only an acronym or a single letter may be lost. A small sample has more of those by chance.
    assert [typo for typo in lost if not re.search(r"for (?:.|.*[A-Z]{2}.*)$", typo)] == []
    assert len(lost) <= (0.02 if len(cases) >= 1000 else 0.04) * len(cases), lost
