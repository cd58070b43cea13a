"""Saving, opening, earlier verdicts, and a teacher's folder of projects."""

import io
from pathlib import Path

import pandas as pd
import pytest

from core.limits import Limits
from tests.driving import App
from tests.tables import churn, csv_of, linear
from ui.state.project_file import Project, StoredFile, pack, unpack

VERSION_1 = Path(__file__).with_name("version-1.foldwise")


def project_of(frame, test=None, **choices):
    stored_test = None if test is None else StoredFile("later.csv", csv_of(test))
    return pack(Project(StoredFile("mine.csv", csv_of(frame)), stored_test, choices))


def worked_on():
    """A table that needs an override, with a test file, two verdicts and a look at the test."""
    table, test = churn(240), churn(80, seed=1)
    table.loc[::20, "fee"] = test.loc[::20, "fee"] = -200
    app = App("data", tab="Reading").upload(table, "churn.csv").set(read_missing="-200")
    app.tab("Test rows").upload(test, "later.csv", "test_upload_upload")
    app.go("cross_validation").set(folds=3).go("logistic").set(C=0.1)
    app.go("verdict").set(class_features=["tenure", "fee"], chosen_model="own_logistic")
    return app.set(decide_by="hand", decide_at=0.2).click("Reveal")


def test_a_saved_project_opens_as_it_was(download):
    before = worked_on()
    saved = download("Save")
    after = App("verdict").upload(saved, "churn.foldwise")
    assert "80 test rows" in after.text
    assert (after.text, after.messages) == (before.text, before.messages)
    assert unpack("", download("Save"), Limits()) == unpack("", saved, Limits())


def test_a_version_1_file_opens_whole():
    app = App("verdict").upload(VERSION_1.read_bytes(), VERSION_1.name)
    chosen = {key: app.widget(key).value for key in ("class_features", "chosen_model", "decide_at")}
    assert chosen == {
        "class_features": ["tenure", "fee"],
        "chosen_model": "own_logistic",
        "decide_at": 0.2,
    }
    assert "3 stratified folds of 240 rows" in app.text
    assert 'It also used "contract"' in app.messages
    app.set(class_features=["tenure"]).click("Reveal")
    assert "80 test rows" in app.text
    assert "looked at 2 times" in app.messages
    assert app.go("logistic").widget("C").value == 0.1
    columns = app.go("data").tab("Columns").at.dataframe[0].value.set_index("Column")
    assert columns.loc["fee", "Missing"] == 12


def test_a_project_keeps_its_sheet(download):
    workbook = io.BytesIO()
    with pd.ExcelWriter(workbook) as writer:
        linear(40).to_excel(writer, sheet_name="first", index=False)
        linear(60, seed=1).to_excel(writer, sheet_name="second", index=False)
    before = App("ridge").upload(workbook.getvalue(), "book.xlsx").set(sidebar_sheet="second")
    before.set(alpha=10.0)
    assert "60 rows" in before.text
    saved = download("Save")
    assert App("ridge").upload(saved, "book.foldwise").text == before.text


def test_an_example_is_saved_with_its_rows_and_its_task(download):
    before = App("ridge", example="cars", alpha=10)
    saved = download("Save")
    assert App("ridge").upload(saved, "cars.foldwise").text == before.text.replace(
        "Auto MPG", "cars.csv"
    )


@pytest.mark.parametrize(
    "bad", [project_of(linear())[:-30], project_of(linear(), alpha=1e6, read_encoding="no such")]
)
def test_a_project_that_cannot_be_opened_displaces_nothing(bad):
    app = App("ridge").upload(linear()).set(alpha=10.0)
    before = app.text
    assert app.upload(bad, "bad.foldwise").errors
    assert app.text == before


def test_a_project_opens_from_the_command_line_and_yields_to_a_link(monkeypatch, tmp_path):
    (tmp_path / "my.foldwise").write_bytes(project_of(linear(), alpha=10, number_target="a"))
    monkeypatch.setenv("FOLDWISE_FILE", str(tmp_path / "my.foldwise"))
    app = App("ridge")
    assert (app.widget("alpha").value, app.widget("number_target").value) == (10, "a")
    reloaded = App("ridge", **app.set(alpha=100.0).at.query_params)
    assert reloaded.text == app.text
    linked = App("ridge", example="cars")
    assert linked.widget("number_target").value == "mpg"
    assert linked.set(example="upload").widget("number_target").value == "a"


def test_an_earlier_verdict_shows_what_changed_and_can_be_returned_to():
    app = App("verdict").upload(linear(80))
    first = app.text
    assert not any(button.label == "Go back" for button in app.at.button)
    assert 'It also used "b"' in app.set(number_features=["a"]).messages
    assert app.click("Go back").text == first
    assert 'It did not use "b"' in app.messages


@pytest.fixture
def course(monkeypatch, tmp_path):
    homework = project_of(
        linear(),
        linear(30, seed=1),
        number_target="a",
        number_features=["y"],
        alpha=10,
        project_title="Week 3",
        project_note="Find ![the](best) alpha.",
        test_file="later.csv",
        tuned_beside=["some other rows"],
    )
    (tmp_path / "week-3.foldwise").write_bytes(homework)
    (tmp_path / "cars.foldwise").write_bytes(project_of(linear(50)))
    (tmp_path / "torn.foldwise").write_bytes(homework[:100])
    monkeypatch.setenv("FOLDWISE_COURSE", str(tmp_path))


def test_a_course_project_is_an_example_that_no_student_can_change(course):
    student = App("ridge", example="week-3")
    assert (student.widget("alpha").value, student.widget("number_target").value) == (10, "a")
    assert "Week 3" in student.widget("example").options
    assert student.at.info[0].value == "` Find ![the](best) alpha. `"
    student.set(alpha=100.0)
    assert App("ridge", **student.at.query_params).text == student.text
    assert App("ridge", example="week-3").widget("alpha").value == 10
    assert "30 test rows" in student.go("verdict").click("Reveal").text
    assert not student.at.warning


def test_a_student_is_not_offered_to_forget_the_courses_test_file(course):
    student = App("data", example="week-3", tab="Test rows")
    assert any("later.csv" in note.value for note in student.at.caption)
    assert "Forget the test file" not in [button.label for button in student.at.button]


def test_built_in_examples_keep_their_keys_beside_a_course(course):
    assert App("ridge", example="cars").widget("number_target").value == "mpg"
    assert "50 rows" in App("ridge", example="course-cars").text
    assert "damaged" in App("ridge", example="torn").errors[0]


def test_a_link_to_a_table_that_the_server_lacks_shows_no_other_table():
    app = App("ridge", example="week-9", number_features="x")
    assert not app.views
    assert '"week-9"' in app.messages
    assert app.set(example="nba").views
