"""A chart's legend, for the page and for a saved image."""

from dataclasses import dataclass

from core.text import _

from .. import escape
from .display import Display
from .panels import Chart, Trace, at

GLYPHS = {
    "solid": "━",
    "dash": "╍",
    "circle": "●",
    "circle-open": "◯",
    "diamond": "◆",
    "square": "■",
    "star": "★",
    "line-ns-open": "┃",
    "triangle-up": "▲",
}
KEYS_IN_A_LINE = 4  # of an image, where nothing wraps
IMAGE_TOP, LINE_HEIGHT = 50, 18  # pixels


@dataclass(frozen=True)
class Key:
    glyph: str
    colour: str
    name: str


def legend(chart: Chart, *, has_marks: bool) -> list[Key]:
    named = [trace for trace in chart.traces if "name" in trace and trace.get("showlegend", True)]
    keys = [_key(trace) for trace in named] if len(named) > 1 else []  # else the title says it
    if has_marks:
        keys.append(Key("△", "inherit", _("off the chart")))
    return keys


def _key(trace: Trace) -> Key:
    look = at(trace.get("line") or trace.get("marker", {}), 0)
    shape = "square" if trace.get("fill") == "toself" else look.get("dash", look.get("symbol"))
    glyph = GLYPHS.get(str(shape), GLYPHS["square"])
    return Key(glyph, css_colour(look.get("color")), trace["name"])


def css_colour(colour: object) -> str:
    return colour if isinstance(colour, str) and colour != "ink" else "inherit"


def image_layout(chart: Chart, keys: list[Key], display: Display) -> dict[str, object]:
    """What a saved image needs of what the page puts around a chart."""
    named = [
        f'<span style="color:{key.colour}">{key.glyph}</span> {escape.plotly(display(key.name))}'
        for key in keys
    ]
    starts = range(0, len(named), KEYS_IN_A_LINE)
    lines = ["   ".join(named[start : start + KEYS_IN_A_LINE]) for start in starts]
    title = {"text": escape.plotly(display(chart.title)), "subtitle": {"text": "<br>".join(lines)}}
    return {
        "title": title | {"y": 0.97, "yanchor": "top"},
        "margin": {"l": 60, "r": 20, "t": IMAGE_TOP + LINE_HEIGHT * len(lines), "b": 50},
        "paper_bgcolor": "paper",
    }
