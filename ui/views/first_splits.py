"""The top of a tree, in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from core.text import _
from core.wording import number

from ..live import Frames, Grid, Text

if TYPE_CHECKING:
    from core.arrays import Floats
    from core.families.path import Cut, Node
    from core.tables.encoding import Indicator
    from core.tables.task import Task

LEVELS = 2


def grid(task: Task, root: Node, depths: Floats) -> Grid:
    """A row is blank at the depths that are too small to reach it."""
    table: list[tuple[Text, Sequence[Text]]] = [(_("All training rows"), _cells(task, root))]
    for level, rule, node in _branches(root, 1):
        # Translators: "↳" marks a rule that applies within the one above it.
        name = _("If {rule}", rule=rule) if level == 1 else _("↳ and {rule}", rule=rule)
        cells = [_from_depth(level, depths, cell) for cell in _cells(task, node)]
        table.append((_from_depth(level, depths, name), cells))
    note = _("Fitted to the training rows. A deeper tree goes on splitting these groups.")
    return Grid(["", _("Rows"), _("Predicts")], table, note, _("The first splits"), "rules")


def _from_depth(level: int, depths: Floats, text: str) -> Text:
    return Frames(text if depth >= level else "" for depth in depths)


def _branches(node: Node, level: int) -> Iterator[tuple[int, str, Node]]:
    if node.question and node.yes and node.no:
        for rule, branch in zip(_rules(node.question), (node.yes, node.no), strict=True):
            yield level, rule, branch
            yield from _branches(branch, level + 1)


def _rules(question: Cut | Indicator) -> tuple[str, str]:
    """For the rows that answer yes, and for the others."""
    column = question.column
    if hasattr(question, "label"):
        label = _("a rare label") if question.label is None else question.label
        return (
            _("{column} is {label}", column=column, label=label),
            _("{column} is not {label}", column=column, label=label),
        )
    if question.is_date:
        day = str(np.datetime64(int(np.floor(question.value)), "D"))
        return (
            _("{column} is {day} or earlier", column=column, day=day),
            _("{column} is after {day}", column=column, day=day),
        )
    value = _cut(question.value)
    return (
        _("{column} is at most {value}", column=column, value=value),
        _("{column} is above {value}", column=column, value=value),
    )


def _cut(value: float) -> str:
    """With the digits to tell 1,984.5 from its neighbours, and no padding."""
    text = number(value, 6)
    return text.rstrip("0").rstrip(".") if "." in text else text


def _cells(task: Task, node: Node) -> list[str]:
    if not task.classify:
        return [f"{node.rows:,}", number(float(node.prediction))]
    likeliest = int(node.prediction.argmax())
    share = float(node.prediction[likeliest])
    answer = _("{label} ({share:.1%})", label=task.labels[likeliest], share=share)
    return [f"{node.rows:,}", answer]
