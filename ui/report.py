"""One HTML file that holds a verdict, charts included, and fetches nothing."""

from collections.abc import Sequence

import numpy as np

from core.arrays import sample
from core.diagnosis import Finding
from core.scoring.scored import Scored
from core.scoring.thresholds import USUAL_THRESHOLD
from core.selection.verdict import Verdict
from core.text import _

from . import escape
from .charts import style
from .charts.residuals import residual_charts
from .host.internals import PLOTLY_JS
from .live import View
from .live.assets import CSS, JS
from .state.study import Study
from .views import classes, phrases, verdict

POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:"
)
STYLE = """
html { font: 15px/1.5 system-ui, sans-serif; color: #1f2233; background: #fff; }
body { max-width: 68rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h2 { margin-top: 2rem; } dt { font-weight: 600; } dd { margin: 0 0 0.6rem; }
"""


def report(study: Study, found: Verdict, findings: Sequence[Finding], test: View | None) -> bytes:
    views = {
        "Verdict": verdict.view(found, study.source.name, findings),
        "Its out-of-fold predictions": _predictions(found),
    }
    if test:
        views["Test rows"] = test
    sections = [f'<h2>{title}</h2><div class="fw-view"></div>' for title in views]
    diagnosis = {f.sentence: f.next_step for f in findings} or {"Nothing found": "No check fired."}
    sections.insert(1, _list("Diagnosis", diagnosis))
    sections += [_list("Data", _data(study)), _list("Settings", _settings(study, found))]
    payloads = ",".join(escape.script(view.json()) for view in views.values())
    title = escape.html(f"Foldwise report: {study.task.target}")
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{title}</title><style>{STYLE}{CSS}</style>
<h1>{title}</h1>{"".join(sections)}
<script>{PLOTLY_JS.read_text("utf-8")}</script>
<script type="module">{JS}
[{payloads}].forEach((view, i) => mount(document.querySelectorAll(".fw-view")[i], view, 0));
</script></html>""".encode()


def _list(title: str, entries: dict[str, str]) -> str:
    items = (f"<dt>{escape.html(k)}</dt><dd>{escape.html(v)}</dd>" for k, v in entries.items() if v)
    return f"<h2>{title}</h2><dl>{''.join(items)}</dl>"


def _data(study: Study) -> dict[str, str]:
    task, table = study.task, study.source.table
    return {
        "Table": f"{study.source.name}: {len(task):,} of its {len(table.frame):,} rows were used",
        "Target": task.target,
        "Classes": ", ".join(task.labels),
        "Features": ", ".join(study.choice.features),
        "Assumed or changed": " ".join([*table.notes, *task.notes]),
    }


def _settings(study: Study, found: Verdict) -> dict[str, str]:
    split = found.task.split
    return {
        "Folds": phrases.folds(found.task) + f", by {split.column}" * bool(split.column),
        "Seed": str(split.seed),
        "Scaling": "Standardised features" if study.standardize else "Raw features",
        "Test rows": study.rows.origin,
    }


def _predictions(found: Verdict) -> View:
    task, scored = found.task, found.chosen.scored
    y = task.y[scored.rows]
    if task.classify:
        rows = Scored.of(task.labels, y, scored.predicted, task.y)
        measured_on = _("Measured on {count:,} out-of-fold rows.", count=len(y))
        return classes.view(rows, measured_on, thresholds=np.array([USUAL_THRESHOLD]))
    drawn = sample(len(y), style.MAX_POINTS)
    sides = {"Out of fold": (style.VALID, y[drawn], scored.predicted[None, drawn])}
    return View("", residual_charts(task.target, sides, style.sample_note(len(drawn), len(y))))
