"""Starts the real app on loopback, and drives it in Chromium."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import urlopen

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
STREAMLIT = (sys.executable, "-m", "streamlit", "run", "app.py", "--server.address=127.0.0.1")
BROWSERS = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
MAIN = {  # the six main pages, and their live sliders
    "regression_metrics": "degree",
    "confusion_matrix": "threshold",
    "cross_validation": "folds",
    "polynomial_degree": "degree",
    "ridge": "alpha",
    "logistic": "C",
}
IDLE = """() => document.querySelector('[data-test-script-state=notRunning]')
    && document.querySelector('h1') && !document.querySelector('[data-testid=stSkeleton]')
    && [...document.querySelectorAll('.fw-view')].every(view => view.dataset.frame)"""


def find_browser():
    return next(filter(None, map(shutil.which, [os.environ.get("CHROME", ""), *BROWSERS])), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serve(command=STREAMLIT, cwd=ROOT, port=None, **env):
    """Yield the address and the process of a cold server."""
    port = port or free_port()
    flags = [f"--server.port={port}", "--server.headless=true"]
    with subprocess.Popen(
        [*command, *flags], cwd=cwd, env=os.environ | env, stdout=subprocess.DEVNULL
    ) as process:
        try:
            url = f"http://127.0.0.1:{port}"
            _wait_for(f"{url}/_stcore/health", process)
            yield url, process
        finally:
            process.terminate()


def _wait_for(url, process):
    for _ in range(600):
        assert process.poll() is None, "the server stopped"
        try:
            return urlopen(url, timeout=5).close()
        except OSError:
            time.sleep(0.1)
    raise TimeoutError(url)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        yield browser
        browser.close()


class Visitor:
    """One user, with cookies and a session of their own."""

    def __init__(self, browser, url, width=1440, height=900, **context):
        self.context = browser.new_context(viewport={"width": width, "height": height}, **context)
        self.page, self.requests, self.faults = self.context.new_page(), [], []
        self.page.set_default_timeout(60_000)
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.open(url)

    def open(self, url):
        self.page.goto(url)
        return self.settle()

    def settle(self):
        for _ in range(2):  # a rerun starts a moment after the input that causes it
            self.page.wait_for_timeout(250)
            self.page.wait_for_function(IDLE)
        assert not self.page.get_by_test_id("stException").count(), self.text
        assert not self.page.locator(".st-key-failure").count(), self.text
        assert not self.faults, self.faults
        return self

    def go(self, name):
        """Through the navigation bar, so that the session lives on."""
        from ui import navigation

        page = navigation.pages()[name]
        group = next(group.title for group in navigation.groups() if page in group.pages)
        if group:
            self.page.get_by_test_id("stTopNavSection").filter(has_text=group).last.click()
        link = "stTopNavDropdownLink" if group else "stTopNavLink"
        self.page.get_by_test_id(link).filter(has_text=page.title).last.click()
        return self.settle()

    def tab(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()
        return self.settle()

    def click(self, name):
        self.page.get_by_role("button", name=name).first.click()
        return self.settle()

    def choose(self, key, option):
        field = self.page.locator(f".st-key-{key} input")
        self.page.evaluate("document.activeElement.blur()")  # a list of chips then shrinks
        field.scroll_into_view_if_needed()
        self.page.wait_for_timeout(100)  # a scroll that is still under way closes the list
        field.click()
        self.page.get_by_role("option", name=option).first.click()
        return self.settle()

    def upload(self, name, data, key="upload"):
        file = {"name": name, "mimeType": "text/csv", "buffer": data}
        with self.page.expect_response(lambda response: response.request.method == "PUT"):
            self.page.locator(f".st-key-{key} input[type=file]").set_input_files(file)
        return self.settle()

    def remove(self, key="upload"):
        """Press the X on an uploader's chip."""
        self.page.locator(f".st-key-{key}").get_by_role("button", name="Remove").click()
        return self.settle()

    def back(self):
        self.page.go_back()
        return self.settle()

    def press(self, key, button, times=1):
        """Move a slider with the keyboard."""
        self.page.locator(f".st-key-{key} input").focus()
        for _ in range(times):
            self.page.keyboard.press(button)
        return self.settle()

    def value(self, key):
        return self.page.locator(f".st-key-{key} input").first.input_value()

    def download(self, name):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=name).first.click()
        return Path(started.value.path()).read_bytes()

    def hold(self, key):
        """Press on a slider's thumb. Return a function that moves it to a share of the track."""
        slider = self.page.locator(f".st-key-{key}")
        track, thumb = (
            slider.bounding_box(),
            slider.locator("input[type=range]").locator("../..").bounding_box(),
        )
        y = thumb["y"] + thumb["height"] / 2
        self.page.mouse.move(thumb["x"] + thumb["width"] / 2, y)
        self.page.mouse.down()
        return lambda share, steps=1: self.page.mouse.move(
            track["x"] + share * track["width"], y, steps=steps
        )

    def release(self):
        self.page.mouse.up()
        return self.settle()

    def requests_outside(self, *places):
        """A blob is the page's own memory, such as a heat map's image."""
        return [url for url in self.requests if not url.startswith((*places, "blob:"))]

    @property
    def text(self):
        return self.page.locator("body").inner_text()

    @property
    def shown(self):
        return self.page.locator(".fw-view").first.inner_text()

    def drawing(self):
        """Each chart's lines and points, as they stand on the screen."""
        parts = "[...chart.querySelectorAll('.scatterlayer, .fw-cursor')].map(e => e.innerHTML)"
        return self.page.locator(".fw-chart").evaluate_all(f"all => all.map(chart => {parts})")
