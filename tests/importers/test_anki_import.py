"""Packages written by the real Anki, and by genanki for the oldest generation."""

import json

import pytest
from anki.collection import ExportAnkiPackageOptions

from tests.importers.packages import oldest, unzipped, zipped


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


def with_templates(collection, note_type, front, back):
    model = collection.models.by_name(note_type)
    model["tmpls"][0] |= {"qfmt": front, "afmt": back}
    collection.models.update_dict(model)


@pytest.mark.parametrize("legacy", [True, False])
def test_special_fields_show_what_anki_shows(imported, collection, tmp_path, legacy):
    front = (
        "{{Subdeck}} / {{Deck}} / {{Type}} / {{Card}} {{#Tags}}({{Tags}}){{/Tags}} {{text:Front}}"
    )
    with_templates(collection, "Basic", front, "{{FrontSide}}<hr id=answer>{{furigana:Back}}")
    add(collection, "Basic", "L::Nouns", "<b>dog</b>", "この 犬[いぬ]", tags=["a", "b"])
    in_anki = collection.get_card(collection.find_cards("")[0]).render_output().question_text
    result = imported("deck.apkg", exported(collection, tmp_path, legacy))
    assert result.cards[0][0] == in_anki == "Nouns / L::Nouns / Basic / Card 1 (a b) dog"
    assert result.answer_html() == "<p>この<ruby>犬<rt>いぬ</rt></ruby></p>"


def test_a_section_for_one_gap_shows_on_that_card_only(imported, collection, tmp_path):
    front = "{{cloze:Text}}{{#c1}} Who?{{/c1}}{{#c2}} When?{{/c2}}"
    with_templates(collection, "Cloze", front, "{{cloze:Text}}{{^c1}}{{Back Extra}}{{/c1}}")
    add(collection, "Cloze", "L", "{{c1::Ada::name}} {{c1,2::wrote}} in {{c2::1843}}", "Note G")
    assert imported("deck.apkg", exported(collection, tmp_path)).cards == [
        ("⟨1|Ada|name⟩ ⟨1|wrote⟩ in 1843 Who?", ""),
        ("Ada ⟨2|wrote⟩ in ⟨2|1843⟩ When?", "Note G"),
    ]


@pytest.mark.parametrize("legacy", [True, False])
def test_macros_of_the_latex_preamble(imported, collection, tmp_path, legacy):
    model = collection.models.by_name("Basic")
    model["latexPre"] += "\\newcommand{\\sq}[1]{#1^2}\n% \\def\\sq{old}\n"
    collection.models.update_dict(model)
    add(collection, "Basic", "L", r"[$]\sq{x}[/$]", r"[latex]\newcommand{\y}[1]{#1}$\y{2}$[/latex]")
    result = imported("deck.apkg", exported(collection, tmp_path, legacy))
    assert result.cards == [(r"⟦\def\sq#1{#1^2}\sq{x}⟧", r"⟦\def\y#1{#1}\y{2}⟧")]
