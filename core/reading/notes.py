"""The sentences that say what was assumed or changed, few enough to read on any table."""

from collections.abc import Iterable
from enum import Enum

from ..text import Message, _
from ..wording import listing, quoted


class Topic(Enum):
    """What can be found in a column. A topic is one sentence, however many columns it touches."""

    MARKER = _("{value} is read as missing in {columns}.")
    MARKER_KEPT = _("{value} is kept as a label, like those beside it, in {columns}.")
    NOT_NUMBERS = _("Cells that are not numbers became missing in {columns}.")
    NOT_DATES = _("Cells that are not dates became missing in {columns}.")
    SOME_NUMBERS = _(
        "Among the numbers of {columns} are other values, so all are read as labels. "
        "Change the type to make those missing."
    )
    SOME_DATES = _(
        "Among the dates of {columns} are other values, so all are read as labels. "
        "Change the type to make those missing."
    )
    NO_NUMBERS = _("No value is a number in {columns}, so the type is not changed.")
    NO_DATES = _("No value can be read as a date in {columns}, so the type is not changed.")
    ALL_MARKED = _("The values named as missing are kept in {columns}, or nothing would be left.")
    ACCOUNTING = _("Brackets mean a negative amount, and a dash zero, in {columns}.")
    CODES = _(
        "Digits that start with 0 or +, or too many to hold exactly, stay codes in {columns}."
    )
    INFINITE = _("Infinite values became missing in {columns}.")
    PERCENT = _("Percentages are kept as points, so that 12% is 12, in {columns}.")
    UNIT = _("A currency or unit was removed from the numbers of {columns}.")
    FLAGS = _("Marks after some numbers are taken for footnotes, and removed, in {columns}.")
    HOURS = _("Durations are read as hours, so that 1:30:00 is 1.5, in {columns}.")
    SIXTIETHS = _("Durations are read in their larger unit, so that 1:30 is 1.5, in {columns}.")
    GROUPED = _("Thousands separators were removed in {columns}.")
    OTHER_MARK = _("The decimal mark differs from the rest of the file in {columns}.")
    BOTH_MARKS = _("Both the point and the comma are read as decimal marks in {columns}.")
    TWO_MEANINGS = _(
        "One mark stands for both thousands and decimals in {columns}. The cells with the rarer "
        "meaning became missing; correct them in the file, or choose the decimal mark."
    )
    POINT_GUESSED = _(
        "Decimals cannot be told from thousands in {columns}. "
        "The decimal mark is taken to be a point; choose the other if that is wrong."
    )
    COMMA_GUESSED = _(
        "Decimals cannot be told from thousands in {columns}. "
        "The decimal mark is taken to be a comma; choose the other if that is wrong."
    )
    CENTURY = _(
        "The century of two-digit years is a guess in {columns}. If wrong, write four digits."
    )
    MINGUO = _("Years are read in Taiwan's calendar, so that 108 is 2019, in {columns}.")
    ZONES = _("Times with a time zone were converted to UTC in {columns}.")
    BOTH_ORDERS = _(
        "Some dates have the day first and some the month in {columns}. Choose the order."
    )
    DAY_GUESSED = _(
        "Day and month cannot be told apart in {columns}. "
        "The day is taken to come first; choose the other order if that is wrong."
    )
    MONTH_GUESSED = _(
        "Day and month cannot be told apart in {columns}. "
        "The month is taken to come first; choose the other order if that is wrong."
    )
    MERGED = _("Labels that differ only in case or letter form are one label in {columns}.")
    NOT_MERGED = _("Labels that differ only in case look like codes, and stay apart, in {columns}.")


class Notes:
    """Notes on the file, then on its columns. A doubt is a note that only the user can settle."""

    def __init__(self) -> None:
        self._general: list[tuple[str, bool]] = []
        self._columns: dict[tuple[Topic, str, bool], list[str]] = {}

    def add(self, sentence: str, *, doubt: bool = False) -> None:
        self._general.append((sentence, doubt))

    def add_column(self, topic: Topic, column: str, value: str, *, doubt: bool) -> None:
        """`value` is the cell that the topic is about, if it names one."""
        self._columns.setdefault((topic, value, doubt), []).append(column)

    def merge(self, other: "Notes") -> None:
        self._general += other._general
        for key, columns in other._columns.items():
            self._columns.setdefault(key, []).extend(columns)

    def values(self, topic: Topic) -> set[str]:
        return {value for noted, value, _doubt in self._columns if noted is topic}

    def sentences(self, *, only_doubts: bool = False) -> tuple[str, ...]:
        notes = list(self._general)
        for (topic, value, doubt), columns in self._columns.items():
            values = {"columns": listing(columns), "value": quoted(value)}
            notes.append((Message(topic.value.template, None, values), doubt))
        return tuple(sentence for sentence, doubt in notes if doubt or not only_doubts)


def row_numbers(indexes: Iterable[int]) -> str:
    """List rows as a spreadsheet numbers them."""
    return listing([str(index + 1) for index in indexes])


def with_detail(item: str, detail: str) -> str:
    # Translators: a column or a row, then an example of what it holds.
    return _("{item} ({detail})", item=item, detail=detail)
