"""Choices stay with their table, through uploads, links, the Back button and lost sessions."""

import io
import re
from urllib.parse import unquote

import pandas as pd
import pytest

from tests.browsing import STREAMLIT, free_port, serve
from tests.tables import csv_of, linear

pytestmark = pytest.mark.slow
RACES = 3  # how often a test repeats steps whose outcome could depend on timing
CONNECTED = "[data-test-connection-state=CONNECTED]"
KEEP_SOCKETS = """window.sockets = [];
    window.WebSocket = class extends WebSocket {
        constructor(...given) { super(...given); window.sockets.push(this); } }"""


def csv_named(prefix, rows=200, seed=0):
    return csv_of(linear(rows, seed).add_prefix(prefix))


FIRST, SECOND = csv_named("first_"), csv_named("second_", seed=1)


def picked(user, key):
    return user.page.locator(f".st-key-{key}").inner_text()


def test_removing_a_replaced_file_returns_to_the_example_as_it_was_left(visit, url):
    user = visit(f"{url}/regression_metrics?example=cars&degree=3&valid_share=20")
    left, link = user.shown, user.page.url
    for turn in range(RACES):
        user.upload("first.csv", csv_named("first_", seed=turn))
        user.press("valid_share", "ArrowRight", 2).choose("number_target", "first_a")
        user.upload("second.csv", SECOND)
        assert (user.value("number_target"), user.value("valid_share")) == ("second_y", "33")
        assert "second_y" in user.shown
        assert "second" not in user.page.url
        assert "example=upload" in user.page.url
        assert (user.remove().shown, user.page.url) == (left, link)


def test_a_good_file_stays_beside_the_message_about_a_bad_one(visit, url):
    user = visit(f"{url}/regression_metrics")
    for turn in range(RACES):
        user.upload("good.csv", csv_named("good_", seed=turn)).choose("number_target", "good_a")
        before, link = user.shown, user.page.url
        for name in ("bad.csv", "worse.csv"):
            user.upload(name, b"\n\n")
            assert name in user.page.get_by_test_id("stAlertContentError").inner_text()
            assert (user.shown, user.value("example")) == (before, "Your file: good.csv")
            assert user.page.url == link
    assert "NBA" in user.click("Remove it").value("example")


def test_a_test_file_belongs_to_its_table_and_its_x_removes_it(visit, url):
    user, key = visit(f"{url}/data?tab=Test rows"), "test_upload_upload"
    user.upload("first.csv", FIRST).upload("later.csv", csv_named("first_", 30), key)
    assert "30 rows of later.csv" in user.text
    assert "later.csv" not in user.remove(key).text
    user.upload("later.csv", csv_named("first_", 30), key)
    assert "later.csv" not in user.choose("example", "Auto MPG").text
    assert "30 rows of later.csv" in user.choose("example", "first.csv").text
    assert "later.csv" not in user.upload("second.csv", SECOND).text


def test_each_sheet_has_its_own_choices(visit, url):
    workbook = io.BytesIO()
    with pd.ExcelWriter(workbook) as writer:
        linear(60).add_prefix("one_").to_excel(writer, sheet_name="One", index=False, startrow=2)
        linear(40).add_prefix("two_").to_excel(writer, sheet_name="Two", index=False)
    user = visit(f"{url}/data?tab=Reading").upload("sheets.xlsx", workbook.getvalue())
    user.choose("read_header_row", re.compile("^Row 3$")).choose("sidebar_sheet", "Two")
    assert user.value("read_header_row") != "Row 3"
    assert user.tab("Task and split").value("number_target") == "two_y"
    user.choose("number_target", "two_a").choose("sidebar_sheet", "One")
    assert user.value("number_target") == "one_y"
    assert user.tab("Reading").value("read_header_row") == "Row 3"
    user.choose("sidebar_sheet", "Two")
    assert user.tab("Task and split").value("number_target") == "two_a"


def test_choices_follow_their_columns_into_another_encoding(visit, url):
    frame = linear().set_axis(["Odległość", "Długość", "Wartość"], axis=1)
    frame.insert(0, "Piętro", [1, 2, 3, 4] * 50)
    user = visit(f"{url}/data?tab=Reading")
    user.upload("flats.csv", frame.to_csv(index=False).encode("cp1250"))
    user.choose("read_encoding", "1252").choose("read_column", "Piêtro")
    user.choose("read_type", "category").go("regression_metrics").choose("number_target", "Odleg")
    user.page.locator(".st-key-number_features").get_by_role("button", name="D³ugo").click()
    assert "D³ugo" not in picked(user.settle(), "number_features")

    user.choose("sidebar_encoding", "1250")
    assert user.value("number_target") == "Odległość"
    assert picked(user, "number_features").split()[1:] == ["Piętro", "Wartość"]
    user.go("data")
    assert (user.value("read_column"), user.value("read_type")) == ("Piętro", "category")


def test_a_link_on_an_example_carries_every_choice(visit, url):
    user = visit(f"{url}/data?example=cars&tab=Test rows").press("test_share", "ArrowRight", 6)
    with_one_feature = user.go("regression_metrics").shown
    user.choose("number_features", "weight (lb)")
    assert "test_share=30" in user.page.url
    assert visit(user.page.url).shown == user.shown != with_one_feature


def test_back_returns_to_the_earlier_example(visit, url):
    user = visit(f"{url}/polynomial_degree").press("degree", "ArrowRight", 5)
    first = user.shown
    assert user.value("degree") == "6"
    for _ in range(RACES):
        second = user.choose("example", "Auto MPG").shown
        assert user.value("degree") == "1"
        assert user.back().shown == first != second
        assert "NBA" in user.value("example")


def test_one_step_back_returns_to_the_earlier_page(visit, url):
    user = visit(f"{url}/regression_metrics?example=cars&degree=3")
    first = user.shown
    assert "example=cars" in user.go("cross_validation").page.url
    assert user.back().shown == first


def test_the_open_tab_survives_a_change_in_the_other_tabs(visit, url):
    user = visit(f"{url}/predictions").tab("Intervals and comparison")
    for truth in ("points", "position") * 2:
        user.choose("outside_truth", truth)
        assert "Intervals" in user.page.get_by_role("tab", selected=True).inner_text()
        assert user.page.locator(".fw-chart").first.is_visible()


def tuned_on_an_upload(user):
    user.upload("first.csv", FIRST).choose("number_target", "first_a")
    return user.press("degree", "ArrowRight", 2).shown


def carries_on(user):
    """The tab shows its last page until the user does something."""
    user.page.wait_for_selector(CONNECTED)
    user.press("valid_share", "ArrowRight")


def asks_for_the_file_and_then_shows(user, before):
    user.page.get_by_text('needs "first.csv"').wait_for()
    assert not user.settle().page.locator(".fw-view").count()
    assert not user.page.locator(".st-key-upload").get_by_text("first.csv").count()
    assert user.upload("renamed.csv", FIRST).shown == before


def test_after_a_reload_the_file_brings_its_choices_back(visit, url):
    user = visit(f"{url}/regression_metrics")
    before = tuned_on_an_upload(user)
    stored = user.page.evaluate("sessionStorage.getItem('foldwise.choices')")
    assert "first_a" in stored
    assert FIRST.decode().splitlines()[1][:8] not in stored
    assert "first" not in unquote(user.page.url)

    stranger = visit(user.page.url)
    assert "first" not in stranger.text
    assert not stranger.page.locator(".fw-view").count()
    for _ in range(2):
        user.page.reload()
        asks_for_the_file_and_then_shows(user, before)
        user.upload("first.csv", FIRST)


def test_after_a_restart_the_file_brings_its_choices_back(visit):
    port = free_port()
    with serve(port=port) as (own, _):
        user = visit(f"{own}/regression_metrics")
        before = tuned_on_an_upload(user)
    user.page.wait_for_selector(CONNECTED, state="detached")
    with serve(port=port):
        carries_on(user)
        asks_for_the_file_and_then_shows(user, before)


def test_after_a_lost_connection_the_file_brings_its_choices_back(visit):
    with serve([*STREAMLIT, "--server.disconnectedSessionTTL=1"]) as (own, _):
        user = visit(own)
        user.context.add_init_script(KEEP_SOCKETS)
        before = tuned_on_an_upload(user.open(f"{own}/regression_metrics"))
        user.context.set_offline(True)
        user.page.evaluate("window.sockets.forEach(socket => socket.close())")
        user.page.wait_for_timeout(5_000)
        user.context.set_offline(False)
        carries_on(user)
        asks_for_the_file_and_then_shows(user, before)


def test_a_test_file_outlives_a_replacement_that_cannot_be_read(visit, url):
    key = "test_upload_upload"
    user = visit(f"{url}/data?tab=Test+rows").upload("first.csv", FIRST)
    user.upload("later.csv", csv_named("first_", rows=30, seed=1), key)
    user.upload("report.pdf", b"%PDF-1.7\n", key)
    assert "is a PDF document" in user.text
    assert "the 30 rows of later.csv" in user.text
    assert "the 30 rows of later.csv" in user.remove(key).text
