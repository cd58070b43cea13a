"""The pages in Chromium: redraws during a real mouse drag, and the time from input to paint."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
from playwright.sync_api import Browser

from core.export import to_csv
from tests.browsing import MAIN, STREAMLIT, Visitor, chromium, serve

from .timing import Row, duration, seconds

HERE = Path(__file__).parent
INPUTS = [
    ("Slider move to paint", "polynomial_degree", "degree", "6x"),
    ("New ridge sweep to paint", "ridge?ridge_degree=7", "ridge_degree", "1x"),
    ("New logistic sweep to paint", "logistic?logistic_degree=1", "logistic_degree", "1x"),
]
OTHERS = [
    ("start", "", "degree"),
    ("data", "", ""),
    ("lasso", "", "lasso_alpha"),
    ("neighbors", "", "k"),
    ("tree", "", "depth"),
    ("boosting", "", "rounds"),
    ("gradient_descent", "", "step"),
    ("regression_metrics", "MSE against MAE", "distance"),
    ("cross_validation", "Fold by fold", "fold"),
    ("confusion_matrix", "The accuracy trap", "prevalence"),
    ("confusion_matrix", "The cost of mistakes", "threshold"),
    ("ridge", "Side by side", ""),
    ("sources_of_error", "", "split_seed"),
    ("sources_of_error", "More rows", "size"),
    ("sources_of_error", "Bias and variance", "bias_degree"),
    ("sources_of_error", "Drift", "drift"),
    ("predictions", "", "threshold"),
    ("predictions", "Intervals and comparison", ""),
    ("predictions", "Calibration", ""),
    ("verdict", "", ""),
    ("explain", "", ""),
    ("predict", "", ""),
]


def large_table(rows: int = 100_000) -> bytes:
    """Twenty features for each task; one of them doubles as an outside model's score."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, 19))
    signal = X @ rng.normal(size=19) / 4 + X[:, 0] * X[:, 1] / 2
    frame = pd.DataFrame(X).add_prefix("x").assign(score=1 / (1 + np.exp(-signal - X[:, 2])))
    frame["amount"] = signal + rng.normal(size=rows)
    frame["label"] = np.where(signal + rng.logistic(size=rows) > 0, "yes", "no")
    return to_csv(frame.round(4))


def watched(browser: Browser, url: str) -> Visitor:
    visitor = Visitor(browser, url)
    visitor.page.evaluate(f"() => {{{(HERE / 'watch.js').read_text()}}}")
    return visitor


def to_paint(visitor: Visitor, act: Callable[[], object]) -> float:
    """Seconds from the last key or click of `act` to the first paint of a changed chart."""
    visitor.page.evaluate("watch.inputs = []; watch.paints = []")
    act()
    delay = "watch.paints.find(t => t > watch.inputs.at(-1)) - watch.inputs.at(-1)"
    seconds: float = visitor.page.wait_for_function(delay).json_value() / 1000
    visitor.settle()
    return seconds


def redraws(visitor: Visitor, key: str) -> float:
    """Each move of the mouse goes to another value, so only the page limits the rate."""
    slider = visitor.page.locator(f".st-key-{key} input[type=range]")
    steps = slider.evaluate("e => Math.min(Math.round((e.max - e.min) / e.step), 20)")
    move, shares = visitor.hold(key), np.linspace(0.01, 0.99, steps + 1)
    visitor.page.evaluate("watch.paints = []")
    start = time.perf_counter()
    for share in np.resize(np.r_[shares, shares[-2:0:-1]], 80):
        move(share)
    rate: float = visitor.page.evaluate("watch.paints.length") / (time.perf_counter() - start)
    move(0.5)
    visitor.release()
    return rate


def key_to_paint(visitor: Visitor, key: str) -> float:
    visitor.page.locator(f".st-key-{key} input[type=range]").focus()
    press = visitor.page.keyboard.press
    return median(to_paint(visitor, partial(press, "ArrowRight")) for _ in range(7))


def tour(visitor: Visitor, stops: list[tuple[str, str, str]]) -> Iterator[tuple[str, float, float]]:
    """For each stop: its name, the seconds to its first chart, and its redraws a second."""
    here = "start"
    for page, tab, key in stops:
        if tab and page != here:
            visitor.go(page)
        first = to_paint(visitor, partial(visitor.tab, tab) if tab else partial(visitor.go, page))
        name = f"`{page}`, {tab}" if tab else f"`{page}`"
        yield name, first, redraws(visitor, key) if key else 0
        here = page


def against_the_plain_page(browser: Browser) -> Iterator[Row]:
    def wait(url: str, key: str) -> float:
        visitor = watched(browser, url)
        with visitor.context:
            return key_to_paint(visitor, key)

    command = [part.replace("app.py", "plain_page.py") for part in STREAMLIT]
    with serve([*command, "--browser.gatherUsageStats=false"], HERE) as (url, _):
        plain = wait(url, "degree")
    with serve() as (url, _):
        for name, page, key, goal in INPUTS:
            ours = wait(f"{url}/{page}", key)
            sooner = f"{plain / ours:.1f}x sooner than the plain page's {duration(plain)}"
            yield name, f"{duration(ours)}: {sooner}", goal


def every_page(browser: Browser, table: bytes | None) -> dict[str, str]:
    stops = [(page, "", key) for page, key in MAIN.items()] + OTHERS
    found = {}
    with serve() as (url, _):
        visitor = watched(browser, url)
        if table:
            visitor.go("data").upload("large.csv", table)
        for name, first, rate in tour(visitor, stops):
            found[name] = f"{duration(first)}, {rate:.0f}/s" if rate else duration(first)
        visitor.go("verdict")
        for name in ("Report", "scikit-learn script", "Out-of-fold predictions"):
            found[f"Download: {name}"] = duration(seconds(partial(visitor.download, name)))
        visitor.context.close()
    return found


def rows() -> Iterator[Row]:
    with chromium() as browser:
        yield from against_the_plain_page(browser)
        small, large = every_page(browser, None), every_page(browser, large_table())
    for name in small:
        yield name, f"{small[name]}; {large[name]}", "40/s" if "/s" in small[name] else ""
