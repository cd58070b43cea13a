"""The ways in which people and programs write that a value is missing."""

_WORDS = ("n/a", "n.a.", "n.a", "null", "missing", "(blank)", "(null)", "<na>", "<null>")
_SPREADSHEET_ERRORS = (
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"),
    *("#ERROR!", "#NV", "#WERT!", "#N/D", "#VALEUR!", "#¡DIV/0!", "#¡VALOR!"),
)
DASHES = ("-", "–", "—", "−")

# "Na" and "Nan" are an element and a name, so those two are listed by spelling.
MARKERS = frozenset(
    {"", "?", ".", "..", "...", "…", "--", "---", "\\N", "NA", "na", "NaN", "nan", "NAN", "NaT"}
    | {case(word) for word in _WORDS for case in (str.lower, str.upper, str.title)}
    | {*_SPREADSHEET_ERRORS, *DASHES}
)
# These are labels among labels, and gaps among numbers or dates.
WEAK_MARKERS = ("none", "unknown", "nil", "undefined", "tbd")
