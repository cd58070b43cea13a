"""How new rows differ from those that the model learnt from."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.stats import ks_2samp

from ..arrays import Floats
from ..tables.bands import value_text
from ..tables.features import Features
from ..tables.matching import ColumnMatch
from ..text import _, ngettext
from ..wording import quoted

LEAST_SHIFT = 0.15  # as a share of the rows; with many rows, far less is beyond chance
FALSE_ALARMS = 0.01  # how often some column of a like table may be called shifted


@dataclass(frozen=True, eq=False)
class Oddity:
    """Rows that are unusual in one way, in one column."""

    mark: str  # a few words, for each of the rows
    sentence: str
    rows: NDArray[np.bool_]


@dataclass(frozen=True)
class Unlike:
    oddities: tuple[Oddity, ...]  # the commonest first
    shifts: tuple[str, ...]  # a sentence for each shifted column, the furthest first
    is_marked: NDArray[np.bool_]


def unlike(
    known: Features, new: Features, matches: dict[str, ColumnMatch], groups: str | None = None
) -> Unlike:
    """Folds that were grouped by the column `groups` have scored the model on new values of it."""
    names = [name for name in known.names if name != groups]
    oddities = [oddity for name in names for oddity in _oddities(known, new, matches[name])]
    oddities = sorted((o for o in oddities if o.rows.any()), key=lambda o: -o.rows.sum())
    is_marked = np.zeros(len(new), bool)
    for oddity in oddities:
        is_marked |= oddity.rows
    shifts = [shift for name in names if (shift := _shift(known, new, name))]
    shifts.sort(key=lambda shift: -shift[0])
    return Unlike(tuple(oddities), tuple(sentence for _gap, sentence in shifts), is_marked)


def _oddities(known: Features, new: Features, match: ColumnMatch) -> list[Oddity]:
    name, values = match.name, known.column(match.name)
    if match.holds_labels:
        strange = _("{column}: unseen", column=name)
        had_blanks = known.counts_of(name)[-1] > 0
    else:
        strange = _("{column}: unreadable", column=name)
        had_blanks = np.isnan(values).any()
    found = []
    if count := int(match.strange.sum()):
        found.append(Oddity(strange, match.strange_note(count), match.strange))
    if not had_blanks:
        blank = ngettext(
            "{count:,} row has no {column}, which every training row has.",
            "{count:,} rows have no {column}, which every training row has.",
            match.blank.sum(),
            column=quoted(name),
        )
        found.append(Oddity(_("{column}: missing", column=name), blank, match.blank))
    if not match.holds_labels and not np.isnan(values).all():
        found.append(_out_of_range(name, values, new.column(name), is_date=name in known.dates))
    return found


def _out_of_range(name: str, known: Floats, new: Floats, *, is_date: bool) -> Oddity:
    low, high = np.nanmin(known), np.nanmax(known)
    is_outside = (new < low) | (new > high)
    sentence = ngettext(
        "{count:,} row has a {column} outside the training range of {low} to {high}.",
        "{count:,} rows have a {column} outside the training range of {low} to {high}.",
        is_outside.sum(),
        column=quoted(name),
        low=value_text(low, is_date=is_date),
        high=value_text(high, is_date=is_date),
    )
    return Oddity(_("{column}: out of range", column=name), sentence, is_outside)


def _shift(known: Features, new: Features, name: str) -> tuple[float, str] | None:
    """The widest gap between the shares of old and new rows with one label, or above one cut."""
    before, after = known.column(name), new.column(name)
    before, after = before[~np.isnan(before)], after[~np.isnan(after)]
    if not before.size or not after.size:
        return None
    if name in known.category_names:
        gap, sentence = _label_shift(name, _shares(known, name), _shares(new, name))
    else:
        gap, sentence = _number_shift(name, before, after, is_date=name in known.dates)
    # The Dvoretzky-Kiefer-Wolfowitz bound, with the false alarms shared between the columns.
    noise = np.log(2 * len(known.names) / FALSE_ALARMS) * (1 / len(before) + 1 / len(after)) / 2
    return (gap, sentence) if gap > max(LEAST_SHIFT, np.sqrt(noise)) else None


def _shares(features: Features, name: str) -> dict[str, float]:
    shares = features.counts_of(name) / len(features)
    return dict(zip(features.levels_of(name), shares, strict=True))


def _label_shift(name: str, before: dict[str, float], after: dict[str, float]) -> tuple[float, str]:
    gaps = {label: abs(after.get(label, 0) - before.get(label, 0)) for label in after | before}
    label = max(gaps, key=gaps.__getitem__)
    return gaps[label], _(
        "{column} has shifted: it is {label} in {after:.0%} of the new rows, against {before:.0%} "
        "in training.",
        column=quoted(name),
        label=quoted(label),
        after=after.get(label, 0),
        before=before.get(label, 0),
    )


def _number_shift(name: str, before: Floats, after: Floats, *, is_date: bool) -> tuple[float, str]:
    test = ks_2samp(before, after, method="asymp")
    cut = float(test.statistic_location)
    return float(test.statistic), _(
        "{column} has shifted: it is above {cut} in {after:.0%} of the new rows, against "
        "{before:.0%} in training.",
        column=quoted(name),
        cut=value_text(cut, is_date=is_date),
        after=np.mean(after > cut),
        before=np.mean(before > cut),
    )
