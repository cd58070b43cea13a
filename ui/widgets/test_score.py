"""The score on the test rows, which is shown only when it is asked for."""

from functools import partial

from core.selection.test_score import TestScore, score_test_rows
from core.selection.verdict import Verdict
from core.tables.test_rows import with_test_rows
from core.text import _, ngettext, sentences

from ..live import View
from ..state import cache, looks
from ..state.settings.splitting import WANTED_LOOK
from ..state.source import fingerprint
from ..state.study import Rows, Study
from ..views import test_score as views
from . import controls, messages, test_rows
from .component import show


def reveal(now: Study, found: Verdict) -> View | None:
    """Offer the test score, and show it once it has been asked for with these settings."""
    score = _revealed_score(now, found)
    if score is None:
        _offer(now.rows, _look(now, found))
        return None
    doubts = _doubts(now.rows, score)
    if doubts:
        messages.warning(doubts)
    show(views.view(score), key="test")
    if score.notes:
        messages.warning(sentences(*score.notes))
    return views.view(score, sentences(*score.notes, doubts))


def _revealed_score(now: Study, found: Verdict) -> TestScore | None:
    """The score, if the user has asked for it. Only one that could be computed counts as a look."""
    rows, model, look = now.rows, found.chosen.model, _look(now, found)
    test, from_file = rows.test, rows.test_file is not None
    if test is None or look not in (*looks.at(rows), WANTED_LOOK.get()):
        return None

    def compute() -> TestScore:
        both = with_test_rows(rows.table, test, now.choice, now.task, from_file=from_file)
        return score_test_rows(both, model, found.threshold)

    score = cache.of(public=False).get((look, model), compute, _("Scoring"), now.fitting(model, 1))
    looks.count(rows, look)
    return score


def _look(now: Study, found: Verdict) -> str:
    """Another threshold is another look: it could be tuned on the test rows like any setting."""
    file = now.rows.test_file
    return fingerprint(
        repr(now.key(found.chosen.model.label, found.threshold, file.key if file else None))
    )


def _offer(rows: Rows, look: str) -> None:
    if rows.test is None:
        test_rows.ask_for_the_test_file()
        test_rows.say_the_cost(rows)
        controls.data_link(_("Add test rows, for a last check"), "Test rows")
        return
    waiting = ngettext(
        "{count:,} row is waiting. Look once, when you are done tuning.",
        "{count:,} rows are waiting. Look once, when you are done tuning.",
        len(rows.test.frame),
    )
    if earlier := test_rows.looks_so_far(rows):
        messages.warning(sentences(earlier, _("Each further look makes their score less honest.")))
    else:
        messages.markdown(waiting)
    test_rows.say_the_cost(rows)
    ask = partial(WANTED_LOOK.put, look)
    controls.button(_("Reveal the test score"), "reveal", ask, type="primary")


def _doubts(rows: Rows, score: TestScore) -> str:
    reasons = []
    if len(looks.at(rows)) > 1:
        reasons.append(test_rows.looks_so_far(rows))
    if looks.were_set_aside_late(rows):
        reasons.append(test_rows.SET_ASIDE_LATE)
    if score.copies:
        reasons.append(
            ngettext(
                "{count:,} test row has an exact copy among the training rows.",
                "{count:,} test rows have an exact copy among the training rows.",
                score.copies,
            )
        )
    return sentences(*reasons, test_rows.MAY_FLATTER) if reasons else ""
