"""Students' progress is stored by item id, so the course keeps every id that it has released."""

import json
from pathlib import Path

import pytest
import yaml

RELEASED = yaml.safe_load(Path(__file__).with_name("released-ids.yaml").read_text("utf-8"))


@pytest.fixture(scope="module")
def published(bundled_site) -> dict[str, dict[str, str]]:
    """The type of each item in the catalog that the browser reads, by page and id."""
    (catalog,) = bundled_site.glob("revsite/data/catalog.*.js")
    script = catalog.read_text("utf-8")
    pages = json.loads(script[script.index("(") + 1 : script.rindex(")")])["pages"]
    return {page["url"]: {item[0]: item[1] for item in page["items"]} for page in pages}


def test_every_released_id_is_still_on_its_page_with_its_type(published):
    assert sum(map(len, RELEASED.values())) == 382
    lost = [
        f"{page}#{name}"
        for page, items in RELEASED.items()
        for name, kind in items.items()
        if published.get(page, {}).get(name) != kind
    ]
    assert not lost, "Write each of these ids on its reworded question, as {#id} or id:."
