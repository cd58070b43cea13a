"""Features that could not be known before the target is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..arrays import sample
from ..scoring.losses import METRICS
from ..selection.verdict import Verdict
from ..tables.columns import name_words
from ..tables.features import Features
from ..tables.task import Task
from ..text import _
from ..wording import quoted, quoted_listing
from .case import Case
from .finding import DropColumns, Finding
from .formulas import formula_columns
from .giveaways import Marker, explained_alone, giveaways, markers

MOST_OFFERED_ALONE = 3
# A score is too good to believe below this share of the baseline's squared error or mistakes.
TOO_LITTLE_ERROR, TOO_FEW_MISTAKES = 0.003, 0.05
ORDINARY = (0.05, 0.95)  # quantiles of the target
FEWEST_ROWS, FEWEST_BASELINE_MISTAKES = 100, 40
# Where the columns, each alone, add up to more than the whole, classes are truly far apart.
PLAINLY_APART = 1.1
SHUFFLED_ROWS, MOST_SHUFFLED = 300, 30
RELIED_ON = 0.05


def leaks(case: Case) -> Iterator[Finding]:
    task = case.sample
    if len(task.features.names) < 2:
        return  # one feature that explains it all is a lesson, or a law of nature
    marked = {marker.column: marker for marker in markers(task)} if task.classify else {}
    found = [_marker(task, marker) for marker in marked.values()]
    strong = {name: share for name, share in giveaways(task).items() if name not in marked}
    computed = [] if task.classify else formula_columns(task)
    if len(computed) > 1:
        found.append(_formula(task, computed))
        strong = {name: share for name, share in strong.items() if name not in computed}
    elif computed:
        strong.setdefault(computed[0], 1.0)
    found += [_giveaway(task, name, share) for name, share in strong.items()]
    yield from found or _too_good(case)


def _marker(task: Task, marker: Marker) -> Finding:
    values = {
        "column": quoted(marker.column),
        "target": quoted(task.target),
        "label": quoted(marker.label),
    }
    if marker.is_filled:
        said = _(
            "{column} gives the target away: it is filled in almost only where {target} is "
            "{label}.",
            **values,
        )
    else:
        said = _(
            "{column} gives the target away: it is blank almost only where {target} is {label}.",
            **values,
        )
    return _leak(task, [marker.column], said)


def _giveaway(task: Task, name: str, share: float) -> Finding:
    said = _(
        "{column} all but gives the target away: alone, it explains about {share:.0%} of {target}.",
        column=quoted(name),
        share=share,
        target=quoted(task.target),
    )
    return _leak(task, [name], said)


def _formula(task: Task, names: Sequence[str]) -> Finding:
    said = _(
        "{columns} give the target away: {target} can be computed from them almost exactly.",
        columns=quoted_listing(names),
        target=quoted(task.target),
    )
    return _leak(task, names, said)


def _too_good(case: Case) -> Iterator[Finding]:
    task = case.sample
    is_large_enough = len(task) >= FEWEST_ROWS and len(task.features.names) >= 3
    if not (is_large_enough and _is_near_perfect(case.verdict)):
        return
    alone = explained_alone(task)
    if task.classify and sum(share for share in alone.values() if share > 0) > PLAINLY_APART:
        return
    likeliest = sorted(alone, key=lambda name: -alone[name])[:MOST_SHUFFLED]
    if names := _relied_on(case, likeliest):
        said = _(
            "The score is too good to believe: the model is almost never wrong about {target}. "
            "It relies on {columns}.",
            target=quoted(task.target),
            columns=quoted_listing(names),
        )
        yield _leak(task, names, said)


def _is_near_perfect(verdict: Verdict) -> bool:
    scored, task = verdict.chosen.scored, verdict.task
    if task.classify:
        ours = scored.losses("error_rate").sum()
        baseline = verdict.baseline.scored.losses("error_rate").sum()
        return bool(baseline >= FEWEST_BASELINE_MISTAKES and ours < TOO_FEW_MISTAKES * baseline)
    y = scored.actual
    low, high = np.quantile(y, ORDINARY)  # beside a few wild values, any error looks small
    ordinary = (y >= low) & (y <= high)
    return bool(scored.losses()[ordinary].mean() < TOO_LITTLE_ERROR * y[ordinary].var())


def _relied_on(case: Case, names: Sequence[str]) -> list[str]:
    """Those whose shuffling costs the model a fair part of what the most needed one's does."""
    path = case.verdict.chosen.model.fit(case.sample)
    rows = sample(len(case.sample), SHUFFLED_ROWS)
    copies = case.sample.take(np.tile(rows, len(names)))
    predicted = path.predict(_each_shuffled(copies.features, names))[0]
    loss = METRICS["error_rate" if copies.classify else "mse"].row_loss
    errors = loss(copies.y, predicted).reshape(len(names), -1).mean(axis=1)
    harm = dict(zip(names, errors, strict=True))
    least = RELIED_ON * errors.max()
    return [name for name in copies.features.names if harm.get(name, 0) > least]


def _each_shuffled(copies: Features, names: Sequence[str]) -> Features:
    """The rows come once for each name, and in each run that one column is shuffled."""
    shuffled = replace(copies, numbers=copies.numbers.copy(), codes=copies.codes.copy())
    columns = shuffled.columns
    random = np.random.default_rng(0)
    for run, name in enumerate(names):
        random.shuffle(np.split(columns[name], len(names))[run])
    return shuffled


def _leak(task: Task, names: Sequence[str], sentence: str) -> Finding:
    next_step = _("A column that is not known until the target is does not belong in the features.")
    return Finding("leak", "warning", tuple(names), sentence, next_step, _remedies(task, names))


def _remedies(task: Task, names: Sequence[str]) -> tuple[DropColumns, ...]:
    """Of "area" and "price per area", the one that is named after the price comes first."""
    target_words = set(name_words(task.target))
    derived = tuple(name for name in names if target_words & set(name_words(name)))
    options = [derived or tuple(names)]
    if len(names) <= MOST_OFFERED_ALONE:
        options += [(name,) for name in names]
    leave_some = [option for option in options if len(option) < len(task.features.names)]
    return tuple(DropColumns(option) for option in dict.fromkeys(leave_some))
