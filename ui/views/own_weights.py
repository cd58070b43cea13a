"""A linear model's weights, as what each does to the prediction."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from core.text import _, ngettext, sentences
from core.wording import number, quoted, quoted_listing

from ..live import Grid, View

if TYPE_CHECKING:
    from core.explanation.weights import OwnWeights, Weight

SHOWN = 15
DIGITS = 4
MOST_DIGITS = 12


def view(found: OwnWeights, target: str) -> View:
    head = [_("With the other columns held still"), _("Weight")]
    if found.scale != "target":
        head.append(_("Multiplied by"))
    rows = [(_change(weight, found), _cells(weight, found)) for weight in found.weights[:SHOWN]]
    notes: list[str] = [_("Fitted to all rows. Those that move the prediction most come first.")]
    if found.held_back:
        columns = quoted_listing(found.held_back)
        notes.append(
            _("The most extreme values of {columns} are held back first.", columns=columns)
        )
    if weaker := len(found.weights) - len(rows):
        notes.append(
            ngettext(
                "{count:,} weaker weight is left out.",
                "{count:,} weaker weights are left out.",
                weaker,
            )
        )
    return View(_meaning(found, quoted(target)), [Grid(head, rows, sentences(*notes), kind="")])


def _meaning(found: OwnWeights, target: str) -> str:
    if found.scale == "target":
        return _("Each weight adds to the predicted {target}, in its own units.", target=target)
    if found.scale == "odds":
        return _(
            "Each weight adds to the logarithm of a class's odds against {label}, so it multiplies "
            "the odds.",
            label=quoted(found.against),
        )
    if found.shift:
        return _(
            "Each weight adds to a logarithm, so it multiplies the sum of {target} and {shift}.",
            target=target,
            shift=number(found.shift),
        )
    return _(
        "Each weight adds to a logarithm, so it multiplies the predicted {target}.", target=target
    )


def _change(weight: Weight, found: OwnWeights) -> str:
    column = quoted(weight.column)
    if weight.label is not None and weight.instead_of is not None:
        label, other = quoted(weight.label), quoted(weight.instead_of)
        change = _(
            "{column} is {label} instead of {other}", column=column, label=label, other=other
        )
    elif weight.is_date:
        change = _("{column} is one day later", column=column)
    else:
        change = _("{column} is higher by 1", column=column)
    if found.scale != "odds":
        return change
    return _("Odds of {label}, if {change}", label=quoted(weight.outcome), change=change)


def _cells(weight: Weight, found: OwnWeights) -> list[str]:
    cells = [number(weight.value, DIGITS)]
    if found.scale != "target":
        with np.errstate(over="ignore", divide="ignore"):
            zeros = np.clip(-np.log10(abs(weight.value)), 0, MOST_DIGITS - DIGITS)  # as in 1.0002
            cells.append(number(float(np.exp(weight.value)), DIGITS + int(zeros)))
    return cells
