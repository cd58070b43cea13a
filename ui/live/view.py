"""What a page shows, and the form in which the browser gets it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .display import Display
from .figure import figure
from .markup import Markup
from .panels import Chart, Frames, Grid, Text


@dataclass(frozen=True)
class View:
    sentence: Text
    panels: Sequence[Chart | Grid]
    kind: str = ""  # a CSS class
    facts: dict[str, Any] = field(default_factory=dict)  # for the page's sliders and formulas
    _by_language: dict[str, str] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @property
    def charts(self) -> list[Chart]:
        return [panel for panel in self.panels if isinstance(panel, Chart)]

    def json(self, language: str = "en") -> str:
        """Everything that the browser needs for every frame, with each message translated."""
        if language not in self._by_language:
            self._by_language[language] = self._payload(Display(language))
        return self._by_language[language]

    def _payload(self, display: Display) -> str:
        markup = Markup(display)
        html = markup.view(self.sentence, self.panels, self.kind)
        charts = [figure(chart, display) for chart in self.charts]
        payload = {"html": html, "slots": markup.slots, "charts": charts}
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
