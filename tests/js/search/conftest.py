import json

import pytest

HARNESS = """
let passages, index;
function load(given, language) {
  passages = given;
  index = revsite.search_index.create(passages, language);
  return [...index.build()].length;
}
function find(query, limit) {
  const { count = 0, best = [], partial = false } = [...index.find(query, limit)].at(-1) ?? {};
  return { count, partial, addresses: best.map(({ id }) => passages[id][0]) };
}
const notes = (entries) =>
  Object.fromEntries(revsite.related_notes.findNotes(passages, entries, "en"));
const excerpt = (text, word) => revsite.excerpt.excerpt(text, (each) => each === word);
"""


@pytest.fixture
def engine(logic):
    engine = logic("search_index", "related_notes", "excerpt")
    engine.eval(HARNESS)
    return engine


@pytest.fixture
def site_data():
    """What a built site's "search" or "catalog" file holds."""

    def read(site, name):
        [file] = site.glob(f"revsite/data/{name}*.js")
        text = file.read_text("utf-8")
        return json.loads(text[text.index("(") + 1 : text.rindex(")")])

    return read
