"""Through the real command, a file past a limit is refused within 5 s and 1 GB."""

import io
import json
import sqlite3
import zipfile
from contextlib import closing

import pytest
import zstandard

from revsite import limits
from tests.importers.packages import oldest, unzipped, zipped
from tests.running import COMMAND, watched

MEGABYTE = bytes(1_000_000)


def refusal(folder, name, content):
    (folder / name).write_bytes(content)
    done = watched([*COMMAND, "import", name], folder)
    assert done.returncode == 1 and not (folder / "content").exists()
    assert done.stderr.startswith(f"{name}:") and "Traceback" not in done.stderr
    return done.stderr


def one_note(tmp_path, answer="a"):
    return unzipped(oldest(tmp_path, {"F": "q", "B": answer}))


def altered(tmp_path, script):
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(one_note(tmp_path)["collection.anki2"])
        database.executescript(script)
        return zipped({"collection.anki2": database.serialize()})


def zip_bomb(tmp_path):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("collection.anki2", "w") as member,
    ):
        member.writelines([MEGABYTE] * (limits.ARCHIVE_BYTES // len(MEGABYTE) + 1))
    return file.getvalue()


def image_bomb(tmp_path):
    members = {"media": '{"0": "a.png"}', "0": zstandard.compress(MEGABYTE) * 10_000}
    return zipped(one_note(tmp_path, '<img src="a.png">') | members)


def zstd_bomb(tmp_path):
    chunk = zstandard.compress(bytes(10_000_000))
    return zipped({"collection.anki21b": chunk * (limits.ARCHIVE_BYTES // 10_000_000 * 20)})


def stated_size(tmp_path):
    package = bytearray(zipped({"collection.anki2": b"x"}))
    size = package.index(b"PK\x01\x02") + 24
    package[size : size + 4] = (limits.ARCHIVE_BYTES + 1).to_bytes(4, "little")
    return bytes(package)


def many_files(tmp_path):
    return zipped(dict.fromkeys(map(str, range(limits.ARCHIVE_FILES + 1)), b""))


def repeating_template(tmp_path):
    return oldest(tmp_path, {"F": "x" * 1_000_000, "B": "b"}, front="{{F}}" * 10_000)


def endless_view(tmp_path):
    return altered(
        tmp_path,
        "DROP TABLE col; CREATE VIEW col AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL "
        "SELECT i + 1 FROM n) SELECT max(i) AS models, 1 AS decks FROM n",
    )


def many_notes(tmp_path):
    return altered(
        tmp_path,
        "DROP TABLE notes; CREATE TABLE notes (id); WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL "
        f"SELECT i + 1 FROM n WHERE i < {limits.IMPORT_ENTRIES}) INSERT INTO notes SELECT i FROM n",
    )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (zstd_bomb, "unpacks to over"),
        (zip_bomb, "unpacks to over"),
        (stated_size, "unpacks to over"),
        (image_bomb, "unpacks to over"),
        (many_files, "over 50,000 files"),
        (many_notes, "over 100,000 notes"),
        (repeating_template, "MB of text"),
        (endless_view, "plain tables"),
        (lambda _: zipped({"xl/workbook.xml": b""}), "CSV"),
        (lambda _: zipped({"collection.anki2": b"x"})[:-30], "damaged"),
    ],
)
def test_a_package_past_a_limit_is_refused_at_once(tmp_path, make, cause):
    assert cause in refusal(tmp_path, "a.apkg", make(tmp_path))


def test_a_vast_list_of_no_media_is_passed_over_at_once(tmp_path):
    members = one_note(tmp_path) | {"media": zstandard.compress(bytes(limits.IMPORT_BYTES))}
    (tmp_path / "a.apkg").write_bytes(zipped(members))
    assert watched([*COMMAND, "import", "a.apkg"], tmp_path).returncode == 0


@pytest.mark.parametrize(
    ("name", "entry", "size", "cause"),
    [
        ("a.csv", b"a,b\n", limits.IMPORT_BYTES + 4, "over 50 MB"),
        ("a.csv", b"a,b\n", limits.IMPORT_BYTES, "over 100,000 rows"),
        ("a.csv", b"a,", limits.IMPORT_BYTES, "over 1,000 columns"),
        ("a.gift", b"a{T}\n\n", limits.IMPORT_BYTES, "over 100,000 questions"),
        ("a.txt", b"a\nA. b\nANSWER: A\n", limits.IMPORT_BYTES, "over 100,000 questions"),
    ],
)
def test_a_file_past_a_limit_is_refused_at_once(tmp_path, name, entry, size, cause):
    assert cause in refusal(tmp_path, name, entry * (size // len(entry)))


@pytest.mark.parametrize(
    ("text", "cells", "cause"),
    [
        ("a", limits.IMPORT_ENTRIES + 1, "over 100,000 cells"),
        ("a" + "*" * 4_000_000, 1, "pieces of Markdown"),
        (">" * 1_000 + " a", 1, "nested"),
    ],
    ids=["cells", "marks", "quotes"],
)
def test_a_notebook_past_a_limit_is_refused_at_once(tmp_path, text, cells, cause):
    notebook = json.dumps({"cells": [{"cell_type": "markdown", "source": text}] * cells})
    assert cause in refusal(tmp_path, "a.ipynb", notebook.encode())
