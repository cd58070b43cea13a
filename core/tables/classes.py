"""A target column as classes: its own labels, some of them against the rest, or a cut."""

import numpy as np
import pandas as pd

from ..arrays import Ints, as_classes, as_numbers, to_digits
from ..errors import InputError
from ..limits import MAX_CLASSES
from ..text import _
from ..wording import quoted, typed
from .columns import Choice, class_label
from .positive_class import default_positive

MOST_NAMED = 3  # classes that the name of their union spells out


def read_classes(column: pd.Series, choice: Choice) -> tuple[Ints, tuple[str, ...]]:
    """Each row's position among the labels, and those. Of two, the second is the positive class."""
    name = quoted(choice.target)
    if choice.cut is not None:
        return _cut(column, choice.cut, name)
    codes, found = as_classes(column, name)
    labels = tuple(class_label(label) for label in found)
    wanted = choice.positive
    if not wanted:
        check_classes(labels, name)
        if len(labels) > 2:
            return codes, labels
        wanted = (default_positive(labels, np.bincount(codes).tolist()),)

    chosen = [label for label in labels if label in wanted]
    others = [label for label in labels if label not in wanted]
    if not chosen or not others:
        message = _(
            "Pick some of the classes of {target} as positive, but not all of them.", target=name
        )
        raise InputError(message)
    is_positive = np.array([label in wanted for label in labels], np.intp)
    return is_positive[codes], _joined_names(others, chosen, choice.positive_name)


def check_classes(labels: tuple[str, ...], name: str) -> None:
    if len(labels) == 1:
        raise InputError(
            _(
                "{name} has only one class, {label}. Classifying needs two or more.",
                name=name,
                label=quoted(labels[0]),
            )
        )
    if len(labels) > MAX_CLASSES:
        raise InputError(
            _(
                "{name} has {classes:,} classes; the limit is {most}. "
                "Group them, or predict it as a number.",
                name=name,
                classes=len(labels),
                most=MAX_CLASSES,
            )
        )


def default_cut(values: pd.Series) -> float:
    """The median, with few digits; or the value below it, if nothing would lie above."""
    below_top = values[values < values.max()]
    if below_top.empty:
        return 0.0
    middle = float(min(values.median(), below_top.max()))
    above = (values > middle).sum()
    rounded = (to_digits(middle, digits) for digits in range(4, 18))
    return next(cut for cut in rounded if abs((values > cut).sum() - above) <= above / 100)


def _cut(column: pd.Series, cut: float, name: str) -> tuple[Ints, tuple[str, str]]:
    above = as_numbers(column, name) > cut
    if above.all() or not above.any():
        message = _(
            "Every {target} lies on one side of {cut}. Move the cut.", target=name, cut=typed(cut)
        )
        raise InputError(message)
    labels = _("{cut} or less", cut=typed(cut)), _("above {cut}", cut=typed(cut))
    return above.astype(np.intp), labels


def _joined_names(others: list[str], chosen: list[str], own_name: str) -> tuple[str, str]:
    """A side with many classes is named by what it is not."""
    if own_name and len(chosen) > 1:
        is_distinct = len(others) == 1 and others[0] != own_name
        return others[0] if is_distinct else _negated(own_name), own_name
    if len(chosen) > MOST_NAMED and len(others) <= MOST_NAMED:
        return _union(others), _none_of(others)
    if len(others) > MOST_NAMED:
        return _none_of(chosen), _union(chosen)
    return _union(others), _union(chosen)


def _union(labels: list[str]) -> str:
    if len(labels) == 1:
        return labels[0]
    first, second, *rest = labels
    if not rest:
        # Translators: this and the next messages name a class that joins several.
        return _("{first} or {second}", first=first, second=second)
    if len(rest) == 1:
        return _("{first}, {second} or {third}", first=first, second=second, third=rest[0])
    return _("{first}, {second} or {count:,} more", first=first, second=second, count=len(rest))


def _none_of(labels: list[str]) -> str:
    if len(labels) == 1:
        return _negated(labels[0])
    if len(labels) == 2:
        first, second = labels
        return _("neither {first} nor {second}", first=first, second=second)
    return _("other than {classes}", classes=_union(labels))


def _negated(label: str) -> str:
    return _("not {label}", label=label)
