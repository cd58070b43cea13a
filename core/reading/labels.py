"""Columns of words: categories, identifiers and free text."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.extensions import ExtensionArray

from ..text import _
from ..wording import quoted, quoted_listing
from .arrays import distinct, mostly_distinct
from .column import Column
from .notes import Topic

_LONGEST_CODE = 2
_RARE = 0.1  # of the rows of the usual spelling
_PAIRED_LETTERS = re.compile(r"(?i)(?:([a-z])\1++\W?)++")  # as in Aa, AaBb or AAA, and in no word


def as_labels(column: Column) -> ExtensionArray:
    """Give text if most values are distinct, or else a category, unless the user chose."""
    kind = column.choices.kind
    if kind == "text" or (kind is None and mostly_distinct(column.cells, column.counts)):
        return pd.array(column.cells, dtype="str")
    texts, counts, codes = distinct(column.cells, column.counts)
    if column.choices.merge_spellings is not False:
        texts = texts.take(_merged(column, texts, counts))
    label_of, labels = pd.factorize(pd.array(texts, dtype="str"), sort=True)
    return pd.Categorical.from_codes(np.append(label_of, -1)[codes], pd.Index(labels))


def _merged(column: Column, texts: pa.Array, counts: np.ndarray) -> np.ndarray:
    """Give, for each spelling, the index of the one that stands for it."""
    plain = pc.utf8_normalize(texts, "NFKC")
    usual = _commonest_alike(pc.utf8_lower(plain), counts)
    same_case = _commonest_alike(plain, counts)
    others = np.flatnonzero(usual != same_case)
    if len(others) and not column.choices.merge_spellings:
        only_codes = pc.max(pc.utf8_length(plain)).as_py() <= _LONGEST_CODE
        common = counts[others] > _RARE * counts[usual[others]]
        paired = [bool(_PAIRED_LETTERS.fullmatch(text)) for text in plain.take(others).to_pylist()]
        meant = others[(only_codes & common) | paired]
        if len(meant):
            pair = texts.take([usual[meant[0]], meant[0]]).to_pylist()
            column.note(Topic.NOT_MERGED, quoted_listing(pair))
            usual[meant] = same_case[meant]

    slips = np.flatnonzero(usual != np.arange(len(texts)))
    if len(slips):
        slip, label = map(quoted, texts.take([slips[0], usual[slips[0]]]).to_pylist())
        # Translators: two spellings of one label, as in: "yes" is "Yes".
        column.note(Topic.MERGED, _("{slip} is {label}", slip=slip, label=label))
    return usual


def _commonest_alike(keys: pa.Array, counts: np.ndarray) -> np.ndarray:
    """Give, for each entry, the index of the commonest that has the same key."""
    _keys, _counts, groups = distinct(keys)
    by_count = np.argsort(-counts, kind="stable")
    _groups, firsts = np.unique(groups[by_count], return_index=True)
    return by_count[firsts][groups]
