import http.client
import os
import re
import shutil
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from revsite.builder.preview.file_watcher import saved_again
from revsite.builder.preview.server import Server
from revsite.solver.variants.interruption import abandoned_once
from tests.running import COMMAND
from tests.solver.stating import fresh

CARDS = "".join(f"Q: Question {n}, $x^{{{n}}}$?\nA: Answer {n}.\n\n" for n in range(80))


@pytest.fixture
def serve():
    running = []

    def start(course):
        command = [*COMMAND, "serve", course, "--port", "0"]
        running.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return re.search(r"http://127\.0\.0\.1:\d+/", running[-1].stdout.readline())[0]

    yield start
    for process in running:
        process.terminate()
        process.communicate(timeout=60)
        assert process.returncode == 0


def test_an_edit_shows_in_place_and_a_fault_clears_when_mended(make_course, serve, page):
    course = make_course({"a.md": CARDS})
    page.goto(serve(course) + "a.html")
    card = page.locator(".item").nth(50)
    card.locator("summary").click()
    # Blocks take their real heights as they come into view, which moves the others.
    for _ in range(5):
        card.evaluate("(card) => card.scrollIntoView({block: 'center'})")
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50)))")
    top = card.bounding_box()["y"]

    (course / "a.md").write_text(CARDS.replace("Answer 50", "Changed"))
    expect(page.get_by_text("Changed.")).to_be_in_viewport()
    page.wait_for_timeout(700)
    assert card.bounding_box()["y"] == pytest.approx(top, abs=4)

    (course / "a.md").write_text(CARDS + "<b>$\\fraq{<img src=x>}$")
    fault = page.locator("#preview-faults")
    expect(fault).to_contain_text("content/a.md:241")
    expect(fault).to_contain_text("\\fraq")
    expect(page.get_by_text("Changed.")).to_be_visible()

    (course / "a.md").write_text(CARDS.replace("Answer 50", "Changed"))
    expect(fault).to_have_count(0)


def test_an_edited_problem_gets_its_variants_and_their_faults(make_course, serve, page):
    problem = "```problem\nid: p\nkind: formula\nlet: {y: x^2}\nvary: {x: 1..9}\n%s\n```\n"
    course = make_course({"a.md": problem % "inputs: {x: 3}"})
    page.goto(serve(course) + "a.html")

    (course / "a.md").write_text(problem % "inputs: {x: 12}")
    expect(page.locator(".step-line")).to_contain_text("144")
    expect(page.locator("#p")).to_have_attribute("data-count", "9")

    (course / "a.md").write_text(problem % "inputs: {x: 12}\nrequire: [y < 0]")
    expect(page.locator("#preview-faults")).to_contain_text("no fresh numbers pass `require`")


def test_added_renamed_and_deleted_files_are_followed(make_course, serve, page):
    course = make_course({"a.md": "# First"})
    page.goto(serve(course))
    listed = page.locator(".listed a")
    (course / "more").mkdir()
    (course / "more/b.md").write_text("# Second")
    expect(listed).to_have_text(["First", "More", "Second"])
    (course / "a.md").rename(course / "z.md")
    expect(listed).to_have_text(["More", "Second", "First"])
    (course / ".z.md.tmp").write_text("# Saved by rename")
    (course / ".z.md.tmp").replace(course / "z.md")
    expect(listed).to_have_text(["More", "Second", "Saved by rename"])
    shutil.rmtree(course / "more")
    expect(listed).to_have_text(["Saved by rename"])
    make_course({"c.md": "# A whole new folder"})
    expect(listed).to_have_text(["A whole new folder"])
    (course / "c.md").write_text("# Still watched")
    expect(listed).to_have_text(["Still watched"])


def test_a_course_that_starts_broken_shows_its_fault(make_course, serve, browser):
    course = make_course({"index.md": "Q: No answer?"})
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(serve(course))
        expect(page.locator("#preview-faults")).to_contain_text("index.md:1")
        (course / "index.md").write_text("Mended.")
        expect(page.get_by_text("Mended.", exact=True)).to_be_visible()


def test_only_the_site_is_served_and_only_to_this_machine(make_course, serve):
    address = urlsplit(serve(make_course({"a.md": "Text"})))

    def status(path, host=address.netloc):
        connection = http.client.HTTPConnection(address.netloc)
        connection.request("GET", path, headers={"Host": host})
        return connection.getresponse().status

    assert status("/a.html") == 200
    assert status("/a.html", "elsewhere.example") == 403
    assert (
        status("/../.site.revsite/.gitignore") == status("/%2e%2e/.site.revsite/.gitignore") == 404
    )


@pytest.mark.parametrize("system", ["linux", "win32"])
def test_a_port_that_is_in_use_is_not_shared(tmp_path, monkeypatch, system):
    """SO_REUSEADDR shares a live port on Windows. Elsewhere it only allows a quick restart."""
    monkeypatch.setattr(sys, "platform", system)
    with Server(0, tmp_path) as first:
        reuses = first.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)
        assert bool(reuses) == (system != "win32")
        with pytest.raises(OSError):
            Server(first.server_port, tmp_path)


def test_a_missing_address_shows_the_sites_own_page(make_course, serve, browser):
    address = serve(make_course({"index.md": "# Welcome"}))
    with browser.new_context() as context:
        page = context.new_page()
        assert page.goto(f"{address}no/such/page.html").status == 404
        page.get_by_role("link", name="Go to the home page").click()
        expect(page.locator("h1")).to_have_text("Welcome")


def test_drawing_variants_stops_when_the_file_is_saved_again(tmp_path):
    (file := tmp_path / "a.md").write_text("a")
    problem, drawn = "{kind: formula, inputs: {x: 3}, let: {y: x^2}, vary: {x: 1..9}}", []
    with abandoned_once(saved_again([file])):
        drawn.append(len(fresh(problem)))
        os.utime(file, (1, 1))
        drawn.append(len(fresh(problem)))
    assert drawn == [8]
    assert len(fresh(problem)) == 8


def test_a_request_to_stop_is_not_lost_with_its_exception(make_course, tmp_path):
    """Finalizers and some libraries discard whatever is raised while they run."""
    script = """
import contextlib, shutil, signal, time
from revsite import cli
from revsite.builder.preview import live_site

def discard_the_signal(*_):
    with contextlib.suppress(BaseException):
        signal.raise_signal(signal.SIGTERM)
    remove = shutil.rmtree
    # The signal is repeated during so slow a clean-up, and must not cut it short.
    shutil.rmtree = lambda *arguments, **options: time.sleep(1.5) or remove(*arguments, **options)

live_site._warm_up = discard_the_signal
cli.run()
"""
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    command = [sys.executable, "-c", script, "serve", make_course({"a.md": "Text"}), "-p", "0"]
    environment = os.environ | {"TMPDIR": str(temporary)}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Serving at" in done.stdout
    assert list(temporary.iterdir()) == []
