"""What a page shows: a sentence, charts and tables. Any part of them may be `Frames`."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import unescape
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from .. import escape

GLYPHS = {
    **{"solid": "━", "dash": "╍", "circle": "●", "circle-open": "◯", "diamond": "◆"},
    **{"square": "■", "triangle-up": "▲", "star": "★", "line-ns-open": "┃"},
}


class Frames:
    """One value for each position of the live slider."""

    def __init__(self, values: Iterable[Any]) -> None:
        self.values = values if isinstance(values, np.ndarray) else list(values)


Text: TypeAlias = str | Frames


def at(node: Any, index: int) -> Any:
    """`node`, with each `Frames` in it replaced by one of its values."""
    if isinstance(node, Frames):
        return node.values[index]
    if isinstance(node, dict):
        return {key: at(value, index) for key, value in node.items()}
    return [at(value, index) for value in node] if isinstance(node, list) else node


@dataclass(frozen=True)
class Chart:
    """plotly traces and a layout. Only scatter traces move, and the layout never does."""

    title: str
    traces: list[dict[str, Any]]
    layout: dict[str, Any]
    note: str = ""

    def table(self, index: int) -> pd.DataFrame:
        """The numbers behind the chart, unrounded. `meta` holds those of a trace that is clipped."""
        x, y = (
            unescape(self.layout[axis]["title"]["text"]) or axis[0] for axis in ("xaxis", "yaxis")
        )
        parts = []
        for trace in at(self.traces, index):
            if "name" in trace:
                values = trace | trace.get("meta", {})
                columns = [np.ravel(values["x"]), np.ravel(values["y"])]
                if "z" in values:
                    columns = [*map(np.ravel, np.meshgrid(*columns)), np.ravel(values["z"])]
                part = pd.DataFrame(dict(enumerate(columns))).dropna(how="all")
                parts.append(part.assign(series=unescape(trace["name"])).set_index("series"))
        return (
            pd.concat(parts)
            .rename(columns={0: x, 1: y, 2: "value"})
            .reset_index(allow_duplicates=True)
        )


@dataclass(frozen=True)
class Cell:
    text: Text
    tag: str = ""  # small print above the text
    style: Text = ""
    pick: str = ""  # makes it a button, which reports this to Python


@dataclass(frozen=True)
class Grid:
    """A table whose first column names the rows."""

    title: str
    head: Sequence[Text]
    rows: Sequence[Sequence[Text | Cell]]
    note: Text = ""
    kind: str = "wide"  # a CSS class: "wide" takes a line of its own


@dataclass(frozen=True)
class View:
    sentence: Text
    panels: Sequence[Chart | Grid]
    kind: str = ""  # a CSS class
    facts: dict[str, Any] = field(default_factory=dict)  # for the page's formulas

    @property
    def charts(self) -> list[Chart]:
        return [panel for panel in self.panels if isinstance(panel, Chart)]

    @cached_property
    def json(self) -> str:
        """Everything that the browser needs for every frame."""
        page = _Page()
        panels = "".join(page.panel(panel) for panel in self.panels)
        sentence = f'<p class="fw-sentence" aria-live="polite">{page.text(self.sentence)}</p>'
        charts = [
            {
                "traces": [{k: v for k, v in t.items() if k != "meta"} for t in c.traces],
                "layout": c.layout,
            }
            for c in self.charts
        ]
        html = f'{sentence * bool(self.sentence)}<div class="fw-panels {self.kind}">{panels}</div>'
        payload = {"html": html, "slots": page.slots, "charts": charts}
        return json.dumps(payload, default=_plain, separators=(",", ":"), allow_nan=False)


class _Page:
    """Writes HTML, leaving a numbered slot wherever the text or the style has frames."""

    def __init__(self) -> None:
        self.slots: list[Frames] = []

    def slot(self, frames: Frames) -> int:
        self.slots.append(frames)
        return len(self.slots) - 1

    def text(self, text: Text) -> str:
        return (
            escape.html(text)
            if isinstance(text, str)
            else f'<span data-text="{self.slot(text)}"></span>'
        )

    def cell(self, cell: Text | Cell) -> str:
        if not isinstance(cell, Cell):
            return f"<td>{self.text(cell)}</td>"
        inside = f"<small>{cell.tag}</small>" * bool(cell.tag) + self.text(cell.text)
        if cell.pick:
            inside = f'<button data-pick="{cell.pick}">{inside}</button>'
        style = (
            f'style="{cell.style}"'
            if isinstance(cell.style, str)
            else f'data-style="{self.slot(cell.style)}"'
        )
        return f"<td {style}>{inside}</td>"

    def panel(self, panel: Chart | Grid) -> str:
        title = escape.html(panel.title)
        if isinstance(panel, Chart):
            plot = f'<div class="fw-chart" role="img" aria-label="{title}"></div>'
            kind, body = "chart", _legend(panel.traces) + plot
        else:
            head = "".join(f'<th scope="col">{self.text(name)}</th>' for name in panel.head)
            rows = "".join(
                f'<tr><th scope="row">{self.text(name.text if isinstance(name, Cell) else name)}</th>{"".join(map(self.cell, cells))}</tr>'
                for name, *cells in panel.rows
            )
            kind, body = (
                panel.kind,
                f'<div class="fw-table"><table><tr>{head}</tr>{rows}</table></div>',
            )
        caption = f"<figcaption>{title}</figcaption>" * bool(title)
        note = f'<p class="fw-note">{self.text(panel.note)}</p>' * bool(panel.note)
        return f'<figure class="{kind}">{caption}{body}{note}</figure>'


def _legend(traces: list[dict[str, Any]]) -> str:
    keys = []
    for trace in traces:
        if "name" in trace and trace.get("showlegend", True):
            look = trace.get("line") or trace["marker"]
            shape = look.get("dash") or look.get("symbol", "square")
            colour = "inherit" if look["color"] == "ink" else look["color"]
            name = escape.html(unescape(trace["name"]))
            keys.append(f'<span><i style="color:{colour}">{GLYPHS[shape]}</i> {name}</span>')
    return f'<p class="fw-legend">{" ".join(keys) * (len(keys) > 1)}</p>'


def _plain(value: Any) -> Any:
    if isinstance(value, Frames):
        return {"frames": value.values}
    if not isinstance(value, np.ndarray) or value.dtype.kind != "f":
        return value.tolist()
    finite = np.isfinite(value)
    if finite.any():  # five digits of the range are finer than any screen
        span = np.ptp(value[finite]) or np.abs(value[finite]).max() or 1
        value = np.round(value, 4 - int(np.floor(np.log10(span))))
    return value.tolist() if finite.all() else np.where(finite, value, None).tolist()
