"""Anki packages of the oldest generation, and archives of any members."""

import io
import zipfile

import genanki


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
