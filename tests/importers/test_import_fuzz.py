"""Whatever an importer is fed, it refuses it or writes what reads back as the same words."""

import contextlib
import io
import json
import random
import re
import sqlite3
import time
import zipfile

import genanki
import pytest

from revsite.course.model import Item
from revsite.course.reader import read_page
from revsite.importers.anki.collection import (
    AnkiNote,
    Collection,
    Named,
    NoteType,
    Template,
    media_members,
    read_collection,
)
from revsite.importers.anki.package import read_package
from revsite.importers.anki.zip_archive import Archive
from revsite.importers.detect_format import read_text
from revsite.importers.markdown_writer.pages import split_into_pages, to_markdown
from revsite.importers.notes import Unreadable
from revsite.importers.rich_text.model import Formula, Media, has_gap, pieces, words
from revsite.importers.table.reader import TableOptions
from tests.running import fuzzed

COUNT = fuzzed(400)

SIGNS = r"""
a b é 大 x1 5 1. Q: a: N: C: * ** _ ` ``` ~~ $ $$ # - --- ::: > | [ ] ( ) ! { } {#i} [x] \ \\
\( \) \[ \] \val{1} \begin{a} \end{a} % & &amp; &#0; &nbsp; < : :: ^ = {{c1:: {{c2:: }} [$] [/$]
[latex] [/latex] [sound:a.mp3] <br> <hr> <script> <!-- -->
"""
TAGS = "b i u div ul ol li pre code table tr td sub"
WORDS = [
    *SIGNS.split(),
    *(f"<{slash}{tag}>" for tag in TAGS.split() for slash in ("", "/")),
    *("<blockquote>", '<a href="https://a.example/(">', "</a>", '<img src="a b.png" alt="]">'),
    *(" ", " ", " ", "  ", "\n", "\n\n", "\t", "\r", "\0", "\xa0", "\u2028", "\u3000"),
]
GRAMMARS = {
    "table": (["#separator:tab\n#html:true\n", "", "Front,Back\n"], '\t \t \t , ; " "" #tags:'),
    "gift": (
        ["::t::", "[html]", "[markdown]", ""],
        r"{T} {=a~b} {= ~ # #### {#1:2} %50% -> } \= //",
    ),
    "aiken": (["Why\nA. ", ""], "\nA. \nB) \nANSWER:A\n \nB.\tb\nANSWER:B\n"),
}
LATEX = r"""
\textbf{ \bf \item \item[ \begin{itemize} \end{itemize} \begin{tabular}{c} \end{tabular} \verb| |
\begin{proof} \end{proof} \begin{verbatim} \end{verbatim} \begin{align} \end{align} \" \href{ \url{
\footnote{ \def\a{ \a \par \color { } } $ & % \\ ~ `` {{c1,2:: <ruby> <rt> <rp> </ruby>
"""
CELLS = ["a", "B", "a, b", "b) 2", "0", "1", "2", "000", "5", "", "", "#", '"x,y"', "option 1", "٢"]
NAMES = ["A", "B", "C", "Answer", "Correct", "Choice 1", "Choice 2", "Wrong", "Notes", "Tags", "x"]
TEMPLATE = (
    "{{#c1}} {{/c1}} {{furigana:F}} {{Tags}} "
    "{{F}} {{B}} {{#B}} {{^F}} {{/B}} {{cloze:F}} {{hint:B}} {{kana:F}} {{FrontSide}} {{ }}"
)


def babble(rng, extra=(), most=14):
    count = rng.randint(0, most)
    return "".join(
        rng.choice(extra if extra and rng.random() < 0.25 else WORDS) for _ in range(count)
    )


def text_input(rng, format):
    if format == "notebook":
        starts = ["Question 1: ", "### Answer 1\n", "**Question 2", "# ", "# Answer\n", ""]
        cells = [
            {
                "cell_type": rng.choice(["markdown", "markdown", "markdown", "code", "raw"]),
                "source": (start if rng.random() < 0.7 else rng.choice(starts)) + babble(rng),
            }
            for start in starts[: rng.randint(1, 4)]
        ]
        return json.dumps({"cells": cells})
    starts, signs = GRAMMARS[format]
    ending = {"table": "\tend", "gift": "{T}", "aiken": "\nB. b\nANSWER: B"}[format]
    body = babble(rng, signs.split(" "), 24)
    return rng.choice(starts) + body + rng.choice([ending, ending, ""])


def assert_reads_back(bank, shown):
    for note in bank.notes:
        item = to_markdown(note, "id")
        page = read_page("a.md", split_into_pages([item], "T")[1][""].encode())
        items = [block for block in page.body if isinstance(block, Item)]
        kinds = {type(piece) for piece in pieces(note.texts())}
        if note.type == "prose":
            assert items == []
        elif page.diagnostics or (note.type == "cloze" and not items):
            # The trial build lists these. Text alone must never be the cause.
            assert Formula in kinds or note.type in ("cloze", "mcq"), item.markdown
        else:
            assert [(each.id, each.type) for each in items] == [("id", note.type)], item.markdown
            if not kinds & {Formula, Media} and not has_gap(note.question):
                pairs = [(note.question, items[0].question), (note.answer, items[0].answer)]
                options = zip(note.choices, items[0].options, strict=True)
                pairs += [(c.text + c.feedback, o.html + o.feedback) for c, o in options]
                for text, fragment in pairs:
                    said = re.sub(r"\s", "", shown(fragment))
                    assert sorted(said) == sorted(re.sub(r"\s", "", words(text))), item.markdown


@pytest.mark.parametrize("format", ["table", "gift", "aiken", "notebook"])
def test_text_formats(format, shown):
    rng, notes = random.Random(format), 0
    for _ in range(COUNT):
        text = text_input(rng, format)
        with contextlib.suppress(Unreadable):
            bank = read_text(text, format if rng.random() < 0.8 else None, TableOptions())
            assert_reads_back(bank, shown)
            notes += len(bank.notes)
    assert notes > COUNT / 10


def test_anki_templates_and_fields(shown):
    rng, notes = random.Random(1), 0
    for _ in range(COUNT):
        front, back = (start + babble(rng, TEMPLATE.split(), 5) for start in ("{{F}}", "{{B}}"))
        kind = NoteType("T", [Named("F"), Named("B")], [Template(front, back)], rng.randint(0, 1))
        note = AnkiNote("guid", 1, [babble(rng)], [babble(rng), babble(rng)], {0: babble(rng)})
        bank = read_package(Collection({1: kind}, [note]))
        assert bank.notes or bank.remarks
        assert_reads_back(bank, shown)
        notes += len(bank.notes)
    assert notes > COUNT / 10


def test_latex_blocks_and_gaps(shown):
    rng, notes = random.Random(4), 0
    template = Template("{{cloze:F}}{{#c2}}2{{/c2}}", "{{B}}")
    for _ in range(COUNT):
        sides = [
            "[latex]{}[/latex]".format(
                "".join(babble(rng, LATEX.split(), 3) + rng.choice(LATEX.split()) for _ in range(5))
            )
            for _ in "FB"
        ]
        kind = NoteType("T", [Named("F"), Named("B")], [template], rng.randint(0, 1), "", sides[1])
        cards = dict.fromkeys(range(rng.randint(1, 2)), "")
        bank = read_package(Collection({1: kind}, [AnkiNote("guid", 1, [], sides, cards)]))
        assert bank.notes or bank.remarks
        assert_reads_back(bank, shown)
        notes += len(bank.notes)
    assert notes > COUNT / 2


def test_every_row_under_any_header_is_imported_or_listed():
    rng, questions = random.Random(5), 0
    for _ in range(COUNT):
        rows = [["Question", *rng.sample(NAMES, rng.randint(1, 6))]]
        rows += [[f"q{at}", *rng.choices(CELLS, k=rng.randint(1, 6))] for at in range(3)]
        options = TableOptions(separator=",", header=True)
        bank = read_text("\n".join(map(",".join, rows)), "table", options)
        listed = [each.skipped for each in bank.remarks if each.skipped is not None]
        assert sorted([note.entry for note in bank.notes] + listed) == [0, 1, 2], rows
        mcqs = [note for note in bank.notes if note.type == "mcq"]
        assert all(any(choice.correct for choice in note.choices) for note in mcqs), rows
        questions += len(mcqs)
    assert questions > COUNT / 20


def test_damaged_packages():
    deck = genanki.Deck(2, "Deck")
    deck.add_note(genanki.Note(genanki.BASIC_MODEL, ["front", "back"]))
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA page_size = 512")
    genanki.Package(deck).write_to_db(database.cursor(), 1, iter(range(1, 9)))
    database.commit()
    rng, outcomes = random.Random(2), set()

    def damaged(data, chance):
        data = bytearray(data)
        for _ in range(rng.randint(1, 6) * (rng.random() < chance)):
            data[rng.choice([rng.randrange(len(data)), -rng.randint(1, min(200, len(data)))])] = (
                rng.randrange(256)
            )
        return bytes(data)

    for _ in range(COUNT):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as package:
            package.writestr("collection.anki2", damaged(database.serialize(), 0.6))
            package.writestr("media", damaged(rng.choice([b'{"0": "a"}', b"\n\x03\n\x01a"]), 0.4))
        try:
            archive = Archive(io.BytesIO(damaged(file.getvalue(), 0.3)))
            read_package(read_collection(archive))
            media_members(archive)
            outcomes.add("read")
        except Unreadable:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_whatever_is_written_builds(imported):
    rng = random.Random(3)
    cells = [['"{}"'.format(babble(rng).replace('"', '""')) for _ in "qa"] for _ in range(COUNT)]
    text = "".join(f"x{at} \t{q}\t{a}\n" for at, (q, a) in enumerate(cells)).replace("\0", "")
    result = imported("a.tsv", text, "--front=2", "--back=3,1", "--dollar-maths")
    assert f"Read {COUNT:,} rows" in result.output
    assert len(result.items) > COUNT * 0.8


@pytest.mark.parametrize(
    "run",
    [
        "$",
        "{",
        r"\(",
        "{{c1::",
        "[$]",
        "<b ",
        "<div>",
        "<!--",
        '"',
        '"",',
        "[",
        " ",
        "\n",
        "#",
        "1",
    ],
)
@pytest.mark.parametrize("format", [None, "table", "gift", "aiken", "notebook"])
def test_long_runs_are_read_or_refused_at_once(run, format):
    text = f"<i>q</i> {run * (60_000 // len(run))} x"
    if format == "notebook":
        text = json.dumps({"cells": [{"cell_type": "markdown", "source": f"Question 1\n{text}"}]})
    start = time.process_time()
    with contextlib.suppress(Unreadable):
        ending = {"table": "\ta", "gift": "{T}", "aiken": "\nA. a\nB. b\nANSWER: A"}.get(format, "")
        for note in read_text(text + ending, format, TableOptions()).notes:
            to_markdown(note, "id")
    assert time.process_time() - start < 5
