"""What a page shows, and the form in which the browser gets it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from .figure import figure
from .markup import Markup
from .panels import Chart, Frames, Grid, Text


@dataclass(frozen=True)
class View:
    sentence: Text
    panels: Sequence[Chart | Grid]
    kind: str = ""  # a CSS class
    facts: dict[str, Any] = field(default_factory=dict)  # for the page's sliders and formulas

    @property
    def charts(self) -> list[Chart]:
        return [panel for panel in self.panels if isinstance(panel, Chart)]

    @cached_property
    def json(self) -> str:
        """Everything that the browser needs for every frame."""
        markup = Markup()
        html = markup.view(self.sentence, self.panels, self.kind)
        payload = {"html": html, "slots": markup.slots, "charts": [*map(figure, self.charts)]}
        return json.dumps(payload, default=_plain, separators=(",", ":"), allow_nan=False)


def _plain(value: Any) -> Any:
    if isinstance(value, Frames):
        return {"frames": value.values}
    if not isinstance(value, np.ndarray) or value.dtype.kind != "f":
        return value.tolist()
    finite = np.isfinite(value)
    if finite.any():  # five digits of the range are finer than any screen
        span = np.ptp(value[finite]) or np.abs(value[finite]).max() or 1
        value = np.round(value, 4 - int(np.floor(np.log10(span))))
    return (value if finite.all() else np.ma.masked_invalid(value)).tolist()
