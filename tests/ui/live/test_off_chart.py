"""Values beyond the axes: where lines are cut, what marks them, and what tooltips say."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose

from ui.charts import style
from ui.charts.style import axis, dots, line
from ui.live import Chart, Cursor, Frames, View
from ui.live.edges import SLACK, Window

UNIT_SQUARE = Window(np.zeros(2), np.ones(2))


def sent(*traces):
    chart = Chart("", list(traces), axis("x", (0, 10)), axis("y", (0, 10)))
    view = json.loads(View("", [chart]).json())
    return view["charts"][0]["traces"], view["html"]


def covers(path, spots):
    """For each spot, whether it lies on a segment of the path."""
    start, step = path[:-1, None], np.diff(path, axis=0)[:, None]
    length = np.maximum(np.sum(step**2, axis=-1), 1e-30)
    along = np.clip(np.sum((spots - start) * step, axis=-1) / length, 0, 1)
    distance = np.linalg.norm(start + along[..., None] * step - spots, axis=-1)
    return np.any(distance < 1e-6, axis=0)


def spots_along(path):
    shares = np.linspace(0, 1, 41)[:, None, None]
    spots = (path[:-1] + shares * np.diff(path, axis=0)).reshape(-1, 2)
    return spots[~np.isnan(spots).any(axis=1)]


@given(
    arrays(float, (7, 2), elements=st.sampled_from([np.nan, -400, -3, -0.2, 0, 0.3, 0.8, 1, 2, 90]))
)
def test_a_cut_line_is_exactly_the_part_that_is_in_view(points):
    drawn = UNIT_SQUARE.cut(points)[0].places
    assert not np.any(np.abs(drawn - 0.5) > 0.5 + SLACK + 1e-9)
    assert covers(points, spots_along(drawn)).all()
    spots = spots_along(points)
    assert covers(drawn, spots[np.abs(spots - 0.5).max(axis=1) <= 0.5]).all()


def test_a_line_that_is_wild_both_ways_keeps_its_direction():
    (path, mark), _html = sent(line("path", [5, 1e9], [5, 4e9], "#000000"))
    assert_allclose([path["x"][-1], path["y"][-1]], [5 + 5.1 / 4, 10.1], rtol=1e-3)
    assert mark["marker"]["symbol"] == ["triangle-up"]
    assert mark["customdata"] == [["1,000,000,000", "4,000,000,000"]]


def test_dots_beyond_each_side_become_triangles_with_their_real_values():
    x, y = [5, -70, 123456, 5, 5], [5, 5, 5, -0.5, np.inf]
    (inside, marks), html = sent(dots("rows", x, y, "#000000"))
    assert inside["x"] == [5, None, None, None, None]
    sides = [symbol.removeprefix("triangle-") for symbol in marks["marker"]["symbol"]]
    assert sides == ["left", "right", "down", "up"]
    assert all(0 < place < 10 for place in marks["x"] + marks["y"])
    assert [x for x, _y in marks["customdata"]] == ["−70", "123,456", "5", "5"]
    assert "off the chart" in html


def test_a_dot_beyond_both_axes_is_marked_in_its_direction():
    (_inside, mark), _html = sent(dots("weights", [5 + 100], [5 + 400], "#000000"))
    assert (mark["y"][0] - 5) / (mark["x"][0] - 5) == pytest.approx(4, rel=1e-3)


def test_only_the_frames_that_leave_have_marks_on_the_page_and_in_its_image():
    fit = line("fit", [1, 9], Frames([[1, 2], [1, 50], [-70, -80]]), "#000000")
    view = json.loads(View("", [Chart("", [fit], axis("x", (0, 10)), axis("y", (0, 10)))]).json())
    (mark,) = view["slots"]
    inside, leaving, below = mark["frames"]
    assert inside == "display:none"
    assert f"left:{(1 + 8 * 9.1 / 49) / 10:.2%};bottom:98.00%" in leaving
    assert "left:90.00%;bottom:2.00%" in below
    (chart,) = view["charts"]
    assert len(chart["traces"]) == 1
    (saved,) = chart["image"]["traces"]
    assert saved["marker"]["symbol"]["frames"] == [[], ["triangle-up"], ["triangle-down"]]


def test_a_moving_dot_that_leaves_becomes_a_triangle_with_its_real_value():
    (rows,), html = sent(dots("rows", [1, 9], Frames([[1, 2], [1, 50]]), "#000000"))
    assert rows["y"]["frames"] == [[1, 2], [1, 9.8]]
    assert rows["marker"]["symbol"]["frames"] == ["circle", ["circle", "triangle-up"]]
    assert rows["marker"]["size"]["frames"] == [6, [6, 9]]
    assert rows["customdata"]["frames"][1] == [["1", "1"], ["9", "50"]]
    assert "off the chart" in html


def test_the_cursors_dot_is_marked_where_its_curve_has_left():
    cursor = Cursor(np.array([2, 8]), [("#000000", np.array([3, 300]))])
    chart = Chart("", [], axis("x", (0, 10)), axis("y", (0, 10)), cursor=cursor)
    inside, beyond = json.loads(View("", [chart]).json())["slots"][-1]["frames"]
    assert inside.endswith("bottom:30.00%")
    assert "bottom:100.00%" in beyond
    assert "polygon" in beyond


def test_a_saved_image_has_the_cursor():
    cursor = Cursor(np.array([2, 8]), [("#000000", np.array([3, 5]))])
    chart = Chart("", [], axis("x", (0, 10)), axis("y", (0, 10)), cursor=cursor)
    upright, dot = json.loads(View("", [chart]).json())["charts"][0]["image"]["traces"]
    assert (upright["x"]["frames"], upright["y"]) == ([[2, 2], [8, 8]], [0, 10])
    assert (dot["x"]["frames"], dot["y"]["frames"]) == ([[2], [8]], [[3], [5]])


def test_a_spotlight_follows_an_axis_that_runs_downwards():
    spotlight = np.array([[0, 2], [2, 10]])
    chart = Chart("", [], axis("x", (0, 10)), axis("y", (10, 0)), spotlight=spotlight)
    view = json.loads(View("", [chart]).json())
    top, rest = view["slots"][0]["frames"]
    assert top.endswith("--from:80.00%;--to:100.00%")
    assert rest.endswith("0.00%;--to:80.00%")
    (veil,) = view["charts"][0]["image"]["traces"]
    assert veil["y"]["frames"][0] == [0, 0, 0, 0, 2, 2, 10, 10]


def test_a_mark_at_the_end_of_an_axis_is_not_cut_in_half():
    (_level, mark), _html = sent(line("mean", [0, 10], [50, 50], "#000000"))
    assert (mark["x"], mark["y"]) == ([9.8], [9.8])


def test_a_chart_that_holds_everything_has_no_marks():
    traces, html = sent(dots("rows", [0, 10], [10, 0], "#000000"))
    assert len(traces) == 1
    assert "off the chart" not in html


def test_a_tooltip_has_the_whole_name_and_the_value_behind_a_place():
    name = "minutes per game × " * 8 + "age"
    (path,), _html = sent(line(name, [1, 2], [0.000123456, 7], "#000000", meta={"x": [25, 1e4]}))
    assert name in path["hovertemplate"].replace("<br>", " ")
    assert "x: %{customdata[0]}" in path["hovertemplate"]
    assert path["customdata"] == [["25"], ["10000"]]
    assert path["y"][0] == pytest.approx(0.000123456, rel=1e-4)


@pytest.mark.parametrize("rows", [8, 30, 600])
def test_one_wild_value_does_not_stretch_an_axis_and_a_long_tail_stays(rows):
    values = np.random.default_rng(0).exponential(size=rows)
    assert style.typical(values) == style.padded(values)
    assert style.typical(values, [1e6]) == style.padded(values)
    assert style.typical(values, [-1e6]) == style.padded(values)
