"""A table, with what the pages need to know of it."""

import hashlib
from dataclasses import dataclass, field

from core import Table
from core.tables.columns import Column, describe_columns


@dataclass(frozen=True)
class Source:
    """Two sources with one key hold the same rows, in any session."""

    key: str
    name: str = field(compare=False)
    table: Table = field(compare=False)
    columns: dict[str, Column] = field(compare=False)
    public: bool = field(compare=False)

    @classmethod
    def of(cls, key: str, name: str, table: Table, *, public: bool) -> "Source":
        return cls(key, name, table, describe_columns(table.frame), public)


def fingerprint(content: bytes | str) -> str:
    """Short, and unlike `hash` the same after a restart."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()[:16]
