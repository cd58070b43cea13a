"""A view's text: translated at the edge, cut short, and explained."""

import json
from gettext import NullTranslations

import numpy as np
import pytest

from core.text import _, sentences
from ui.charts import style
from ui.live import Cell, Chart, Frames, Grid, View, display, markup


class Marking(NullTranslations):
    def gettext(self, message):
        return f"«{message}»"


@pytest.fixture
def marking(monkeypatch):
    english = display.catalogue

    def catalogue(tag):
        return Marking() if tag == "xx" else english(tag)

    for module in (display, markup):
        monkeypatch.setattr(module, "catalogue", catalogue)


def everywhere(text):
    """A view with `text(place)` in each place that takes text."""
    traces = [
        style.bars(text("bar"), (text("tick"), "b"), [1, 2], "#000000"),
        style.line(text("line"), [0, 1], Frames([[1, 2], [2, 1]]), "#000000"),
        style.words([0], [1], [text("word")]),
    ]
    across = style.label_axis(text("across"), (text("tick"), "b"))
    chart = Chart(text("title"), traces, across, style.axis(text("up"), (0, 3)), text("note"))
    cells = [Cell(text("cell"), text("tag")), Frames([text("slot")] * 2)]
    grid = Grid(["", text("head"), ""], [(text("row"), cells)], text("footnote"), text("caption"))
    return View(Frames([sentences(text("sentence"), _("More."))] * 2), [chart, grid])


def test_every_message_is_translated_and_each_language_is_kept_apart(marking):
    view = everywhere(lambda place: _("said {place}", place=place))
    english = view.json("en")
    translated = json.dumps(json.loads(view.json("xx")), ensure_ascii=False)
    assert translated.count("«said ") == translated.count("said ") == english.count("said ") > 15
    assert view.json("en") is english
    table = view.charts[0].table(0, "xx")
    assert list(table.columns) == ["«series»", "«said across»", "«said up»"]
    assert set(table["«series»"]) == {"«said bar»", "«said line»"}


def test_a_translation_is_escaped_like_any_text(marking):
    html = json.loads(View(_("a {name}", name="<b>"), []).json("xx"))["html"]
    assert "«a &lt;b&gt;»" in html


@pytest.mark.parametrize("wrap", [str, lambda label: _("Class {label} of it", label=label)])
def test_a_label_of_100_kilobytes_is_short_everywhere(wrap):
    sent = everywhere(lambda place: wrap(f"{place}-{'x' * 100_000}-end")).json()
    assert len(sent) < 12_000
    assert "sentence-x" in sent
    assert "x-end" in sent


def test_a_long_message_is_never_cut():
    long = _(" ".join(["word"] * 200))
    assert long in View(sentences(long, long), []).json()


def test_a_heading_is_explained_by_its_message_and_a_users_column_is_not(marking):
    def html(heading, language="en"):
        return json.loads(View("", [Grid([heading], [])]).json(language))["html"]

    assert "Mean squared error" in html(Frames([_("Validation {metric}", metric=_("MSE"))]))
    assert "<abbr" not in html("MSE")
    assert "«MSE» (MSE)" in html(_("MSE"), "xx")


def test_chart_data_is_unrounded_and_whole_beyond_the_axes():
    trace = style.dots("rows", [1 / 3], [np.pi * 1e9], "#000000")
    chart = Chart("", [trace], style.axis("x", (0, 1)), style.axis("y", (0, 1)))
    assert chart.table(0).to_numpy().tolist() == [["rows", 1 / 3, np.pi * 1e9]]
