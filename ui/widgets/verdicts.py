"""The verdict for a study, on any page that needs the chosen model."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import streamlit as st

from core.diagnosis import Finding, diagnose
from core.families import FamilyModel
from core.prediction.predictor import Predictor, fit_predictor
from core.selection.search import Progress, search_cost
from core.selection.verdict import Verdict, decide
from core.text import _, sentences
from core.wording import quoted

from ..host import jobs, memory
from ..state.settings import decision
from ..state.settings.verdict import CHOSEN
from ..state.study import Study
from ..views import verdict as views
from . import controls, messages
from .component import show


def current(now: Study, own: Iterable[FamilyModel], *, watched: bool = False) -> Verdict:
    """With the user's pick, and a row for each of their `own` models from the Tune pages.

    `watched` draws the search's results as they come.
    """
    plain = _as_searched(now)
    found = _search(plain, watched=watched)
    score = partial(found.score, limits=memory.limits())
    rows = {
        model: plain.keep(("own row", model), partial(score, model), plain.fitting(model))
        for model in own
    }
    return found.including(rows).choosing(CHOSEN.get()).deciding(decision.rule())


def in_use(now: Study, own: Iterable[FamilyModel]) -> Verdict:
    """For a page that puts the chosen model to work. It names the model, and repeats a warning."""
    with st.container():
        found = current(now, own)
        doubts = [each for each in findings(now, found) if each.severity == "warning"]
        messages.note(
            _(
                "The verdict's model, {model}, predicts {target} in {table}.",
                model=quoted(found.chosen.model.label),
                target=quoted(found.task.target),
                table=quoted(now.source.name),
            )
        )
        if doubts:
            messages.warning(sentences(doubts[0].sentence, _("See the Verdict page.")))
    return found


def predictor(now: Study, found: Verdict) -> Predictor:
    """The chosen model, fitted to every row."""
    model = found.chosen.model
    fit = partial(fit_predictor, model, found.chosen.scored)
    return _as_searched(now).keep(("predictor", model), fit, now.fitting(model, 1))


def findings(now: Study, found: Verdict) -> list[Finding]:
    model = found.chosen.model
    check = partial(diagnose, found, now.rows.table.frame)
    return _as_searched(now).keep(("findings", model), check, now.fitting(model))


def chooser(found: Verdict) -> None:
    names = {entry.key: views.title(found, entry) for entry in found.entries}

    def store(key: str) -> None:
        """Picking the recommended row goes back to following the recommendation."""
        CHOSEN.put("" if key == found.recommended.key else key)

    help = _("This model is tested and exported, and other pages offer it in their Model list.")
    controls.select(
        _("Chosen model"), CHOSEN, names, value=found.chosen.key, store=store, help=help
    )


def _as_searched(now: Study) -> Study:
    """The search uses folds alone and always standardises, so neither choice starts it again."""
    return replace(now.resplit(valid_share=0), standardize=True)


def _search(now: Study, *, watched: bool) -> Verdict:
    results, limits = st.empty(), memory.limits()
    drawn = 1  # the baseline alone is no result

    def draw(progress: Progress) -> None:
        nonlocal drawn
        if progress.fitting and len(progress.entries) > drawn:
            drawn = len(progress.entries)
            with results.container():
                show(views.so_far(progress), key=f"so_far_{drawn}")

    search = partial(decide, now.task, limits, watch=jobs.report)
    cost = partial(search_cost, now.task, now.split.folds, limits)
    found = now.keep("verdict", search, cost, draw if watched else None)
    results.empty()
    return found
