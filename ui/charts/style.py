"""Colours and the smallest parts of a chart. "ink", "faint" and "grid" follow the theme."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from core.text import _

from ..live import Frames, Trace

TRAIN, VALID, TEST, BASELINE, INK = "#3B8BD9", "#E8820C", "#14A38B", "#8A8F9C", "ink"
SERIES = ("#9A6BDB", "#14A38B", "#D9578F", "#A8941B", "#5E7F99", "#B5653C", "#6BAA3D", "#3FB4D1")
SYMBOLS = ("circle", "diamond", "square", "triangle-up", "star")
MAX_POINTS, MAX_MOVING = 600, 100
NUMBERS = {"exponentformat": "power", "minexponent": 6, "separatethousands": True}
AXIS = {"gridcolor": "grid", "zeroline": False, "automargin": True, **NUMBERS}
# A wild value is among the outer 5% at one end, and 3 times the range of the rest beyond them.
WILD_SHARE, WILD_DISTANCE = 0.05, 3
FEW = 5  # values, among which none can be called wild
UNIT = (-0.03, 1.03)  # the limits of a share


def series(index: int) -> str:
    return SERIES[index % len(SERIES)]


def tint(colour: str, alpha: float) -> str:
    return f"rgba({','.join(str(part) for part in bytes.fromhex(colour[1:]))},{alpha:.2f})"


def axis(title: str, limits: Any = None, **more: Any) -> dict[str, Any]:
    fixed = {} if limits is None else {"range": [float(limit) for limit in limits]}
    return {"title": {"text": title, "standoff": 6}, **AXIS, **fixed, **more}


def label_axis(title: str, labels: tuple[str, ...]) -> dict[str, Any]:
    ticks = {"tickvals": np.arange(len(labels)), "ticktext": labels, "ticklabeloverflow": "allow"}
    return axis(title, showgrid=False, **ticks)


def _trace(name: str, x: Any, y: Any, more: dict[str, Any]) -> Trace:
    label = {"name": name} if name else {"hoverinfo": "skip"}
    return {"type": "scatter", "x": x, "y": y, **label, **more}


def line(name: str, x: Any, y: Any, colour: str, *, width: Any = 2.5, **more: Any) -> Trace:
    look = {"dash": more.pop("dash", "solid"), "shape": more.pop("shape", "linear")}
    look |= {"color": colour, "width": width, "simplify": False}
    return _trace(name, x, y, {"mode": "lines", "line": look, **more})


def guide(name: str, x: Any, y: Any, colour: str = BASELINE, **more: Any) -> Trace:
    """A thin dashed line to compare with."""
    return line(name, x, y, colour, width=1.5, dash="dash", **more)


def dots(
    name: str, x: Any, y: Any, colour: str, *, size: float = 6, symbol: str = "circle", **more: Any
) -> Trace:
    edge = {"width": 1.5 * ("open" in symbol)}
    look = {"color": colour, "size": size, "symbol": symbol, "line": edge}
    return _trace(name, x, y, {"mode": "markers", "marker": look, **more})


def words(x: Any, y: Any, text: Any) -> Trace:
    return _trace("", x, y, {"mode": "text", "text": text, "textfont": {"size": 10}})


def bars(name: str, x: Any, y: Any, colour: str) -> Trace:
    """`x` holds numbers, or the labels of a `label_axis`."""
    places = np.arange(len(x)) if isinstance(x, tuple) else x
    return _trace(name, places, y, {"type": "bar", "marker": {"color": colour}, "meta": {"x": x}})


def area(name: str, x: Any, y: Any, colour: str, **more: Any) -> Trace:
    fill = {"fill": "toself", "fillcolor": colour, "hoverinfo": "skip"}
    return line(name, x, y, colour, width=0, **fill, **more)


def rider(x: Any, y: Any, colour: str = INK, size: float = 11) -> Trace:
    """The point that rides along a curve."""
    across, up = (Frames(np.asarray(values)[:, None]) for values in (x, y))
    return dots("", across, up, colour, size=size)


def boxes(left: Any, right: Any, bottom: Any, top: Any) -> tuple[Floats, Floats]:
    """The x and y of rectangles along the last axis, as one `area`: far quicker than many lines.

    The outline goes from each one to the next, and returns the same way, which fills nothing.
    """

    def outline(*corners: Any) -> Floats:
        points = np.stack(np.broadcast_arrays(*corners, corners[0]), axis=-1)
        return np.concatenate([points.reshape(*points.shape[:-2], -1), points[..., ::-1, 0]], -1)

    return outline(left, right, right, left), outline(bottom, bottom, top, top)


def padded(*values: Any, by: float = 0.06) -> tuple[float, float]:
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


def clipped(values: Any, limits: tuple[float, float], *, beyond: float = 0) -> Floats:
    """Hold values within the limits or, for a line that should leave the chart, `beyond` them."""
    slack = beyond * (limits[1] - limits[0])
    held: Floats = np.clip(values, limits[0] - slack, limits[1] + slack)
    return held


def sample_note(drawn: int, rows: int) -> str:
    """A whole sentence, or nothing when every row is drawn."""
    if drawn >= rows:
        return ""
    return _("{drawn:,} of {rows:,} rows are drawn.", drawn=drawn, rows=rows)
