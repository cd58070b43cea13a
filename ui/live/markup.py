"""A view's HTML."""

from core.text import _, translate

from .. import escape
from ..glossary import Term, term_in
from ..locale import catalogue
from . import overlay
from .display import LABEL, PARAGRAPH, Display
from .figure import Figure, figure
from .legend import image_layout, legend
from .panels import Cell, Chart, Frames, Grid, Text, at

ICONS = {  # outlines in a square of 16
    "save": "M8 2v8M5 7l3 3 3-3M3 13h10",
    "enlarge": "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
    "shrink": "M3 3l10 10M13 3L3 13",
    "play": "M4 2.5v11L13 8z",
    "pause": "M5 3v10M11 3v10",
}


class Markup:
    """Leaves a numbered slot wherever the text or the style has frames, and one for each chart."""

    def __init__(self, display: Display) -> None:
        self.display = display
        self.slots: list[Frames] = []
        self.charts: list[object] = []

    def lead(self, sentence: Text) -> str:
        """The sentence, and the buttons that a page shows if a slider moves the view."""
        said = ""
        if sentence:
            said = f'<p class="fw-sentence" aria-live="polite">{self.text(sentence, PARAGRAPH)}</p>'
        buttons = self.button("play", _("Play")) + self.button("pause", _("Pause"))
        return f'<div class="fw-lead">{said}{buttons}</div>'

    def panel(self, panel: Chart | Grid) -> str:
        if isinstance(panel, Chart):
            kind, parts = "chart", [self.chart(panel)]
        else:
            kind, parts = panel.kind, [self.table(panel)]
        if panel.title:
            parts.insert(0, f"<figcaption>{self.text(panel.title)}</figcaption>")
        if panel.note:
            parts.append(f'<p class="fw-note">{self.text(panel.note, PARAGRAPH)}</p>')
        return f'<figure class="{kind}">{"".join(parts)}</figure>'

    def chart(self, chart: Chart) -> str:
        drawn = figure(chart, self.display)
        keys = legend(chart, has_marks=drawn.has_marks)
        image = image_layout(chart, keys, self.display)
        saved = {"traces": drawn.image_traces, "layout": image}
        self.charts.append({"traces": drawn.traces, "layout": drawn.layout, "image": saved})
        named = " ".join(
            f'<span><i style="color:{key.colour}">{key.glyph}</i> {self.text(key.name)}</span>'
            for key in keys
        )
        tools = (
            self.button("save", _("Save as an image"))
            + self.button("enlarge", _("Fill the window"))
            + self.button("shrink", _("Back to the page"))
        )
        return (
            f'<div class="fw-tools">{tools}</div><p class="fw-legend">{named}</p>'
            f'<div class="fw-chart" role="img" aria-label="{self.text(chart.title)}">'
            f'<div class="fw-plot">{self.overlay(chart, drawn)}</div></div>'
        )

    def overlay(self, chart: Chart, drawn: Figure) -> str:
        inside = self.spots(drawn.triangles)
        if cursor := chart.cursor:
            place = self.slot(overlay.cursor_places(cursor, chart.x))
            dots = self.spots(overlay.cursor_dots(cursor, chart.y))
            kind = "with-line" if cursor.has_line else ""
            inside += f'<div class="{kind}" data-style="{place}">{dots}</div>'
        if chart.spotlight is not None:
            inside += f'<b data-style="{self.slot(overlay.veil(chart.spotlight, chart.y))}"></b>'
        return f'<div class="fw-cursor">{inside}</div>' if inside else ""

    def spots(self, styles: list[Frames]) -> str:
        return "".join(f'<i data-style="{self.slot(frames)}"></i>' for frames in styles)

    def button(self, action: str, label: str) -> str:
        name = self.text(label)
        icon = f'<svg viewBox="0 0 16 16"><path d="{ICONS[action]}"/></svg>'
        return f'<button data-do="{action}" aria-label="{name}" title="{name}">{icon}</button>'

    def table(self, grid: Grid) -> str:
        rows = ["".join(self.heading(name, "col") for name in grid.head)]
        for name, cells in grid.rows:
            rows.append(self.heading(name, "row") + "".join(map(self.cell, cells)))
        return (
            f'<div class="fw-table" style="--columns:{len(grid.head) - 1}">'
            f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table></div>"
        )

    def heading(self, name: Text, scope: str) -> str:
        text = self.text(name)
        if term := term_in(at(name, 0)):
            text = f'<abbr title="{self.text(self.explanation(term))}">{text}</abbr>'
        return f'<th scope="{scope}">{text}</th>'

    def explanation(self, term: Term) -> str:
        """In another language, it gives the term in English too."""
        english = str(term.name)
        if translate(term.name, catalogue(self.display.language)) == english:
            return term.meaning
        return _(
            "{term} ({english}): {meaning}", term=term.name, english=english, meaning=term.meaning
        )

    def cell(self, cell: Text | Cell) -> str:
        if not isinstance(cell, Cell):
            return f"<td>{self.text(cell)}</td>"
        inside = self.text(cell.text)
        if cell.tag:
            inside = f"<small>{self.text(cell.tag)}</small>{inside}"
        if cell.pick:
            inside = f'<button data-pick="{escape.html(cell.pick)}">{inside}</button>'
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
