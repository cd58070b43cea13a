"""How an upload is read. What is not chosen is detected."""

from typing import Any

from core.reading import SEPARATORS

from ..choices import Choices
from ..session import Scope
from ..setting import Setting


def _override(option: str, kind: type, **range_: Any) -> Setting[Any]:
    return Setting(f"read_{option}", kind, None, linked=False, scope=Scope.UPLOAD, **range_)


OVERRIDES = {  # by the name of read_table's argument
    "encoding": _override("encoding", str),
    "separator": _override("separator", str, options=SEPARATORS),
    "decimal": _override("decimal", str, options=(".", ",")),
    "header_row": _override("header_row", int),
    "first_data_row": _override("first_data_row", int),
    "keep_totals": _override("keep_totals", bool),
    "day_first": _override("day_first", bool),
    "missing": _override("missing", tuple[str, ...]),
    "missing_in": _override("missing_in", dict[str, tuple[str, ...]]),
    "not_missing": _override("not_missing", tuple[str, ...]),
    "merge_spellings": _override("merge_spellings", bool),
    "types": _override("types", dict[str, str]),
}
SHARED_WITH_TEST_FILE = (
    "missing",
    "missing_in",
    "not_missing",
    "merge_spellings",
    "decimal",
    "day_first",
    "types",
)

FILE_NAME = Setting("file_name", str, "", linked=False, scope=Scope.UPLOAD)
ENCODING_ACCEPTED = Setting("encoding_accepted", bool, False, linked=False, scope=Scope.UPLOAD)
TYPED_COLUMN = Setting("read_column", str, "", linked=False, scope=Scope.UPLOAD)


def overrides(choices: Choices) -> dict[str, Any]:
    """The arguments for read_table."""
    chosen = {option: setting.read(choices) for option, setting in OVERRIDES.items()}
    return {option: value for option, value in chosen.items() if value is not None}
