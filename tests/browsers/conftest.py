import pytest

from tests.browsers.drivers import ENGINES, running
from tests.browsers.person import Person


@pytest.fixture(params=ENGINES)
def engine(request):
    """To test fewer: `@pytest.mark.parametrize("engine", ["webkit"])`."""
    return request.param


@pytest.fixture
def driver(engine, tmp_path):
    """Selenium's driver, on a new profile. What the browser saves goes to `tmp_path/downloads`."""
    with running(engine, tmp_path) as started:
        yield started


@pytest.fixture(params=["served", "disk"])
def address_of(request, served):
    """Gives a built site's address, which ends in a slash."""
    return served if request.param == "served" else lambda site: f"{site.as_uri()}/"


@pytest.fixture
def person(driver):
    return Person(driver)
