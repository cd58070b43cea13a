"""From the search's rows to one recommendation."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..families.blend import Blend
from ..text import _
from .blending import mix
from .resamples import Resamples
from .search import Entry

# One wild row makes any gap look like noise, so a simpler model may not be worse by more.
MOST_GIVEN_UP = 0.05
NEGLIGIBLE = 1e-4  # of the baseline's error: between two all but perfect fits


def with_blend(tried: Sequence[Entry], resamples: Resamples) -> list[Entry]:
    """Adds their blend. No row is then expected to do better than the search as a whole does."""
    found = mix([entry.scored for entry in tried], resamples)
    predicted = np.tensordot(found.weights, [entry.scored.predicted for entry in tried], 1)
    blended = replace(tried[0].scored, predicted=predicted)
    luck = found.luck + found.weights @ [entry.luck for entry in tried]
    floor = blended.losses().mean() + luck

    entries = [
        replace(entry, luck=max(entry.luck, float(floor - entry.scored.losses().mean())))
        for entry in tried
    ]
    used = sorted(np.flatnonzero(found.weights).tolist(), key=lambda place: -found.weights[place])
    if len(used) > 1:
        members = tuple(tried[place].model for place in used)
        blend = Blend(members, tuple(found.weights[used].tolist()))
        entries.append(Entry("blend", _("Blend"), blend, blended, float(luck)))
    return entries


def simplest_as_good(entries: Sequence[Entry], resamples: Resamples) -> Entry:
    """The first that trails the best by no more than a paired standard error."""
    best = min(entries, key=lambda entry: entry.error)
    least_losses = best.scored.losses()

    def as_good(entry: Entry) -> bool:
        if entry.error <= best.error + NEGLIGIBLE * entries[0].error:
            return True
        gaps = entry.scored.losses() - least_losses
        # One opaque model in place of another gains too little to get the benefit of the doubt.
        doubt = best.luck if entry.simple or entry is entries[0] else 0
        is_noise = gaps.mean() <= resamples.standard_error(gaps) + doubt
        return bool(is_noise and entry.error <= (1 + MOST_GIVEN_UP) * best.error)

    enough = next(filter(as_good, entries)).error
    # One that is both simpler and better can fail that test, by following the best more closely.
    return next(entry for entry in entries if entry.error <= enough)
