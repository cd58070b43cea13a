"""Everything that was chosen for one table, as one value that can be saved."""

from dataclasses import dataclass, field
from typing import TypeAlias

import msgspec

from core import InputError
from core.text import _

Values: TypeAlias = dict[str, object]  # by a setting's key, in the form that JSON holds


@dataclass
class Choices:
    """A `Setting` reads and writes these, and checks a value's type and range as it reads it.

    So a value that this version does not know, or cannot use, is carried along and does no harm.
    """

    table: str  # an example's key, or a hash of a file's content and its sheet
    values: Values = field(default_factory=dict)

    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()

    @staticmethod
    def from_json(text: str | bytes) -> "Choices":
        try:
            return msgspec.json.decode(text, type=Choices)
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            raise InputError(_("The saved choices are damaged, and cannot be used.")) from error
