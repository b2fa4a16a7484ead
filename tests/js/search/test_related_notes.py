"""Finding the notes that teach a question."""

NOTES = """---
title: Cells
tags: [cells]
---

## Mitochondria

Mitochondria release energy from glucose by respiration, and muscle cells have many of them.

## Membranes

The membrane controls what enters and leaves a cell. Water crosses it by osmosis.
"""
DRILL = """Q: How does water cross a membrane? {#tagged tags=cells}
- [x] By osmosis
- [ ] By respiration in the mitochondria, from glucose

Q: What releases energy from glucose? {#untagged}
- [x] Mitochondria
- [ ] Ribosomes

Q: Which prisoner escaped from a cell in the Tower of London? {#unrelated}
- [x] John Gerard
- [ ] Thomas More
"""


def notes(engine, site, site_data):
    engine.call("load", site_data(site, "search"), "en")
    entries = [
        {"id": item[0], "tags": item[3], "page": {"url": page["url"]}}
        for page in site_data(site, "catalog")["pages"]
        for item in page["items"]
        if item[1] == "mcq"
    ]
    return entries, engine.call("notes", entries)


def test_a_question_leads_to_its_section_or_to_none(engine, make_site, site_data):
    _, found = notes(engine, make_site({"notes.md": NOTES, "drill.md": DRILL}), site_data)
    assert found == {
        "tagged": {"address": "notes.html#membranes", "title": "Cells › Membranes"},
        "untagged": {"address": "notes.html#mitochondria", "title": "Cells › Mitochondria"},
    }


def test_the_bundled_drills_lead_to_the_notes_on_their_topic(engine, bundled_site, site_data):
    entries, found = notes(engine, bundled_site, site_data)
    drill = [each for each in entries if each["page"]["url"].startswith("drill/")]
    led = [(each["page"]["url"], found[each["id"]]) for each in drill if each["id"] in found]
    assert len(led) >= 0.85 * len(drill) > 0
    assert all(to["address"].startswith(("notes/", "guide/")) for _, to in led)
    scales = {to["address"].partition("#")[0] for url, to in led if url == "drill/scales.html"}
    assert scales == {"notes/scales.html"}


def test_the_catalog_names_each_known_mistake_of_a_page(bundled_site, site_data):
    pages = {page["url"]: page for page in site_data(bundled_site, "catalog")["pages"]}
    html = (bundled_site / "guide/cnn.html").read_text("utf-8")
    mistakes = pages["guide/cnn.html"]["mistakes"]
    assert "Forgotten padding" in mistakes.values()
    assert {each.partition('"')[0] for each in html.split('data-mistake="')[1:]} <= set(mistakes)
    assert "mistakes" not in pages["drill/scales.html"]
