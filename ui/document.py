"""A self-contained HTML page of text and views, in one language."""

from collections.abc import Mapping, Sequence

from core.text import translate

from . import escape
from .host.internals import PLOTLY_JS
from .live import View
from .live.assets import CSS, JS
from .locale import catalogue

POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:"
)
STYLE = """
html { font: 15px/1.5 system-ui, sans-serif; --st-text-color: #1f2233; --st-background-color: #fff;
  color: var(--st-text-color); background: var(--st-background-color); text-autospace: normal; }
@media screen and (prefers-color-scheme: dark) {
  html { --st-text-color: #e8e9f0; --st-background-color: #14161f; color-scheme: dark; }
}
body { max-width: 68rem; margin: 2rem auto; padding: 0 1rem; }
h1, p, dd { overflow-wrap: anywhere; }
h2 { margin: 2rem 0 0.5rem; break-after: avoid; }
figure { break-inside: avoid; }
dl { display: grid; grid-template-columns: fit-content(30%) 1fr; gap: 0.3rem 1.5rem; }
dt { font-weight: 600; }
dd { margin: 0; }
.headline { font-size: 1.25rem; }
.warnings { border: 2px solid #d97706; border-radius: 0.5rem; background: #d977061a;
  padding: 0 1.2rem; margin: 1.5rem 0; }
.warnings h2 { margin-top: 0.8rem; font-size: 1.2rem; }
"""


class Document:
    def __init__(self, title: str, language: str) -> None:
        self._title, self._language = title, language
        self._parts: list[str] = []
        self._views: list[View] = []

    def heading(self, text: str) -> None:
        self._parts.append(f"<h2>{self._text(text)}</h2>")

    def paragraph(self, text: str, kind: str = "") -> None:
        self._parts.append(f'<p class="{kind}">{self._text(text)}</p>')

    def warnings(self, title: str, warnings: Sequence[str]) -> None:
        self._parts.append('<section class="warnings">')
        self.heading(title)
        for warning in warnings:
            self.paragraph(warning)
        self._parts.append("</section>")

    def facts(self, facts: Mapping[str, str]) -> None:
        """Empty ones are left out."""
        items = [
            f"<dt>{self._text(name)}</dt><dd>{self._text(fact)}</dd>"
            for name, fact in facts.items()
            if fact
        ]
        self._parts.append(f"<dl>{''.join(items)}</dl>")

    def view(self, view: View) -> None:
        """Its sentence is there for a reader that runs no script, such as a mail preview."""
        sentence = self._text(view.sentence) if isinstance(view.sentence, str) else ""
        self._parts.append(f'<div class="fw-view"><p>{sentence}</p></div>')
        self._views.append(view)

    def html(self) -> str:
        title = self._text(self._title)
        payloads = ",".join(escape.script(view.json(self._language)) for view in self._views)
        return f"""<!doctype html>
<html lang="{self._language}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{title}</title><style>{STYLE}{CSS}</style>
<h1>{title}</h1>{"".join(self._parts)}
<script>{PLOTLY_JS.read_text("utf-8")}</script>
<script type="module">{JS}
[{payloads}].forEach((view, i) => mount(document.querySelectorAll(".fw-view")[i], view, 0));
</script></html>"""

    def _text(self, text: str) -> str:
        return escape.html(translate(text, catalogue(self._language)))
