"""A course's `language`, and its own .po file."""

import json
import random
import re
import subprocess
import sys
from itertools import islice
from multiprocessing import get_context

import pytest

from revsite import i18n
from revsite.builder import workers
from revsite.builder.build import build, check
from revsite.builder.preview.file_watcher import changes
from revsite.course.file_context import FileContext
from revsite.course.languages import choice, codes, po_files
from tests.running import fuzzed, revsite

GERMAN = "id: c\ntitle: Physik\nlanguage: de\n"
PO = r"""
msgid "Let {inputs}."
msgstr "Gegeben: {inputs}."

msgctxt "list"
msgid "{first} and {last}"
msgstr "{first} sowie {last}"

msgid "Theorem"
msgstr "Lehrsatz"

msgid "{num} mark"
msgid_plural "{num} marks"
msgstr[0] "ein Zähler"
msgstr[1] "{num} Zähler"

msgid "The significance level is $\\alpha = \\val{alpha}$."
msgstr "Teste zum Niveau $\\alpha = \\val{alpha}$."

msgctxt "word"
msgid "do not reject"
msgstr "beibehalten"
"""
PAGE = """> [!theorem]
> Es fällt.

Q: Warum? {marks=2}
A: **Darum** und **deshalb**.

```problem
id: fall
kind: formula
inputs: {höhe: {value: 12.5, unit: m, say: die Fallhöhe}, g: 9.81}
let: {t: sqrt(2*höhe/g)}
```

```problem
{id: test, kind: t_test, n: 16, mean: 52.4, sd: 4.8, mu: 50, variants: 0,
 expect: {decision: do not reject}}
```

Die Zeit ist \\val{fall.t:3} s, siehe Abschnitt 2.1 und $0.5$. Also \\val{test.decision}.
"""


def text_of(path):
    return re.sub(r"<[^>]*>", "", path.read_text("utf-8"))


def test_a_german_course_and_an_edit_of_its_catalogue(make_course, tmp_path):
    course, site = make_course({"a.md": PAGE}), tmp_path / "site"
    english = build(course, site)
    mistakes = re.findall('data-mistake="[^"]*"', (site / "a.html").read_text("utf-8"))

    make_course({"course.yaml": GERMAN, "a.md": PAGE, "_locales/de.po": PO})
    german = build(course, site)
    text = text_of(site / "a.html")
    assert re.search(r"Gegeben: .*12,5.*\(die Fallhöhe\) sowie .*9,81", text)
    assert "Die Zeit ist 1,596 s, siehe Abschnitt 2.1 und 0.5" in text
    for words in ("Lehrsatz", "2 Zähler", "ein Zähler", "Teste zum Niveau", "Also beibehalten."):
        assert words in text
    assert (german.items, german.diagnostics) == (english.items, [])
    assert (
        re.findall('data-mistake="[^"]*"', (site / "a.html").read_text("utf-8")) == mistakes != []
    )

    (course / "_locales/de.po").write_text(PO.replace("Lehrsatz", "Hauptsatz"), "utf-8")
    build(course, site)
    assert "Hauptsatz" in text_of(site / "a.html")


def test_english_is_reworded_and_the_words_stay_text(make_site):
    reworded = 'msgid "Answer"\nmsgstr "<i>100%s</i> & more"\n'
    site = make_site({"a.md": "Q: a\nA: b", "_locales/en.po": reworded})
    assert "<summary>&lt;i&gt;100%s&lt;/i&gt; &amp; more<" in (site / "a.html").read_text("utf-8")


def test_the_preview_watches_the_catalogue(make_course):
    course = make_course({"_locales/en.po": ""})
    watch = changes(course.resolve())
    next(watch)
    (course / "_locales/en.po").write_text("# changed\n")
    # With no change, it gives an empty list ten times a second.
    assert any(course.resolve() / "_locales/en.po" in files for files in islice(watch, 50))
    watch.close()


def test_a_worker_that_is_not_forked_has_the_language(monkeypatch):
    monkeypatch.setattr("multiprocessing.get_context", lambda _: get_context("spawn"))
    monkeypatch.setattr(workers, "_cores", lambda: 2)
    monkeypatch.setattr("threading.active_count", lambda: 1)
    i18n.use(i18n.Language(messages={"Theorem": ("Satz",)}))
    # With work of its own, this process leaves so small a job to a worker.
    done = workers.results(i18n._, ["Theorem"], [1], meanwhile=lambda: None)
    assert list(done) == [("Theorem", "Satz")]


@pytest.mark.parametrize("language", ["", "language: en-US\n"])
def test_an_english_course_does_not_import_babel(make_course, language):
    course = make_course({"course.yaml": f"id: c\ntitle: C\n{language}", "a.md": "Q: a\nA: b"})
    script = """import sys, pathlib
from revsite.builder.build import build
build(pathlib.Path("content"), pathlib.Path("site"))
print("babel" in sys.modules)"""
    done = subprocess.run([sys.executable, "-c", script], cwd=course.parent, capture_output=True)
    assert done.stdout.split() == [b"False"]


FILES = ["de.po", "de_AT.po", "es.po", "pt_BR.po", "zh_Hans.po", "zh_TW.po", "he.po"]


@pytest.mark.parametrize(
    ("code", "files"),
    [
        *[(code, ["de.po"]) for code in ("de", "DE", "de-CH", "de-DE-1996")],
        ("de-AT", ["de.po", "de_AT.po"]),
        ("es-419", ["es.po"]),
        *[(code, ["pt_BR.po"]) for code in ("pt", "pt-BR", "pt_br")],
        *[(code, ["zh_Hans.po"]) for code in ("zh", "zh-CN", "zh-Hans", "zh-SG", "zh-Hans-HK")],
        *[(code, ["zh_TW.po"]) for code in ("zh-TW", "zh-Hant")],
        ("iw", ["he.po"]),
        *[(code, []) for code in ("pt-PT", "fr", "qqq")],
    ],
)
def test_which_catalogues_serve_a_language(code, files):
    assert codes.serving(code, FILES) == files


def test_a_language_sets_the_direction_and_the_decimal_mark(monkeypatch):
    monkeypatch.setattr(choice, "shipped", lambda _: [])
    expected = {
        ("ltr", ","): ["de", "de-AT", "es", "fr", "pt-BR", "ru", "sr-Latn", "tr"],
        ("ltr", "."): ["de-CH", "es-MX", "zh", "zh-TW", "ja", "en-ZA", "qqq"],
        ("rtl", "."): ["ar", "he", "fa", "ur"],
    }
    for traits, languages in expected.items():
        for code in languages:
            language, _ = choice.language_of(code, 1, {})
            assert (language.direction, language.decimal_mark) == traits, code


def test_a_language_with_no_catalogue_and_a_catalogue_that_is_not_used(make_course):
    files = {"course.yaml": GERMAN.replace("de", "fi"), "_locales/sv.po": "", "fi.po": ""}
    report = check(make_course(files | {"a.md": "a"}))
    [note] = report.notes
    assert (note.file, note.line) == ("course.yaml", 3) and "no catalogue" in note.message
    assert [(x.file, x.warning) for x in report.diagnostics] == [
        ("_locales/sv.po", True),
        ("fi.po", True),
    ]


RUSSIAN = """msgid "{count} day"
msgid_plural "{count} days"
msgstr[0] "{count} день"
msgstr[1] "{count} дня"
msgstr[2] "{count} дней"
"""


def test_plural_rules_in_python_and_in_the_browser(logic):
    language, faults = choice.language_of("ru", 1, {"_locales/ru.po": RUSSIAN.encode()})
    i18n.use(language)
    engine = logic("i18n")
    engine.eval(f"revsite.site = {json.dumps({'pluralForms': language.plural_forms})}")
    engine.eval(f"revsite.messages = {json.dumps(language.messages)}")
    words = {"день": [1, 21, 1001], "дня": [2, 24, 203, 1.5], "дней": [0, 5, 11, 112, 1011, 1000]}
    for word, counts in words.items():
        for count in counts:
            assert i18n.ngettext("{count} day", "{count} days", count) == f"{{count}} {word}"
            said = engine.eval(f'revsite.i18n.ngettext("{{count}} day", "", {count})')
            assert said == f"{count} {word}"
    assert faults == []


def test_dates_and_lists_in_the_browser(logic):
    engine = logic("phrases")
    said = "revsite.phrases.date(20902) + ': ' + revsite.i18n.list([1, 2, 3])"
    assert engine.eval(said).replace("y, 25", "y 25") == "Thursday 25 March: 1, 2 and 3"
    engine.eval('revsite.site = { language: "de", decimalMark: "," }')
    assert engine.eval(said) == "Donnerstag, 25. März: 1, 2 und 3"
    assert engine.eval("revsite.phrases.marks(1.5)") == "1,5 marks"


LEVEL = r'msgid "The significance level is $\\alpha = \\val{alpha}$."'
BOLD = (
    'msgid "Right answer: <b>{letters}</b>"\nmsgid_plural "x"\nmsgstr[0] "{letters}"\nmsgstr[1] "x"'
)
HEADER = 'msgid ""\nmsgstr "Plural-Forms: nplurals=3; plural=%s;\\n"'


@pytest.mark.parametrize(
    ("entry", "line", "message"),
    [
        ('msgid "Let {inputs}."\nmsgstr "Sei {eingaben}."', 2, "lacks {inputs}"),
        ('msgid "Let {inputs}."\nmsgstr "{inputs} {inputs.__class__}"', 2, "has {, which"),
        ('msgid "Let {inputs}."\nmsgstr "{inputs} {0}"', 2, "has {0}, which"),
        (LEVEL + '\nmsgstr "$\\\\alpha = \\\\val{mu}$"', 2, r"lacks $\alpha = \val{alpha}$"),
        ('msgid "Theorem"\nmsgstr "\\\\val{x}"', 2, r"has \val{x}, which"),
        ('msgid "Theorem"\nmsgstr "a\\nb"', 2, "line break"),
        (BOLD, 2, "tags are not"),
        (RUSSIAN.replace("{count} день", "день"), 2, "lacks {count}"),
        (RUSSIAN.replace("{count} дней", ""), 2, "msgstr[2] is empty"),
        ('msgid "{count} day"\nmsgstr "{count}"', 2, "not laid out"),
        ('msgid "Theorem"\nmsgstr Satz', 3, "not a line"),
        ('msgid "Theorem"\nmsgstr "ein "Satz""', 3, "not a line"),
        ('msgid "Theorem"\nmsgstr "a"\n\nmsgid "Theorem"\nmsgstr "b"', 5, "twice"),
        (HEADER % "__import__('os')", 3, "plural rule"),
        (HEADER % "n", 3, "plural rule"),
        ('msgid "Theorme"\nmsgstr "Satz"', 2, "has no message"),
        ('#, fuzzy\nmsgid "Theorem"\nmsgstr "Satz"', 3, "fuzzy"),
        ("#" * 2_000_000, 1, "larger than 2 MB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_has_its_line_and_a_remedy(entry, line, message):
    _, [fault] = choice.language_of("ru", 1, {"_locales/ru.po": f"\n{entry}\n".encode()})
    assert (fault.file, fault.line) == ("_locales/ru.po", line)
    assert message in fault.message and fault.fix
    assert fault.warning == (message in ("has no message", "fuzzy"))


def test_translate_writes_a_file_that_builds_and_keeps_what_is_in_it(make_course):
    course = make_course({"course.yaml": GERMAN, "a.md": "> [!theorem]\n> a", "_locales/de.po": PO})
    done = revsite("translate", course)
    assert done.returncode == 0 and "6 filled in" in done.stdout
    text = (course / "_locales/de.po").read_text("utf-8")
    assert 'msgid "Theorem"\nmsgstr "Lehrsatz"' in text and 'msgid "Lemma"\nmsgstr ""' in text
    assert check(course).diagnostics == []


def test_fuzz_a_damaged_catalogue_is_reported_or_safe_to_format():
    chance = random.Random(17)
    whole = f"{HEADER % '(n != 1)'}\n{PO}"
    bits = [*'"\\{}$#\n[]0%~,|:;=', "msgid ", 'msgstr "', "msgstr[1] ", "#, fuzzy\n", "#~ ", "\0"]
    bits += [
        '\n"Language: x\\n"\n',
        '\n"Content-Type: a; charset=b\\n"\n',
        '\n"PO-Revision-Date: 1"\n',
    ]
    for _ in range(fuzzed(60)):
        text = whole
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(["", *bits]) + text[at + chance.choice([0, 1, 30]) :]
        context = FileContext("de.po")
        read = po_files.read(text.encode(), "de", context)
        assert read or context.diagnostics, text
        if read and (found := read.messages.get("Let {inputs}.")):
            assert "42" in found[0].format(inputs=42), text
