"""The table's earlier verdicts, and the way back to each."""

from dataclasses import replace

from core.selection.verdict import Verdict

from . import session
from .session import Scope
from .settings.project import NAME_KEYS, PAST_VERDICTS, RECORD_KEYS, PastVerdict

MOST = 8
KEPT_KEYS = RECORD_KEYS | NAME_KEYS


def record(found: Verdict) -> PastVerdict:
    """A verdict that is in the list already keeps its place."""
    task, values = found.task, session.current().choices(Scope.TABLE).values
    present = PastVerdict(
        target=task.target,
        features=task.features.names,
        scheme=task.scheme,
        folds=len(found.folds),
        model=found.chosen.title,
        metric=task.loss if task.classify else "rmse",
        error=found.expected.value,
        choices={key: value for key, value in values.items() if key not in KEPT_KEYS},
    )
    listed = [present if _is_same(past, present) else past for past in PAST_VERDICTS.get()]
    if present not in listed:
        listed.append(present)
    PAST_VERDICTS.put(tuple(listed[-MOST:]))
    return present


def others(present: PastVerdict) -> list[PastVerdict]:
    """The newest first."""
    return [past for past in reversed(PAST_VERDICTS.get()) if not _is_same(past, present)]


def go_back(past: PastVerdict) -> None:
    now = session.current()
    choices = now.choices(Scope.TABLE)
    kept = {key: value for key, value in choices.values.items() if key in KEPT_KEYS}
    choices.values = past.choices | kept
    now.renew_widgets()


def _is_same(first: PastVerdict, second: PastVerdict) -> bool:
    """Another machine may round the last digits of the error in another way."""
    is_close = abs(first.error - second.error) <= 1e-9 * abs(second.error)
    return is_close and replace(first, error=second.error, choices=second.choices) == second
