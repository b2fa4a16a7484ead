import gzip

import pytest

from revsite.builder.build import check
from revsite.course.checks.svg import may_run_script


def drawing(inside, before=""):
    return f'{before}<svg xmlns="http://www.w3.org/2000/svg">{inside}</svg>'


ACTIVE = [
    drawing("<script>a()</script>"),
    drawing('<x:script xmlns:x="http://www.w3.org/2000/svg">a()</x:script>'),
    drawing('<rect onclick="a()"/>'),
    drawing('<a href=" java&#9;script:a()"/>'),
    drawing('<animate attributeName="href" values="#a;javascript:a()"/>'),
    drawing('<use href="data:image/svg+xml,a"/>'),
    drawing('<foreignObject><iframe srcdoc="a"/></foreignObject>'),
    drawing("&a;", '<!DOCTYPE svg [<!ENTITY a "&#60;script>a()&#60;/script>">]>'),
    drawing("", '<?xml-stylesheet type="text/xsl" href="#a"?>'),
    drawing("<g><script>a()"),
]
HARMLESS = [
    drawing("<text>javascript: turn on x=1 in the &lt;script&gt;</text>"),
    drawing('<foreignObject><div xmlns="http://www.w3.org/1999/xhtml">a</div></foreignObject>'),
    drawing(
        '<image href="data:image/png;base64,AA"/><g id="&a;"/>', '<!DOCTYPE svg [<!ENTITY a "b">]>'
    ),
]


@pytest.mark.parametrize("text", ACTIVE + HARMLESS)
def test_a_script_is_found_however_the_file_is_stored(text):
    for content in (text.encode(), text.encode("utf-16"), gzip.compress(text.encode())):
        assert may_run_script(content) == (text in ACTIVE)


def test_a_page_cannot_publish_one(make_course):
    files = {"a.md": "![a](a.svg)\n![b](b.SVG)", "a.svg": HARMLESS[1], "b.SVG": ACTIVE[0]}
    (fault,) = check(make_course(files | {"unused.svg": ACTIVE[0]})).errors
    assert (fault.file, fault.line) == ("a.md", 2) and "b.SVG has a script" in fault.message
