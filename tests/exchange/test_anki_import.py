"""Packages written by the real Anki, and by genanki for the oldest generation."""

import io
import json
import sqlite3
import time
import zipfile

import genanki
import pytest
import zstandard
from anki.collection import ExportAnkiPackageOptions

from revsite import limits


def add(collection, note_type, deck, *fields, tags=()):
    note = collection.new_note(collection.models.by_name(note_type))
    note.fields[: len(fields)] = fields
    note.tags = list(tags)
    collection.add_note(note, collection.decks.id(deck))


def exported(collection, tmp_path, legacy=False):
    path = tmp_path / "exported.apkg"
    options = ExportAnkiPackageOptions(with_media=True, legacy=legacy)
    collection.export_anki_package(out_path=str(path), options=options, limit=None)
    return path.read_bytes()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(package):
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def oldest(tmp_path, fields, front="{{F}}", back="{{FrontSide}}<hr id=answer>{{B}}", css=""):
    names = [{"name": name} for name in fields]
    model = genanki.Model(7, "Mine", names, [{"name": "1", "qfmt": front, "afmt": back}], css)
    deck = genanki.Deck(8, "Old deck")
    note = genanki.Note(model, list(fields.values()))
    note.cards = [genanki.Card(0)]
    model._req = []
    deck.add_note(note)
    genanki.Package(deck).write_to_file(tmp_path / "old.apkg")
    return (tmp_path / "old.apkg").read_bytes()


@pytest.mark.parametrize(("legacy", "real"), [(True, "anki21"), (False, "anki21b")])
def test_the_real_notes_and_never_the_placeholder(imported, collection, tmp_path, legacy, real):
    collection.media.write_data("rüde 1.png", b"dog")
    collection.media.write_data("bark.mp3", b"woof")
    add(collection, "Basic", "L::Nouns", "canis", '<img src="rüde 1.png">[sound:bark.mp3]')
    add(collection, "Basic (and reversed card)", "L::Nouns", "rex", "king", tags=["a::b", "c"])
    add(collection, "Basic (optional reversed card)", "L::Nouns", "via", "road")
    add(collection, "Basic (type in the answer)", "L::Nouns", "res", "thing")
    add(collection, "Cloze", "L::Verbs", "{{c1::amo::love}} {{c2::amas}}", "First")
    add(collection, "Image Occlusion", "L::Verbs", "{{c1::image-occlusion:rect:left=.1}}")
    package = exported(collection, tmp_path, legacy)
    assert {"collection.anki2", f"collection.{real}"} <= unzipped(package).keys()
    result = imported("deck.apkg", package)
    assert result.cards == [
        ("canis", "Listen"),
        ("rex", "king"),
        ("king", "rex"),
        ("via", "road"),
        ("res", "thing"),
        ("⟨1|amo|love⟩ ⟨2|amas⟩", "First"),
    ]
    assert result.items[1].tags == ("a::b", "c")
    assert [page.title for page in result.pages] == ["Nouns", "Verbs", "L"]
    assert {path.read_bytes() for path in result.course.glob("**/media/*")} == {b"dog", b"woof"}
    assert "image occlusion" in result.output
    assert "Read 6 notes (Anki package): 5 imported as 6 items, 1 skipped." in result.output


@pytest.mark.parametrize("damage", [b"rubbish", b"", None])
def test_an_unreadable_collection_is_not_replaced_by_the_placeholder(
    imported, collection, tmp_path, damage
):
    add(collection, "Basic", "L", "rex", "king")
    members = unzipped(exported(collection, tmp_path)) | {"collection.anki21b": damage}
    result = imported("deck.apkg", zipped({k: v for k, v in members.items() if v is not None}))
    assert result.code == 1 and not result.course.exists()
    assert ("placeholder" if damage is None else "anki21b in the package cannot") in result.output


def test_an_edited_note_keeps_its_id(imported, collection, tmp_path):
    add(collection, "Basic", "L", "rex", "king")
    [before] = imported("deck.apkg", exported(collection, tmp_path)).items
    note = collection.get_note(collection.find_notes("")[0])
    note.fields[0] = "regina"
    collection.update_note(note)
    package = exported(collection, tmp_path)
    assert imported("deck.apkg", package, into="other").items[0].id == before.id
    assert "already in l.md, worded differently" in imported("deck.apkg", package).output


def test_a_template_of_ones_own(imported, tmp_path):
    fields = {"W": "犬[いぬ]", "WColoured": "<b>犬[いぬ]</b>", "M": "dog", "E": "", "Spare": "x"}
    front = (
        '{{kanji:W}}<div style="visibility: hidden"><div>{{M}}</div></div>'
        '<p class="later">{{M}}</p>'
        "<script>if (a<b) go()</script>{{tts ja_JP:W}}"
    )
    back = (
        "{{kanji:W}} {{kanji:WColoured}} {{kana:W}} {{M}}{{#E}} Example: {{E}}{{/E}}{{^E}}.{{/E}}"
        '<button>Show</button><i onclick="go()">More</i><a href="app://{{W}}">Look up</a>'
    )
    result = imported("a.apkg", oldest(tmp_path, fields, front, back, ".later { display: none }"))
    assert result.cards == [("犬", "いぬ dog.")]
    assert "no card shows: Spare" in result.output


def test_names_in_a_package_are_never_paths(imported, tmp_path):
    members = unzipped(oldest(tmp_path, {"F": "q", "B": '<img src="../../out.png">'}))
    members |= {"media": json.dumps({"0": "../../out.png"}), "0": b"image", "../loose.png": b"x"}
    result = imported("a.apkg", zipped(members), into="deep/content")
    [image] = tmp_path.rglob("*.png")
    assert image.parent == result.course / "media"


def zstd_bomb(tmp_path):
    chunk = zstandard.compress(bytes(10_000_000))
    return zipped({"collection.anki21b": chunk * (limits.ARCHIVE_BYTES // 10_000_000 * 20)})


def zip_bomb(tmp_path):
    package = bytearray(zipped({"collection.anki2": b"x"}))
    size = package.index(b"PK\x01\x02") + 24
    package[size : size + 4] = (limits.ARCHIVE_BYTES + 1).to_bytes(4, "little")
    return bytes(package)


def many_files(tmp_path):
    return zipped(dict.fromkeys(map(str, range(limits.ARCHIVE_FILES + 1)), b""))


def repeating_template(tmp_path):
    return oldest(tmp_path, {"F": "x" * 1_000_000, "B": "b"}, front="{{F}}" * 10_000)


def endless_view(tmp_path):
    members = unzipped(oldest(tmp_path, {"F": "q", "B": "a"}))
    database = sqlite3.connect(":memory:")
    database.deserialize(members["collection.anki2"])
    database.executescript(
        "DROP TABLE col; CREATE VIEW col AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL "
        "SELECT i + 1 FROM n) SELECT max(i) AS models, 1 AS decks FROM n"
    )
    return zipped({"collection.anki2": database.serialize()})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (zstd_bomb, "unpacks to over"),
        (zip_bomb, "unpacks to over"),
        (many_files, "over 50,000 files"),
        (repeating_template, "MB of text"),
        (endless_view, "plain tables"),
        (lambda _: zipped({"xl/workbook.xml": b""}), "CSV"),
        (lambda _: zipped({"collection.anki2": b"x"})[:-30], "damaged"),
    ],
)
def test_a_package_past_a_limit_is_refused_at_once(imported, tmp_path, make, cause):
    package = make(tmp_path)
    start = time.process_time()
    result = imported("a.apkg", package)
    assert time.process_time() - start < 5
    assert result.code == 1 and cause in result.output and not result.course.exists()
