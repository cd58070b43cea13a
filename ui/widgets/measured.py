"""The rows on which a page can afford to measure the picked model."""

from dataclasses import replace

from core.families import Model
from core.selection.budget import model_allowance
from core.selection.refusals import TASK_SECONDS

from ..host import memory
from ..state import cache
from ..state.study import Study
from . import messages


def affordable(now: Study, model: Model) -> Study:
    """The study itself or, with a note that says so, a sample of it."""
    limits = memory.limits()
    allowed = now.keep(
        (model_allowance, model),
        lambda: model_allowance(now.task, model, limits, seconds=TASK_SECONDS),
        cache.negligible,
    )
    if allowed.rows == len(now.task):
        return now
    messages.note(allowed.reason)
    rows = replace(now.rows, key=(now.rows.key, allowed.rows))  # so that it has its own results
    return replace(now, rows=rows, task=allowed.sampled(now.task))
