"""Columns of words: categories, identifiers and free text."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.extensions import ExtensionArray

from ..wording import quoted
from .arrays import Cells, distinct, mostly_distinct
from .notes import Notes


def read_labels(
    name: str, cells: Cells, counts: np.ndarray, kind: str | None, notes: Notes
) -> ExtensionArray:
    """Give text if most values are distinct, or else a category. `kind` overrides that."""
    if kind == "text" or (kind is None and mostly_distinct(cells, counts)):
        return pd.array(cells, dtype="str")

    texts, counts, codes = distinct(cells, counts)
    # Each label takes its commonest spelling.
    _, _, label_of = distinct(pc.utf8_lower(pc.utf8_normalize(texts, "NFKC")))
    by_count = np.argsort(-counts, kind="stable")
    spellings = by_count[np.unique(label_of[by_count], return_index=True)[1]]
    if len(spellings) < len(texts):
        other = np.setdiff1d(by_count, spellings)[0]
        kept, merged = (quoted(texts[i].as_py()) for i in (spellings[label_of[other]], other))
        notes.add(
            "Labels that differ only in case or letter form are one label in {}.",
            f"{quoted(name)} ({merged} is {kept})",
        )
    labels = texts.take(pa.array(spellings))
    order = pc.sort_indices(labels).to_numpy()
    ranks = np.append(np.argsort(order)[label_of], -1)
    categories = pd.Index(labels.take(order), dtype="str")
    return pd.Categorical.from_codes(ranks[codes], categories)
