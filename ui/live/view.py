"""What a page shows, and the form in which the browser gets it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec
import numpy as np

from .display import Display
from .markup import Markup
from .panels import Chart, Frames, Grid, Text


@dataclass(frozen=True)
class View:
    sentence: Text
    panels: Sequence[Chart | Grid]
    kind: str = ""  # a CSS class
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
        lead = markup.lead(self.sentence)
        panels = "".join(markup.panel(panel) for panel in self.panels)
        html = f'{lead}<div class="fw-panels {self.kind}">{panels}</div>'
        payload = {"html": html, "slots": markup.slots, "charts": markup.charts}
        return msgspec.json.encode(payload, enc_hook=_plain).decode()  # nan becomes null: a gap


def _plain(value: Frames | str | np.ndarray | np.generic) -> object:
    if isinstance(value, Frames):
        return {"frames": value.values}
    return str(value) if isinstance(value, str) else value.tolist()
