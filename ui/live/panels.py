"""Charts and tables as plain data. Any part of them may be `Frames`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from core.arrays import Floats, Ints
from core.text import _

from .display import WHOLE_NAME, Display


class Frames:
    """One value for each position of the live slider."""

    def __init__(self, values: Iterable[Any]) -> None:
        self.values = values if isinstance(values, np.ndarray) else list(values)


Text: TypeAlias = str | Frames
Axis: TypeAlias = dict[str, Any]  # plotly's
# plotly's. Where x or y is only a place, as on a scale of logarithms, "meta" holds the real one.
Trace: TypeAlias = dict[str, Any]


def column(values: Any, show: Callable[[Any], str]) -> Text:
    """One value as text, or several as frames of text."""
    texts = [show(value) for value in np.atleast_1d(values)]
    return texts[0] if len(texts) == 1 else Frames(texts)


def at(node: Any, index: int) -> Any:
    """`node`, with each `Frames` in it replaced by one of its values."""
    if isinstance(node, Frames):
        return node.values[min(index, len(node.values) - 1)]
    if isinstance(node, dict):
        return {key: at(value, index) for key, value in node.items()}
    return [at(value, index) for value in node] if isinstance(node, list) else node


def frame_count(node: object) -> int:
    """0 for a trace that stands still."""
    if isinstance(node, Frames):
        return len(node.values)
    return max(map(frame_count, node.values()), default=0) if isinstance(node, dict) else 0


def each_frame(node: object, change: Callable[[Any], object]) -> object:
    return Frames(map(change, node.values)) if isinstance(node, Frames) else change(node)


@dataclass(frozen=True)
class Cursor:
    """An upright line at the slider's place, with a dot on each curve.

    It lies over the chart, because plotly recomputes every trace in order to move one.
    """

    x: Floats | Ints  # (frames,)
    dots: Sequence[tuple[str, Floats]] = ()  # a colour, and its height in each frame
    has_line: bool = True


@dataclass(frozen=True)
class Chart:
    """Traces hold real values: what lies beyond the axes is marked at their edge.

    Only scatter traces move. The axes never do, so beside a moving trace they need limits.
    """

    title: str
    traces: list[Trace]
    x: Axis
    y: Axis
    note: str = ""
    cursor: Cursor | None = None
    spotlight: Floats | None = None  # (frames, 2): the stretch of the y axis that is not veiled

    def table(self, index: int, language: str = "en") -> pd.DataFrame:
        """The numbers behind the named traces, unrounded."""
        display = Display(language)
        parts = []
        for trace in at(self.traces, index):
            if "name" in trace:
                values = trace | trace.get("meta", {})
                columns = [np.ravel(values["x"]), np.ravel(values["y"])]
                if "z" in values:
                    columns = [*map(np.ravel, np.meshgrid(*columns)), np.ravel(values["z"])]
                part = pd.DataFrame(dict(enumerate(columns))).dropna(how="all")
                parts.append(
                    part.assign(series=display(trace["name"], WHOLE_NAME)).set_index("series")
                )
        x, y = (display(axis["title"]["text"], WHOLE_NAME) for axis in (self.x, self.y))
        table = pd.concat(parts)
        for place, axis in enumerate((self.x, self.y)):
            if axis.get("type") == "date":  # plotly's are milliseconds
                table[place] = (table[place] / 1000).round().to_numpy().astype("datetime64[s]")
        named = table.rename(columns={0: x or "x", 1: y or "y", 2: display(_("value"))})
        named.index.name = display(_("series"))
        return named.reset_index(allow_duplicates=True)


@dataclass(frozen=True)
class Cell:
    text: Text
    tag: str = ""  # small print above the text
    style: Text = ""
    pick: str = ""  # makes it a button, which reports this to Python


@dataclass(frozen=True)
class Grid:
    """A table. Each row is a name and its cells."""

    head: Sequence[Text]
    rows: Sequence[tuple[Text, Sequence[Text | Cell]]]
    note: Text = ""
    title: str = ""
    kind: str = "wide"  # a CSS class: "wide" takes a line of its own
