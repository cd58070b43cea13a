"""The controls that overrule how an upload is read."""

import pandas as pd

from tests.driving import App
from tests.tables import linear


def columns(app):
    described = app.tab("Columns").at.dataframe[0].value.set_index("Column")
    app.tab("Reading")
    return described


def test_missing_values_for_the_file_and_for_one_column():
    frame = linear().assign(a=[-200, -999, 7, 8] * 50, b=[7, 3, 4, 5] * 50)
    app = App("data", tab="Reading").upload(frame).set(read_missing="-200, -999")
    assert columns(app).loc[["a", "b"], "Missing"].tolist() == [100, 0]
    app.set(read_column="b", read_missing_in="7")
    assert columns(app).loc[["a", "b"], "Missing"].tolist() == [100, 50]
    assert app.set(read_column="a").widget("read_missing_in").value == ""


def test_na_and_spellings_can_be_kept():
    frame = linear().assign(b=["Good", "good", "NA", "Poor"] * 50)
    app = App("data", tab="Reading").upload(frame)
    assert columns(app).loc["b", "Missing"] == 50 and "differ only in case" in app.at.text[0].value
    app.set(read_not_missing="NA", read_merge_spellings=False)
    assert (
        columns(app).loc["b", "Missing"] == 0 and "differ only in case" not in app.at.text[0].value
    )


def test_a_type_that_would_empty_a_column_is_said_and_can_be_taken_back():
    app = App("data", tab="Reading").upload(linear()).set(read_column="a", read_type="date")
    assert '"a"' in app.at.sidebar.info[0].value
    assert columns(app).loc["a", ["Type", "Missing"]].tolist() == ["number", 0]
    assert not app.set(read_type="number").at.sidebar.info


def test_the_encoding_picker_shows_the_names_and_can_be_put_away():
    frame = pd.DataFrame({"Piętro": range(30), "y": range(0, 90, 3)})
    app = App("data", tab="Reading").upload(frame.to_csv(index=False).encode("cp1250"))
    (polish,) = [name for name in app.widget("sidebar_encoding").options if "1250" in name]
    assert polish.startswith("Piętro")
    app.set(sidebar_encoding="cp1250").click("These look right")
    assert "sidebar_encoding" not in [box.key for box in app.at.sidebar.selectbox]
    assert not app.at.sidebar.info
    assert "Piętro" in columns(app).index
