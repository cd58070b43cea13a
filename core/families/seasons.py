"""Which parts of a table's dates are worth a column, and the features with those columns."""

from dataclasses import replace
from typing import TypeAlias

import numpy as np
import pandas as pd

from ..tables.features import Features, as_features
from .steps.date_parts import utc_times, with_date_parts

DateParts: TypeAlias = tuple[tuple[str, str, str], ...]  # as `with_date_parts` takes them

CYCLE_DAYS = {"month": 365, "day_of_week": 7, "hour": 1}
FEWEST_CYCLES = 1.5  # until a month comes round again, it only stands for the date


def recurring_parts(features: Features) -> DateParts:
    """The parts whose cycle the dates go round more than once, in steps that are short enough."""
    parts = []
    for date in features.dates:
        days = np.unique(features.column(date))
        days = days[~np.isnan(days)]
        if len(days) < 2:
            continue
        times = utc_times(pd.Series(days)).dt
        for part, cycle in CYCLE_DAYS.items():
            name = f"{date} ({part.replace('_', ' ')})"
            recurs = np.ptp(days) >= FEWEST_CYCLES * cycle and np.diff(days).min() <= cycle / 2
            if recurs and getattr(times, part).nunique() > 1 and name not in features.names:
                parts.append((name, date, part))
    return tuple(parts)


def with_parts(features: Features, parts: DateParts) -> Features:
    if not parts:
        return features
    dates = {date: features.column(date) for _, date, _ in parts}
    added = as_features(with_date_parts(pd.DataFrame(dates), parts))
    return replace(
        features,
        codes=np.vstack([features.codes, added.codes]),
        category_names=features.category_names + added.category_names,
        levels=features.levels + added.levels,
    )
