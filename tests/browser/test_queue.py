"""Waiting, Cancel and leaving, on a server with one core whose reads last until they are let go."""

import asyncio
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from benchmarks.protocol import arriving, smallest_host
from tests.browsing import serve
from tests.tables import csv_of, linear

pytestmark = pytest.mark.slow
FILE = {"mimeType": "text/csv", "buffer": csv_of(linear())}


class Server:
    def __init__(self, url, folder):
        self.url, self.folder = url, folder

    @property
    def events(self):
        return (self.folder / "events").read_text().splitlines()

    def comes_to(self, event):
        for _ in range(600):
            if event in self.events:
                return True
            time.sleep(0.1)
        return False

    def let(self, what):
        (self.folder / what).touch()


@contextmanager
def probed(folder, **env):
    (folder / "events").touch()
    command = sys.executable, "-m", "tests.browser.probed_app", "--server.disconnectedSessionTTL=1"
    with serve(command, PROBE_FOLDER=str(folder), **env) as (url, _):
        yield Server(url, folder)


@pytest.fixture
def server(browser, tmp_path):
    with probed(tmp_path) as running:
        yield running


def offer(user, name, file=FILE):
    user.page.locator(".st-key-upload input[type=file]").set_input_files(file | {"name": name})
    return user


def card(user, text):
    found = user.page.locator(".st-key-status").get_by_text(text)
    found.wait_for()
    return found


def test_clicks_during_a_read_start_no_other(visit, server):
    user = offer(visit(f"{server.url}/data"), "a.csv")
    card(user, "Reading the file")
    for tab in ("Columns", "Test rows", "Reading"):
        user.page.get_by_role("tab", name=tab, exact=True).click()
        user.page.wait_for_timeout(1_000)
    server.let("go")
    assert "a.csv" in user.settle().value("example")
    assert server.events == ["started a.csv"]


def test_cancel_stops_the_work_until_it_is_started_again(visit, server):
    user = offer(visit(f"{server.url}/data"), "a.csv")
    card(user, "Cancel").click()
    assert server.comes_to("stopped a.csv")
    server.let("go")
    assert "a.csv" not in user.settle().tab("Columns").value("example")
    assert "a.csv" in user.click("Start again").value("example")
    assert server.events == ["started a.csv", "stopped a.csv", "started a.csv"]


def test_users_see_their_place_and_move_up_when_a_tab_closes(visit, server):
    first, second, third = (visit(f"{server.url}/data") for _ in range(3))
    card(offer(first, "a.csv"), "Reading the file")
    card(offer(second, "b.csv"), "number 1")
    card(offer(third, "c.csv"), "number 2")
    assert visit(f"{server.url}/ridge").shown  # light work does not wait
    first.context.close()
    card(third, "number 1")
    assert server.comes_to("started b.csv")
    assert server.events == ["started a.csv", "stopped a.csv", "started b.csv"]


def test_users_who_hold_each_others_memory_are_served_once_the_last_gives_way(visit, tmp_path):
    """Of 50 MB, a read takes 42, and each waiting file 3.5."""
    file = FILE | {"buffer": b"a,b\n" + (b"1.5,2.5" + b" " * 342 + b"\n") * 10_000}
    with probed(tmp_path, FOLDWISE_MEMORY_MB="400", PROBE_GREED="100") as server:
        first, second, third, last = (visit(f"{server.url}/data") for _ in range(4))
        card(offer(first, "a.csv", file), "Reading the file")
        for place, user in enumerate((second, third, last), 1):
            card(offer(user, f"{place}.csv", file), f"number {place}")
        server.let("go")
        last.page.get_by_text("It has let go of your files").wait_for()
        assert "3.csv" not in last.settle().text
        card(second, "fill the server")
        first.context.close()
        assert server.comes_to("started 1.csv")
        for user in (second, third):
            user.context.close()
        assert "let go" not in last.upload("4.csv", FILE["buffer"]).text
        assert "4.csv" in last.value("example")


@pytest.mark.parametrize("last_tab", ["Reading", "Task and split"])
def test_the_file_and_its_download_are_gone_once_their_user_has_left(visit, server, last_tab):
    server.let("go")
    user, other = visit(f"{server.url}/data").upload("a.csv", FILE["buffer"]), visit(server.url)
    with user.page.expect_download() as download:
        user.page.get_by_role("button", name="Download all").click()
    user.tab(last_tab)
    server.let("count")
    user.page.wait_for_timeout(1_000)
    assert server.events[-1] != "held 0"
    user.context.close()
    assert server.comes_to("held 0")
    assert other.context.request.get(download.value.url).status == 404


def test_users_who_reach_a_cold_server_together_all_get_their_page():
    async def visit(url, page):
        async with arriving(url) as user:
            await user.open(page)
            return user.shown("bidi_component")

    async def together(url):
        pages = ["start", "data", "ridge", "cross_validation", "confusion_matrix"] * 2
        return await asyncio.gather(*(visit(url, page) for page in pages))

    # Playwright keeps an event loop running in this thread.
    with smallest_host() as (url, _), ThreadPoolExecutor(1) as elsewhere:
        assert all(elsewhere.submit(asyncio.run, together(url)).result())
