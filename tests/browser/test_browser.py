"""What only a real browser can show."""

import csv
import io
import re
import time
import zipfile

import psutil
import pytest

from core.families import FAMILIES
from tests.browsing import MAIN, STREAMLIT, serve
from tests.driving import PAGES
from tests.tables import HOSTILE, classes, csv_of, hostile, linear

LIVE = MAIN | {"": "degree", "gradient_descent": "step", "predictions": "threshold"}
CENTRE = "e => (b => [b.x + b.width / 2, b.y + b.height / 2])(e.getBoundingClientRect())"


def test_a_deep_link_into_a_cold_server(visit):
    with serve() as (cold, _):
        user = visit(f"{cold}/ridge?example=cars&alpha=100")
        assert "Slider: alpha = 100" in user.shown
        assert "horsepower" in user.shown
        assert "Auto MPG" in user.go("logistic").page.locator(".st-key-example input").input_value()


@pytest.mark.parametrize(("page", "key"), LIVE.items())
def test_charts_and_numbers_follow_a_held_slider(visit, url, page, key):
    user = visit(f"{url}/{page}")
    for chart in user.page.locator(".fw-chart").all():
        box = chart.bounding_box()
        assert box["y"] + box["height"] < 900
    ticks = user.page.locator(".xtick, .ytick").all_text_contents()
    move, seen = user.hold(key), [(user.shown, user.drawing())]
    for share in (0.3, 0.8):
        move(share, steps=3)
        user.page.wait_for_timeout(400)
        seen.append((user.shown, user.drawing()))
        assert seen[-1][0] != seen[-2][0]
        assert all(now != before for now, before in zip(seen[-1][1], seen[-2][1], strict=True))
    assert f"{key}=" not in user.page.url  # Python has not heard yet
    assert user.page.locator(".xtick, .ytick").all_text_contents() == ticks
    assert user.release().shown == seen[-1][0]
    assert visit(user.page.url).shown == seen[-1][0]


def test_the_cursor_stands_on_the_curve_at_any_width(visit, url):
    user = visit(f"{url}/polynomial_degree?degree=9")  # where the star marks the lowest error
    chart = user.page.locator(".fw-chart").nth(1)
    for width in (1440, 1100):
        user.page.set_viewport_size({"width": width, "height": 900})
        user.settle()
        star, dot = (
            chart.locator(mark).evaluate(CENTRE)
            for mark in (".point >> nth=0", ".fw-cursor i >> nth=1")
        )
        assert dot == pytest.approx(star, abs=1.5)


def test_the_keyboard_moves_a_slider_and_back_undoes_it(visit, url):
    user = visit(f"{url}/polynomial_degree?degree=3")
    user.page.locator(".st-key-degree input").focus()
    for _ in range(4):
        user.page.keyboard.press("ArrowRight")
    assert "Slider: degree = 7" in user.settle().shown
    user.page.keyboard.press("ArrowRight")
    assert "Slider: degree = 8" in user.settle().shown
    user.page.go_back()
    assert "Slider: degree = 7" in user.settle().shown


@pytest.mark.slow
def test_an_upload_and_its_settings_reach_every_page(visit, url):
    user = visit(url).upload("mine.csv", csv_of(classes().assign(amount=linear()["y"])))
    user.go("ridge").choose("number_target", "a").hold("alpha")(0.6)
    ridge = user.release().shown
    for page in PAGES:
        assert (
            user.go(page).page.locator(".st-key-example input").input_value().endswith("mine.csv")
        )
        assert user.page.locator(".fw-chart").count() or page == "predictions"
    assert user.go("ridge").shown == ridge
    assert user.page.locator(".st-key-number_target input").input_value() == "a"


@pytest.mark.slow
def test_a_test_file_follows_later_changes_to_the_reading(visit, url):
    table, test = linear(), linear(30, seed=1)
    table.loc[::10, "a"] = test.loc[::10, "a"] = -200
    user = visit(f"{url}/data?tab=Test rows").upload("mine.csv", csv_of(table))
    user.upload("later.csv", csv_of(test), "test_upload_upload").tab("Reading")
    user.page.locator(".st-key-read_missing input").fill("-200")
    user.page.keyboard.press("Enter")
    text = user.settle().go("verdict").click("Reveal").text
    assert float(re.search(r"MSE (\S+) on the 30 test rows", text)[1].replace(",", "")) < 3


@pytest.mark.slow
def test_chart_data_holds_values_not_drawing_coordinates(visit, url):
    data = visit(f"{url}/logistic").click("Chart data").download("Cross-validated")
    rows = list(csv.DictReader(data.decode("utf-8-sig").splitlines()))
    Cs = [float(row["C"]) for row in rows if row["series"] == "Baseline"]
    assert Cs == FAMILIES["logistic"].setting.grid.tolist()


@pytest.mark.slow
def test_a_cell_leads_to_its_rows(visit, url):
    user = visit(f"{url}/confusion_matrix")
    count = user.page.get_by_role("button", name="false negative").inner_text().split()[-1]
    user.click("false negative")
    assert f'{count} rows are "guard" and were predicted "center or forward"' in user.text
    assert user.page.get_by_test_id("stDataFrame").is_visible()


@pytest.mark.slow
def test_users_text_stays_text_and_fetches_nothing(visit, url, tmp_path):
    frame = hostile("three").rename(columns={"fold": HOSTILE[0] + "2"})
    frame.iloc[0, -1] = None  # so that a note quotes the target
    user = visit(url).upload("![x](name.png).csv", csv_of(frame))
    user.choose("number_target", HOSTILE[1])
    assert HOSTILE[1] in user.shown
    for page in PAGES:
        user.go(page)
        assert not user.page.locator("img[src$='.png'], a[href$='.png']").count(), page
    assert f'no "{HOSTILE[0]}2"' in user.go("verdict").text
    (tmp_path / "report.html").write_bytes(user.download("Report"))
    assert HOSTILE[4] in user.page.goto((tmp_path / "report.html").as_uri()).frame.inner_text(
        "body"
    )
    assert [r for r in user.requests if r.endswith(".png") and "favicon" not in r] == []
    assert user.requests_outside(url, "file:") == []


@pytest.mark.slow
def test_two_users_never_see_each_others_data(visit, url):
    first, second = visit(f"{url}/regression_metrics"), visit(f"{url}/regression_metrics")
    first.upload("same.csv", csv_of(linear().rename(columns={"y": "secret"})))
    second.upload("same.csv", csv_of(linear(seed=1).rename(columns={"y": "private"})))
    third = visit(first.page.url)
    for page in ("data", "ridge"):
        texts = [user.go(page).page.content() for user in (first, second, third)]
        assert [("secret" in t, "private" in t) for t in texts] == [
            (True, False),
            (False, True),
            (False, False),
        ]


@pytest.mark.slow
def test_an_upload_is_freed_once_its_user_has_left(visit):
    data = csv_of(linear(600_000))
    with serve([*STREAMLIT, "--server.disconnectedSessionTTL=1"]) as (own, process):
        server, user = psutil.Process(process.pid), visit(f"{own}/ridge")
        user.upload("large.csv", data)
        held = server.memory_info().rss
        user.context.close()
        for _ in range(300):
            if freed := server.memory_info().rss < held - len(data):
                break
            time.sleep(0.1)
        assert freed


def test_an_analyst_goes_from_upload_to_report(visit, url, tmp_path):
    user = visit(f"{url}/verdict").upload("mine.csv", csv_of(classes(share=0.1)))
    expected = re.search(r"Expect log loss .*?\)", user.shown)[0]
    baseline = re.search(r"Baseline \(class shares\)\s+(\S+)", user.shown)[1]
    with zipfile.ZipFile(io.BytesIO(user.download("scikit-learn script"))) as bundle:
        assert bundle.namelist() == ["reproduce.py", "table.csv"]
    assert len(user.download("Out-of-fold").splitlines()) == 201
    (tmp_path / "report.html").write_bytes(user.download("Report"))
    rows = csv.reader(
        user.click("Chart data").download("The same folds").decode("utf-8-sig").splitlines()
    )
    errors = {model: error for series, error, model in rows if series == "All folds"}
    assert f"{float(errors['Baseline']):#.4g}" == baseline

    user.requests.clear()
    user.page.goto((tmp_path / "report.html").as_uri())
    user.page.wait_for_selector(".fw-chart .scatterlayer .point")
    assert all(part in user.text for part in (expected, "Accuracy misleads", "mine.csv", "Seed"))
    assert [r for r in user.requests if r.startswith("http")] == []
    assert not user.faults


@pytest.mark.parametrize("page", PAGES[1:])
@pytest.mark.slow
def test_nothing_spills_off_a_phone(visit, url, page):
    user = visit(f"{url}/{page}", width=390, height=844)
    assert user.page.get_by_test_id("stMain").evaluate("e => e.scrollWidth <= e.clientWidth")
    assert user.page.locator(".fw-chart .main-svg").first.bounding_box()["width"] > 300
