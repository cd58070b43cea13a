import os

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

from tests import browsing

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
threadpool_limits(1)  # the test tables are small, and threads only slow them down
collect_ignore = ["browser/probed_app.py"]  # a server that a test starts, with no doctests


@pytest.fixture(scope="module")
def browser():
    if not browsing.find_browser():
        skip_or_fail = pytest.fail if os.environ.get("CI") else pytest.skip
        skip_or_fail("Browser tests need Chromium or Chrome: put one on PATH, or set CHROME.")
    with browsing.chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    yield lambda url, **options: browsing.Visitor(browser, url, **options)
    for context in browser.contexts:
        context.close()


@pytest.fixture(scope="module")
def url(browser):
    """Of a server that is cold for each module."""
    with browsing.serve() as (address, _):
        yield address
