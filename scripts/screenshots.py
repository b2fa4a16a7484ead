"""Redraws docs/images from the examples that stand beside the pictures."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from revsite.builder.build import build
from scripts import chromium
from scripts.doc_examples import ROOT, examples

README_HEIGHT = 640


def draw(images: Path, work: Path) -> None:
    shown = {each.kind: each for each in examples(ROOT / "docs/neural-networks.md") if each.kind}
    shown["readme"] = examples(ROOT / "README.md")[0]
    images.mkdir(exist_ok=True)
    (work / "content").mkdir()
    (work / "content/course.yaml").write_text("id: pictures\ntitle: Pictures")
    for name, example in shown.items():
        (work / f"content/{name}.md").write_text(example.text, "utf-8")
    build(work / "content", work / "site")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.on_path())
        page = browser.new_page(viewport={"width": 760, "height": 1400}, device_scale_factor=1.5)
        for name in shown:
            page.goto((work / f"site/{name}.html").as_uri(), wait_until="networkidle")
            box = page.locator(".item" if name == "readme" else ".item figure").bounding_box()
            box["height"] = min(box["height"], README_HEIGHT) if name == "readme" else box["height"]
            page.screenshot(path=images / f"{name}.png", clip=box)
        browser.close()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        draw(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs/images", Path(folder))
