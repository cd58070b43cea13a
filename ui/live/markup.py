"""A view's HTML."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import escape
from ..glossary import term_in
from .display import LABEL, PARAGRAPH, Display
from .panels import Cell, Chart, Frames, Grid, Text

GLYPHS = {"solid": "━", "dash": "╍", "circle": "●", "circle-open": "◯", "line-ns-open": "┃"}
GLYPHS |= {"diamond": "◆", "square": "■", "triangle-up": "▲", "star": "★"}


class Markup:
    """Leaves a numbered slot wherever the text or the style has frames."""

    def __init__(self, display: Display) -> None:
        self.display = display
        self.slots: list[Frames] = []

    def view(self, sentence: Text, panels: Sequence[Chart | Grid], kind: str) -> str:
        lead = f'<p class="fw-sentence" aria-live="polite">{self.text(sentence, PARAGRAPH)}</p>'
        figures = "".join(map(self.figure, panels))
        return f'{lead * bool(sentence)}<div class="fw-panels {kind}">{figures}</div>'

    def figure(self, panel: Chart | Grid) -> str:
        title = self.text(panel.title)
        if isinstance(panel, Chart):
            plot = f'<div class="fw-chart" role="img" aria-label="{title}">'
            kind, body = "chart", f"{_legend(panel, self.display)}{plot}{self.cursor(panel)}</div>"
        else:
            kind, body = panel.kind, self.table(panel)
        caption = f"<figcaption>{title}</figcaption>" * bool(title)
        note = f'<p class="fw-note">{self.text(panel.note, PARAGRAPH)}</p>' * bool(panel.note)
        return f'<figure class="{kind}">{caption}{body}{note}</figure>'

    def cursor(self, chart: Chart) -> str:
        if not chart.cursor:
            return ""

        def placed(style: str, values: Any, axis: dict[str, Any]) -> str:
            frames = Frames(f"{style}:{at:.2%}" for at in np.interp(values, axis["range"], [0, 1]))
            return f'data-style="{self.slot(frames)}"'

        line = placed("left", chart.cursor.x, chart.x)
        dots = (placed(f"color:{colour};bottom", y, chart.y) for colour, y in chart.cursor.dots)
        inside = "".join(f"<i {dot}></i>" for dot in dots)
        return f'<div class="fw-cursor"><div {line}>{inside}</div></div>'

    def table(self, grid: Grid) -> str:
        rows = ["".join(self.heading(name, "col") for name in grid.head)]
        for name, cells in grid.rows:
            rows.append(self.heading(name, "row") + "".join(map(self.cell, cells)))
        return f'<div class="fw-table"><table><tr>{"</tr><tr>".join(rows)}</tr></table></div>'

    def heading(self, name: Text, scope: str) -> str:
        text = self.text(name)
        if term := term_in(name if isinstance(name, str) else name.values[0]):
            text = f'<abbr title="{self.text(term.meaning)}">{text}</abbr>'
        return f'<th scope="{scope}">{text}</th>'

    def cell(self, cell: Text | Cell) -> str:
        if not isinstance(cell, Cell):
            return f"<td>{self.text(cell)}</td>"
        inside = f"<small>{self.text(cell.tag)}</small>" * bool(cell.tag) + self.text(cell.text)
        if cell.pick:
            inside = f'<button data-pick="{cell.pick}">{inside}</button>'
        if isinstance(cell.style, str):
            return f'<td style="{cell.style}">{inside}</td>'
        return f'<td data-style="{self.slot(cell.style)}">{inside}</td>'

    def text(self, text: Text, longest: int = LABEL) -> str:
        if isinstance(text, str):
            return escape.html(self.display(text, longest))
        frames = Frames(self.display(frame, longest) for frame in text.values)
        return f'<span data-text="{self.slot(frames)}"></span>'

    def slot(self, frames: Frames) -> int:
        self.slots.append(frames)
        return len(self.slots) - 1


def _legend(chart: Chart, display: Display) -> str:
    keys = []
    for trace in chart.traces:
        if "name" in trace and trace.get("showlegend", True):
            look = trace.get("line") or trace["marker"]
            shape = look.get("dash") or look.get("symbol", "square")
            colour = "inherit" if look["color"] == "ink" else look["color"]
            name = escape.html(display(trace["name"]))
            keys.append(f'<span><i style="color:{colour}">{GLYPHS[shape]}</i> {name}</span>')
    return f'<p class="fw-legend">{" ".join(keys) * (len(keys) > 1)}</p>'
