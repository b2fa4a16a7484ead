"""Progress that the first release stored opens whole."""

import json

import pytest

from tests.browsers.test_journey import export
from tests.js.courses import SETTINGS, answer, deck

MCQ = "Q: Which is prime? {#a0}\n- [x] Seven\n- [ ] Nine\n"
# What that release did on whichever page the student answered.
STORE = """const [batch, done] = arguments;
const request = indexedDB.open("revsite:fixture", 1);
request.onupgradeneeded = () => {
  request.result.createObjectStore("log", { autoIncrement: true });
  request.result.createObjectStore("derived");
};
request.onsuccess = () => {
  const transaction = request.result.transaction("log", "readwrite");
  transaction.objectStore("log").add(batch);
  transaction.oncomplete = () => done();
};"""


@pytest.mark.parametrize("engine", ["firefox"])
def test_each_files_own_database_joins_the_shared_one(person, make_site, tmp_path):
    files = {"course.yaml": SETTINGS, "a.md": MCQ, "b.md": deck("B", 1, "b")}
    site = make_site(files)
    left = {"a.html": answer(1, "a0"), "study/review.html": answer(2, "b0")}
    for name, event in left.items():
        path = site / name
        built = path.read_bytes()
        path.write_text("<!doctype html><title>Before the upgrade</title>")
        person.driver.get(path.as_uri())
        person.driver.execute_async_script(STORE, json.dumps([event]))
        path.write_bytes(built)
    for name in [*left, *left]:
        person.driver.get((site / name).as_uri())
        person.driver.execute_async_script("revsite.progress.ready.then(arguments[0])")
    events = export(person, tmp_path / "downloads")["events"]
    assert [each for each in events if each["kind"] == "answer"] == list(left.values())
