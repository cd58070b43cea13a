"""Colours and the smallest parts of a chart. "ink", "faint" and "grid" follow the theme."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from core.text import _

from ..live import Axis, Frames, Trace

Values: TypeAlias = ArrayLike | Frames

TRAIN = "#3B8BD9"
VALID = "#E8820C"
TEST = "#14A38B"
BASELINE = "#8A8F9C"
INK = "ink"
SERIES = ("#9A6BDB", "#14A38B", "#D9578F", "#A8941B", "#5E7F99", "#B5653C", "#6BAA3D", "#3FB4D1")
SYMBOLS = ("circle", "diamond", "square", "triangle-up", "star")
MAX_POINTS, MAX_MOVING = 600, 100
NUMBERS = {"exponentformat": "power", "minexponent": 6, "separatethousands": True}
AXIS = {"gridcolor": "grid", "zeroline": False, "automargin": True, **NUMBERS}
# A wild value is among the outer 5% at one end, and 3 times the range of the rest beyond them.
WILD_SHARE, WILD_DISTANCE = 0.05, 3
FEW = 5  # values, among which none can be called wild
DAY = 86_400_000  # plotly's dates are milliseconds
UNIT = (-0.03, 1.03)  # the limits of a share


def series(index: int) -> str:
    return SERIES[index % len(SERIES)]


def tint(colour: str, alpha: float) -> str:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return f"rgba({red},{green},{blue},{alpha:.2f})"


def axis(title: str, limits: ArrayLike | None = None, **more: object) -> Axis:
    fixed = {} if limits is None else {"range": np.asarray(limits, float).tolist()}
    return {"title": {"text": title, "standoff": 6}, **AXIS, **fixed, **more}


def label_axis(title: str, labels: tuple[str, ...]) -> Axis:
    ticks = {"tickvals": np.arange(len(labels)), "ticktext": labels, "ticklabeloverflow": "allow"}
    return axis(title, None, showgrid=False, **ticks)


def downward_axis(labels: tuple[str, ...], margin: float = 0.6) -> Axis:
    """A line for each label, with the first at the top."""
    return label_axis("", labels) | {"range": [len(labels) - 1 + margin, -margin]}


def _trace(name: str, x: Values, y: Values, more: dict[str, object]) -> Trace:
    label = {"name": name} if name else {"hoverinfo": "skip"}
    return {"type": "scatter", "x": x, "y": y, **label, **more}


def line(name: str, x: Values, y: Values, colour: str, *, width: float = 2.5, **more: Any) -> Trace:
    """`dash` and `shape` are the line's, and the rest of `more` is the trace's."""
    look = {"dash": more.pop("dash", "solid"), "shape": more.pop("shape", "linear")}
    look |= {"color": colour, "width": width, "simplify": False}
    return _trace(name, x, y, {"mode": "lines", "line": look, **more})


def guide(name: str, x: Values, y: Values, colour: str = BASELINE, **more: Any) -> Trace:
    """A thin dashed line to compare with."""
    return line(name, x, y, colour, width=1.5, dash="dash", **more)


def spans(name: str, low: Floats, high: Floats, colour: str, width: float) -> Trace:
    """From low to high, on each line of a `downward_axis`."""
    x = np.column_stack([low, high, np.full(len(low), np.nan)])
    y = np.where(np.isnan(x), np.nan, np.arange(len(low))[:, None])
    return line(name, x.ravel(), y.ravel(), colour, width=width)


def dots(
    name: str,
    x: Values,
    y: Values,
    colour: str,
    *,
    size: float = 6,
    symbol: str = "circle",
    **more: Any,
) -> Trace:
    edge = {"width": 1.5 if "open" in symbol else 0}
    look = {"color": colour, "size": size, "symbol": symbol, "line": edge}
    return _trace(name, x, y, {"mode": "markers", "marker": look, **more})


def words(x: Values, y: Values, text: Sequence[str] | Frames) -> Trace:
    return _trace("", x, y, {"mode": "text", "text": text, "textfont": {"size": 10}})


def bars(name: str, x: Values, y: Values, colour: str) -> Trace:
    """`x` holds numbers, or the labels of a `label_axis`."""
    places = np.arange(len(x)) if isinstance(x, tuple) else x
    return _trace(name, places, y, {"type": "bar", "marker": {"color": colour}, "meta": {"x": x}})


def area(name: str, x: Values, y: Values, colour: str, **more: Any) -> Trace:
    fill = {"fill": "toself", "fillcolor": colour, "hoverinfo": "skip"}
    return line(name, x, y, colour, width=0, **fill, **more)


def boxes(
    left: ArrayLike, right: ArrayLike, bottom: ArrayLike, top: ArrayLike
) -> tuple[Floats, Floats]:
    """The x and y of rectangles along the last axis, as one `area`.

    The outline goes from each one to the next, and returns the same way, which fills nothing.
    """

    def outline(*corners: ArrayLike) -> Floats:
        points = np.stack(np.broadcast_arrays(*corners, corners[0]), axis=-1)
        return np.concatenate([points.reshape(*points.shape[:-2], -1), points[..., ::-1, 0]], -1)

    return outline(left, right, right, left), outline(bottom, bottom, top, top)


def padded(*values: ArrayLike, by: float = 0.06) -> tuple[float, float]:
    """Axis limits with a margin around the values."""
    every = _finite(values)
    low, high = (every.min(), every.max()) if every.size else (0, 1)
    margin = by * (high - low) if high > low else abs(high) / 10 or 1
    return float(low - margin), float(high + margin)


def typical(*values: ArrayLike, by: float = 0.06) -> tuple[float, float]:
    """Like `padded`, but a few wild values are left outside, where the chart marks them.

    >>> typical(range(11), [1e9], by=0)
    (0.0, 10.0)
    """
    every = _finite(values)
    if every.size < FEW:
        return padded(every, by=by)
    low = np.quantile(every, WILD_SHARE, method="higher")
    high = np.quantile(every, 1 - WILD_SHARE, method="lower")
    reach = WILD_DISTANCE * (high - low) or np.inf
    return padded(every[(every >= low - reach) & (every <= high + reach)], by=by)


def _finite(values: Sequence[ArrayLike]) -> Floats:
    every = np.concatenate([np.ravel(some) for some in values]).astype(float)
    return every[np.isfinite(every)]


def sample_note(drawn: int, rows: int) -> str:
    """A whole sentence, or nothing when every row is drawn."""
    if drawn >= rows:
        return ""
    return _("{drawn:,} of {rows:,} rows are drawn.", drawn=drawn, rows=rows)
