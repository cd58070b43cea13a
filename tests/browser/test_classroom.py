"""Play, a chart that fills the window, images, tooltips, projectors and phones."""

import io
import re

import numpy as np
import pytest
from PIL import Image

from tests.browsing import MAIN

pytestmark = pytest.mark.slow

LIVE = MAIN | {
    "gradient_descent": "step",
    "sources_of_error": "split_seed",
    "cross_validation?tab=Fold by fold": "fold",
}
PROJECTOR = {"width": 853, "height": 480}  # 1280 x 720 at 150%
PHONE = {"width": 390, "height": 844}
IS_UNCOVERED = """element => {
    const box = element.getBoundingClientRect();
    return [[box.left + 2, box.top + 2], [box.right - 2, box.bottom - 2]]
        .every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
}"""


def track(user, key):
    return user.page.locator(f".st-key-{key} [role=group]")


def is_whole_in_view(element):
    return element.evaluate(IS_UNCOVERED)


def wait_for_frame(user, condition):
    user.page.wait_for_function(f"document.querySelector('.fw-view').dataset.frame {condition}")


def brightness(colour):
    return np.mean([float(part) for part in re.findall(r"[\d.]+", colour)[:3]])


def test_play_runs_to_the_end_and_only_then_tells_python(visit, url):
    user = visit(f"{url}/gradient_descent?step=60")
    user.page.get_by_role("button", name="Play").click()
    wait_for_frame(user, "> 62")
    assert "step=60" in user.page.url
    user.page.wait_for_url("**step=100**")
    assert "After 100 steps" in user.settle().shown
    user.page.get_by_role("button", name="Play").click()  # from the start again
    wait_for_frame(user, "< 50")


def test_pause_leaves_a_stepped_slider_where_the_link_finds_it(visit, url):
    user = visit(f"{url}/ridge")
    before = user.shown
    user.page.get_by_role("button", name="Play").click()
    paused = user.click("Pause").shown
    assert paused != before
    assert user.settle().shown == paused
    assert visit(user.page.url).shown == paused


def test_a_hand_on_the_slider_stops_play(visit, url):
    user = visit(f"{url}/gradient_descent")
    user.page.get_by_role("button", name="Play").click()
    user.page.locator(".st-key-step input").press("Home")
    assert "After 0 steps" in user.settle().shown


def test_a_view_without_a_slider_has_no_play(visit, url):
    user = visit(f"{url}/cross_validation?leave_one_out=true")
    assert not user.page.get_by_role("button", name="Play").count()


def test_a_chart_fills_the_window_with_large_type_and_follows_its_slider(visit, url):
    user = visit(f"{url}/regression_metrics")
    chart = user.page.locator(".fw-chart").nth(1)
    small = chart.locator(".xtick text").first.bounding_box()["height"]
    user.page.get_by_role("button", name="Fill the window").nth(1).click()
    user.settle()
    assert chart.locator(".xtick text").first.bounding_box()["height"] > 1.6 * small
    assert chart.bounding_box()["width"] > 1300
    assert is_whole_in_view(chart)
    assert is_whole_in_view(track(user, "degree"))

    before = user.drawing()[1]
    user.hold("degree")(0.8)
    wait_for_frame(user, "> 5")
    assert user.drawing()[1] != before
    assert "degree=" in user.release().page.url
    assert chart.bounding_box()["width"] > 1300

    user.page.keyboard.press("Escape")
    assert user.settle().page.locator(".fw-chart:visible").count() == 2
    assert track(user, "degree").bounding_box()["width"] < 800


def test_a_saved_image_shows_the_present_frame_on_the_pages_background(visit, url):
    user = visit(f"{url}/regression_metrics?degree=0", color_scheme="dark")

    def saved():
        return np.asarray(Image.open(io.BytesIO(user.download("Save as an image"))).convert("RGBA"))

    flat = saved()
    user.hold("degree")(0.3)
    user.release()
    assert flat.shape == (1000, 1600, 4)
    assert flat[0, 0].tolist() == [0x14, 0x15, 0x1C, 255]
    assert np.any(saved() != flat, axis=2).mean() > 0.005


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_tooltip_is_readable_and_gives_the_value_not_its_logarithm(visit, url, scheme):
    user = visit(f"{url}/ridge?alpha=100", color_scheme=scheme)
    chart = user.page.locator(".fw-chart").nth(1)
    dot = chart.locator(".fw-cursor i").nth(1).bounding_box()  # the cursor's, on a curve
    user.page.mouse.move(dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2)
    tip = chart.locator(".hovertext")
    ink = tip.locator("text").first.evaluate("e => getComputedStyle(e).fill")
    paper = tip.locator("path").evaluate("e => getComputedStyle(e).fill")
    assert "alpha: 100" in tip.locator("tspan.line").all_text_contents()
    assert abs(brightness(ink) - brightness(paper)) > 180


def test_a_projector_shows_the_slider_and_one_whole_chart(visit, url):
    user = visit(url, **PROJECTOR)
    for page, key in LIVE.items():
        charts = user.open(f"{url}/{page}").page.locator(".fw-chart").all()
        assert is_whole_in_view(track(user, key)), page
        assert any(map(is_whole_in_view, charts)), page


@pytest.mark.parametrize("page", ["ridge", "confusion_matrix"])
def test_on_a_phone_the_slider_stays_with_each_chart(visit, url, page):
    user = visit(f"{url}/{page}", **PHONE)
    for chart in user.page.locator(".fw-chart").all():
        chart.evaluate("e => e.scrollIntoView({block: 'center'})")
        user.settle()
        assert is_whole_in_view(chart)
        assert is_whole_in_view(track(user, LIVE[page]))
    before = user.drawing()[-1]
    user.hold(LIVE[page])(0.8, steps=3)
    assert user.release().drawing()[-1] != before


def test_on_a_phone_every_column_of_the_scores_shows(visit, url):
    user = visit(f"{url}/confusion_matrix", **PHONE)
    table = user.page.locator("figure.wide .fw-table").first
    assert table.evaluate("e => e.scrollWidth <= e.clientWidth")
    edges = table.locator("td").evaluate_all("all => all.map(e => e.getBoundingClientRect().right)")
    assert len(edges) > 6
    assert max(edges) <= PHONE["width"]


@pytest.mark.parametrize(("size", "closes"), [(PHONE, True), ({}, False)])
def test_the_sidebar_closes_after_a_choice_on_a_phone_only(visit, url, size, closes):
    user = visit(f"{url}/regression_metrics", **size)
    if closes:
        user.page.get_by_test_id("stExpandSidebarButton").click()
    user.settle().choose("example", "Auto MPG").settle()
    assert "horsepower" in user.shown
    assert is_whole_in_view(user.page.locator(".st-key-example")) != closes
