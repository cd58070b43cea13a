"""A held drag and an upload in Firefox and WebKit, which Selenium drives."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browsing import IDLE, serve
from tests.tables import linear

pytestmark = [
    pytest.mark.slow,
    # Selenium's own WebKitGTK class makes the call that it warns of.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning"),
]

WINDOW = (1440, 1000)
PATIENCE = 90  # seconds
SENTENCE = "return document.querySelector('.fw-sentence')?.textContent ?? ''"
DRAWING = "return document.querySelector('.fw-chart .scatterlayer').innerHTML"


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        skip_or_fail = pytest.fail if os.environ.get("CI") else pytest.skip
        skip_or_fail(f"This test needs {names[0]} on PATH.")
    return found


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    path = program("WebKitWebDriver")
    with virtual_display() as display:
        service = webdriver.WebKitGTKService(path, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(service=service) as driver:
            yield driver


@contextmanager
def virtual_display():
    """WebKitGTK has no headless mode."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with pytest.MonkeyPatch.context() as patch:
        # Given a driver's path, Selenium never starts its downloader. These are a second lock.
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        with request.param() as started:
            started.set_window_size(*WINDOW)
            yield started


@pytest.fixture(scope="module")
def url():
    with serve() as (address, _):
        yield address


def until(driver, condition):
    wait = WebDriverWait(driver, PATIENCE, 0.1, [StaleElementReferenceException])
    return wait.until(lambda _: condition())


def open_page(driver, url):
    driver.get(url)
    until(driver, lambda: driver.execute_script(SENTENCE))
    until(driver, lambda: driver.execute_script(f"return Boolean(({IDLE})())"))


def test_the_chart_follows_a_held_slider(driver, url):
    open_page(driver, f"{url}/polynomial_degree?lang=en")
    track = driver.find_element(By.CSS_SELECTOR, ".st-key-degree")
    slider = track.find_element(By.CSS_SELECTOR, "input[type=range]")
    thumb = slider.find_element(By.XPATH, "../..")
    degrees, fits = [slider.get_attribute("value")], [driver.execute_script(DRAWING)]

    webdriver.ActionChains(driver).click_and_hold(thumb).perform()
    for _ in range(3):
        webdriver.ActionChains(driver).move_by_offset(track.size["width"] // 5, 0).perform()
        until(driver, lambda: driver.execute_script(DRAWING) not in fits)
        degrees.append(slider.get_attribute("value"))
        until(driver, lambda: f"With degree = {degrees[-1]} " in driver.execute_script(SENTENCE))
        fits.append(driver.execute_script(DRAWING))
    assert len(set(degrees)) == 4
    assert "degree=" not in driver.current_url  # the server has not heard of the drag yet

    webdriver.ActionChains(driver).release().perform()
    until(driver, lambda: f"degree={degrees[-1]}" in driver.current_url)


def test_an_upload_is_read_and_drawn(driver, url, tmp_path):
    file = tmp_path / "mine.csv"
    linear().rename(columns={"y": "房價"}).to_csv(file, index=False)
    open_page(driver, f"{url}/regression_metrics?lang=en")
    driver.find_element(By.CSS_SELECTOR, ".st-key-upload input[type=file]").send_keys(str(file))
    until(driver, lambda: "房價" in driver.execute_script(SENTENCE))
    assert until(driver, lambda: driver.find_elements(By.CSS_SELECTOR, ".fw-chart .point"))
    assert not driver.find_elements(By.CSS_SELECTOR, "[data-testid=stException]")
