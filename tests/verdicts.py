"""Verdicts that hold one given model, without the cost of a search."""

from core.families import FAMILIES, FamilyModel, Terms
from core.families.guarded import Guarded
from core.selection.out_of_fold import out_of_fold
from core.selection.resamples import Resamples
from core.selection.search import Entry
from core.selection.verdict import Verdict
from core.tables.columns import Choice, default_features, describe_columns
from core.tables.splits import Split
from core.tables.task import make_task


def model(family, value, degree=1, **options):
    return Guarded(FamilyModel(FAMILIES[family], value, Terms(degree)), **options)


def verdict_of(table, chosen, **split):
    """The last column is the target, and the features are those that a page would start with."""
    columns, target = describe_columns(table.frame), table.frame.columns[-1]
    classify = columns[target].task_kind == "class"
    choice = Choice(target, default_features(columns, target), classify)
    task = make_task(table, choice, Split(**split))
    folds = task.folds()
    entry = Entry("given", "Given", chosen, out_of_fold(task, chosen.fit, folds))
    return Verdict(task, folds, (entry,), entry, entry, Resamples(task, entry.scored.rows))
