"""Which columns of scores belong to one model, and which class each one is a score for."""

import os
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..tables.columns import Column, label_key
from ..text import _
from ..wording import quoted_listing

ANY_CLASS = "*"  # stands for the class in a model's name, as in rf_proba_*
WORD = re.compile(r"[A-Z]?[a-z]+|\d+|[^\W\d_a-z]+(?![a-z])")
BEFORE_A_CLASS_NUMBER = re.compile(r"(?i)(prob[a-z]*|class|(?<![a-z])p)[\W_]*(y\W*)?\*")
COUNTER = r"(\d+|[A-Za-z])"
SAMPLE = 2_000  # rows are enough to see how columns relate
ROUNDING = 0.025  # how far rounded probabilities may sum from 1


@dataclass(frozen=True)
class Role:
    """What a column of scores is. Without a label, it is for whichever class is positive."""

    model: str
    label: str | None = None


@dataclass(frozen=True)
class Grouping:
    roles: dict[str, Role]  # of the columns that hold scores; each other one is a model's labels
    doubts: tuple[str, ...] = ()

    def model_of(self, name: str) -> str:
        return self.roles[name].model if name in self.roles else name


def group_columns(
    frame: pd.DataFrame, columns: Mapping[str, Column], truth: str, names: Sequence[str]
) -> Grouping:
    """Neighbours that sum to 1 are one model. So are columns whose names differ only by a class."""
    labels = columns[truth].values
    numeric = [name for name in names if columns[name].kind == "number"]
    sample = frame[numeric].dropna()[:SAMPLE]
    roles: dict[str, Role] = {}
    doubts = []
    for run in _runs_that_sum_to_one(sample, labels):
        found, doubt = _roles_in_a_run(run, labels)
        roles |= found
        if doubt:
            doubts.append(doubt)
    rest = [n for n in numeric if n not in roles and _holds_scores(columns[n], columns[truth])]
    roles |= _roles_by_name(rest, labels, sample)
    return Grouping({name: roles[name] for name in names if name in roles}, tuple(doubts))


def mention(name: str, labels: Sequence[str]) -> Role | None:
    """The label in a column's name: the longest, since "no churn" mentions "churn" too.

    >>> mention("rf1_probaNoChurn", ["churn", "no churn"]), mention("rf1_p0", ["0", "1"])
    (Role(model='rf1_proba*', label='no churn'), Role(model='rf1_p*', label='0'))
    """
    words = list(WORD.finditer(name))
    keys = [label_key(word[0]) for word in words]
    merits = {}
    for label in labels:
        wanted = [label_key(word) for word in WORD.findall(label)]
        for start in range(len(words) - len(wanted) + 1):
            if wanted and keys[start : start + len(wanted)] == wanted:
                begin, end = words[start].start(), words[start + len(wanted) - 1].end()
                stem = name[:begin] + ANY_CLASS + name[end:]
                merit = len(wanted), bool(BEFORE_A_CLASS_NUMBER.search(stem)), begin, label in name
                merits[Role(stem, label)] = merit
    return max(merits, key=merits.__getitem__, default=None)


def _holds_scores(column: Column, truth: Column) -> bool:
    """Numbers are scores, unless they are the true column's own labels."""
    own = {label_key(label) for label in column.values}
    true = {label_key(label) for label in truth.values}
    is_one_of_many_classes = len(true) > 2 and truth.kind == "number" and column.classes
    return not (own and own <= true) and not is_one_of_many_classes


def _runs_that_sum_to_one(sample: pd.DataFrame, labels: Sequence[str]) -> list[list[str]]:
    """A constant column is a model that always gives one answer, unless it names a class."""
    names = [name for name in sample if sample[name].nunique() > 1 or mention(name, labels)]
    runs, start = [], 0
    while start < len(names) - 1:
        misses = _misses_from_one(sample[names[start:]].to_numpy(float))
        length = int(misses.argmin()) + 1
        if len(labels) <= len(misses) and misses[len(labels) - 1] <= misses.min() + 1e-9:
            length = len(labels)
        if length > 1 and misses[length - 1] <= ROUNDING:
            runs.append(names[start : start + length])
            start += length
        else:
            start += 1
    return runs


def _misses_from_one(values: Floats) -> Floats:
    """How far the first one, two, three... columns sum from 1, or from 100 percent."""
    sums = values.cumsum(axis=1)
    misses = [np.abs(sums / whole - 1).max(axis=0, initial=0) for whole in (1, 100)]
    return np.minimum(*misses) if len(values) else np.ones(values.shape[1])


def _roles_in_a_run(run: Sequence[str], labels: Sequence[str]) -> tuple[dict[str, Role], str]:
    """The roles, and the doubt about them, if any."""
    before = os.path.commonprefix(list(run))  # noqa: RUF071 (these are no paths)
    mentions = [mention(name, labels) for name in run]
    stems = {role.model for role in mentions if role}
    named = [role.label for role in mentions if role]
    model = stems.pop() if len(stems) == 1 else before + ANY_CLASS
    if model == ANY_CLASS:
        model = " + ".join(run)
    if len(set(named)) == len(named) == min(len(run), len(labels)):
        # A column that names no true label is for a class that the rows happen to lack.
        own = [
            role.label if role else name.removeprefix(before)
            for name, role in zip(run, mentions, strict=True)
        ]
        return {name: Role(model, label) for name, label in zip(run, own, strict=True)}, ""
    in_order = [*labels, *run[len(labels) :]][: len(run)]
    doubt = _(
        "{columns} sum to 1, but their names do not say which class each is for. "
        "They are read as {classes}, in that order.",
        columns=quoted_listing(run),
        classes=quoted_listing(in_order),
    )
    return {name: Role(model, label) for name, label in zip(run, in_order, strict=True)}, doubt


def _roles_by_name(
    names: Sequence[str], labels: Sequence[str], sample: pd.DataFrame
) -> dict[str, Role]:
    by_stem: dict[str, dict[str, Role]] = defaultdict(dict)
    for name in names:
        if role := mention(name, labels):
            by_stem[role.model][name] = role
    roles = {name: Role(name) for name in names}
    for stem, group in by_stem.items():
        named = [role.label or "" for role in group.values()]
        if len(set(named)) < len(named):
            continue
        may_count = all(re.fullmatch(COUNTER, label) for label in named)
        if may_count and _counts_models(stem, names, labels, sample):
            continue
        for name, role in group.items():
            roles[name] = role if len(group) > 1 else Role(name, role.label)
    return roles


def _counts_models(
    stem: str, names: Sequence[str], labels: Sequence[str], sample: pd.DataFrame
) -> bool:
    """Whether the names count models, as model_1 or prob_b may, rather than name a class.

    Two models' scores rise together, whereas two classes' scores pull against each other.
    """
    before, _any, after = stem.rpartition(ANY_CLASS)
    pattern = re.compile(re.escape(before) + COUNTER + re.escape(after))
    siblings = [name for name in names if pattern.fullmatch(name)]
    if len(siblings) < 2:
        return not BEFORE_A_CLASS_NUMBER.search(stem)
    correlations = sample[siblings].corr().to_numpy()
    return len(siblings) < len(labels) or not np.any(correlations < 0)
