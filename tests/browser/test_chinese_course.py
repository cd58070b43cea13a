"""A student in Taiwan follows a teacher's link."""

import re

import pytest

from tests.browsing import serve
from tests.tables import csv_of, linear
from ui.state.project_file import Project, StoredFile, pack

NOTE = "請先猜猜看，幾次最好？"
SHOWN_WORDS = "e => getComputedStyle(e, '::after').content"


@pytest.fixture
def link(tmp_path):
    table = linear().rename(columns={"a": "坪數", "b": "屋齡", "y": "房價"})
    choices = {
        "number_target": "房價",
        "number_features": ["坪數"],
        "project_title": "第三週",
        "project_note": NOTE,
    }
    file = StoredFile("房價.csv", csv_of(table))
    (tmp_path / "week-3.foldwise").write_bytes(pack(Project(file, None, choices)))
    with serve(FOLDWISE_COURSE=str(tmp_path)) as (url, _):
        yield f"{url}/polynomial_degree?example=week-3&answers=hidden"


@pytest.mark.slow
def test_a_student_with_a_chinese_browser_guesses_and_reveals(visit, link):
    student = visit(link, locale="zh-TW")
    page = student.page
    assert page.locator("html").get_attribute("lang") == "zh-TW"
    assert page.locator("h1").inner_text() == "多項式次數"
    assert page.locator(".st-key-upload button p").evaluate(SHOWN_WORDS) == '"上傳"'
    assert (student.value("example"), student.value("number_target")) == ("第三週", "房價")
    assert NOTE in student.text
    assert not any(answer in student.text for answer in ("建議", "夠好", "驗證均方誤差"))

    student.hold("degree")(13 / 15, steps=5)
    student.release().click("揭曉")
    reply = page.locator(".st-key-reply").inner_text().replace("\N{NO-BREAK SPACE}", " ")
    assert all(part in reply for part in ("次數 = 13", "過度配適", "建議的「次數 = 1」"))
    assert "驗證均方誤差" in student.shown
    assert re.findall("[A-Za-z]{3,}|。 ", student.shown) == []

    student.choose("lang", "English")
    assert page.locator("html").get_attribute("lang") == "en"
    assert "You guessed degree = 13" in page.locator(".st-key-reply").inner_text()
    assert student.value("example") == "第三週"
