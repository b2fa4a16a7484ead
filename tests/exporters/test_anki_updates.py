"""What a later export does to the collection of a student who has made the deck their own."""

import shutil
import time

import pytest
from anki.collection import ImportAnkiPackageOptions, ImportAnkiPackageRequest

RECORD = "_anki-export.json"
PAGE = "".join(f"Q: {name}? {{#{name}}}\nA: Old.\n\n" for name in ("edited", "tagged", "plain"))


@pytest.fixture
def course(make_course):
    return make_course({"a.md": PAGE})


@pytest.fixture
def send(revsite, collection, course, tmp_path):
    """Exports, imports into Anki, and gives the questions of the notes that Anki replaced."""

    def run(name="deck.apkg", source=course):
        result = revsite("export", "anki", source, "-o", tmp_path / name)
        assert result.exit_code == 0, result.output
        request = ImportAnkiPackageRequest(
            package_path=str(tmp_path / name), options=ImportAnkiPackageOptions()
        )
        updated = collection.import_anki_package(request).log.updated
        return sorted(each.fields[0].strip(" \n?") for each in updated)

    return run


def note(collection, word):
    [id] = collection.find_notes(f"Question:*{word}*")
    return collection.get_note(id)


def personalise(collection):
    edited, tagged = note(collection, "edited"), note(collection, "tagged")
    edited["Answer"] = "My mnemonic"
    tagged.add_tag("hard")
    collection.update_notes([edited, tagged])
    note_type = edited.note_type()
    note_type["css"] = ".card { color: teal }"
    collection.models.update_dict(note_type)
    time.sleep(1)


def assert_still_personal(collection):
    edited = note(collection, "edited")
    assert edited["Answer"] == "My mnemonic"
    assert note(collection, "tagged").tags == ["hard"]
    assert "teal" in edited.cards()[0].question()


def correct(course, name):
    page = course / "a.md"
    page.write_text(page.read_text().replace(f"{name}}}\nA: Old", f"{name}}}\nA: New"))


@pytest.mark.parametrize("known_from", ["record", "package"])
def test_only_changed_notes_are_replaced(send, collection, course, tmp_path, known_from):
    send()
    personalise(collection)
    correct(course, "plain")
    clone = shutil.copytree(course, tmp_path / "clone", copy_function=shutil.copy)
    name = "other.apkg" if known_from == "record" else "deck.apkg"
    if known_from == "package":
        (clone / RECORD).unlink(missing_ok=True)
    assert send(name, clone) == ["plain"]
    assert "New" in note(collection, "plain")["Answer"]
    assert_still_personal(collection)
    correct(clone, "tagged")
    assert send("third.apkg", clone) == ["tagged"]


def test_with_nothing_known_a_correction_arrives_and_no_edit_is_lost(send, collection, course):
    send()
    personalise(collection)
    correct(course, "plain")
    (course / RECORD).unlink(missing_ok=True)
    send("other.apkg")
    assert "New" in note(collection, "plain")["Answer"]
    assert_still_personal(collection)


def test_a_change_that_is_taken_back_arrives_too(send, collection, course):
    send()
    correct(course, "plain")
    send()
    (course / "a.md").write_text(PAGE)
    assert send() == ["plain"]
    assert "Old" in note(collection, "plain")["Answer"]


def test_a_damaged_record_is_a_fault_and_a_damaged_package_is_replaced(revsite, course, tmp_path):
    out = tmp_path / "deck.apkg"
    out.write_bytes(b"PK\3\4 cut short")
    assert revsite("export", "anki", course, "-o", out).exit_code == 0
    (course / RECORD).write_text("<<<<<<< HEAD\n")
    result = revsite("export", "anki", course, "-o", out)
    assert result.exit_code == 1 and f"{RECORD}:1: the record" in result.output
