"""The page that a host sends in place of a missing one."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from revsite.builder.build import build

FILES = {"index.md": "# Welcome", "_theme.css": ":root { --accent: rgb(0, 90, 0) }"}


@pytest.fixture
def host(tmp_path):
    """Serves `tmp_path/host` as GitHub Pages does: a site's 404.html, at the missing address."""
    folder = tmp_path / "host"

    class Handler(SimpleHTTPRequestHandler):
        def send_error(self, code, *arguments):
            above = (folder / self.path.lstrip("/") / "x").parents
            page = next(each / "404.html" for each in above if (each / "404.html").exists())
            self.send_response(code)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(page.read_bytes())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=partial(server.serve_forever, 0.02), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_it_leads_to_its_own_home_from_any_depth(make_course, host, tmp_path, browser, axe):
    other = {"course.yaml": "id: other\ntitle: Other", "index.md": "# Another course"}
    for files, path in ((other, "host"), (FILES, "host/teaching/stats")):
        build(make_course(files), tmp_path / "site")
        shutil.copytree(tmp_path / "site", tmp_path / path)
    with browser.new_context(viewport={"width": 360, "height": 640}) as context:
        page = context.new_page()
        home = page.get_by_role("link", name="Go to the home page")
        for missing in ("gone.html", "a/b/c/gone.html?x=/y#z", "study/gone/"):
            assert page.goto(f"{host}teaching/stats/{missing}").status == 404
            expect(home).to_have_css("background-color", "rgb(0, 90, 0)")
            home.click()
            expect(page).to_have_url(f"{host}teaching/stats/index.html")
        page.goto(f"{host}teaching/gone.html")
        expect(home).to_have_attribute("href", f"{host}index.html")
        assert axe(page) == []


def test_a_course_keeps_a_404_page_of_its_own(make_site):
    assert "Lost?" in (make_site({"404.md": "Lost?"}) / "404.html").read_text("utf-8")
