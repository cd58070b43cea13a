"""One HTML file for someone who was not there. It holds its charts, and fetches nothing."""

from collections.abc import Sequence
from datetime import date

import numpy as np

from core.arrays import sample
from core.diagnosis import Finding
from core.explanation.dependence import dependence
from core.explanation.failures import failures
from core.explanation.importance import importance
from core.explanation.unseen import unseen_folds
from core.scoring.scored import Scored
from core.selection.verdict import Verdict
from core.text import _, comma_separated, sentences
from core.wording import quoted

from .charts import style
from .charts.residuals import Sides, residual_charts
from .document import Document
from .live import View
from .state.study import Study
from .views import classes, decision, explanation, headline, phrases, verdict


def report(
    study: Study, found: Verdict, findings: Sequence[Finding], test: View | None, language: str
) -> bytes:
    task = found.task
    page = Document(_("Predicting {target}", target=quoted(task.target)), language)
    page.facts(
        {
            _("Date"): date.today().isoformat(),
            _("Table"): study.source.name,
            _("Target"): task.target,
            _("Model"): found.chosen.model.label,
        }
    )
    if warnings := _said(findings, "warning"):
        page.warnings(_("Read this first: the results below are in doubt"), warnings)
    page.heading(_("What to expect"))
    page.paragraph(headline.expectation(found), "headline")
    if found.decision:
        page.heading(_("Decision threshold"))
        page.view(decision.view(found.decision, task.labels[1]))
    _explain(page, found)

    page.heading(_("Test score"))
    if test:
        page.view(test)
    else:
        page.paragraph(_("No test rows were scored, so every figure is from cross-validation."))
    if advice := _said(findings, "advice"):
        page.heading(_("What might improve it"))
        for sentence in advice:
            page.paragraph(sentence)

    page.heading(_("Details: the models that were compared"))
    page.view(View("", verdict.view(found, study.source.name).panels))
    page.heading(_("Details: predictions for unseen rows"))
    page.view(_predictions(found))
    page.heading(_("Details: data and settings"))
    page.facts(_settings(study, found, findings))
    return page.html().encode()


def _said(findings: Sequence[Finding], severity: str) -> list[str]:
    return [sentences(f.sentence, f.next_step) for f in findings if f.severity == severity]


def _explain(page: Document, found: Verdict) -> None:
    unseen = unseen_folds(found.task, found.chosen.model, found.folds)
    ranking = importance(unseen)
    leader = ranking.columns[0]
    page.heading(_("What it leans on"))
    page.view(explanation.view(unseen, ranking, dependence(unseen, leader)))
    page.paragraph(explanation.caveats(ranking))
    page.heading(_("Where it fails"))
    page.view(explanation.failures(failures(found, leader), found.task))


def _settings(study: Study, found: Verdict, findings: Sequence[Finding]) -> dict[str, str]:
    task, table = found.task, study.source.table
    return {
        _("Rows"): _("{used:,} of {rows:,} were used.", used=len(task), rows=len(table.frame)),
        _("Classes"): comma_separated(task.labels),
        _("Features"): comma_separated(study.choice.features),
        _("Assumed or changed"): sentences(*table.notes, study.repairs.description, *task.notes),
        _("Folds"): phrases.folds(task),
        _("Folds follow the column"): task.split.column or "",
        _("Seed"): str(task.split.seed),
        _("Test rows"): study.rows.origin,
        _("Diagnosis"): "" if findings else _("Every check passed."),
    }


def _predictions(found: Verdict) -> View:
    task, scored = found.task, found.chosen.scored
    y = scored.actual
    if task.classify:
        rows = Scored.of(task.labels, y, scored.predicted, task.y)
        measured_on = _("Measured on {count:,} out-of-fold rows.", count=len(y))
        thresholds = None if found.threshold is None else np.array([found.threshold])
        return classes.view(rows, measured_on, thresholds=thresholds)
    drawn = sample(len(y), style.MAX_POINTS)
    sides: Sides = {_("Out of fold"): (style.VALID, y[drawn], scored.predicted[None, drawn])}
    return View("", residual_charts(task.target, sides, style.sample_note(len(drawn), len(y))))
