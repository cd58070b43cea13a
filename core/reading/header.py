"""Which row holds the names, and where the data starts."""

from itertools import takewhile

from ..text import _, ngettext
from .head import VALUES, Head, Row
from .notes import Notes, row_numbers
from .shapes import Shape

_MOST_EXTRA_HEADERS = 4


def find_header(head: Head, notes: Notes) -> tuple[Row | None, int]:
    """Give the row of names, if there is one, and the index at which the data starts."""
    if not head.values:
        top = max(head.rows[:20], key=lambda row: (not row.is_comment, _is_wide(head, row)))
        return (None, top.index) if head.recurs(top) else (top, head.after(top))

    first = next((row for row in head.rows if _starts_data(head, row)), head.body[0])
    above = [row for row in head.rows if row.index < first.index]
    names = [row for row in above if 2 * head.coverage(row) >= len(head.used)]
    header = max(
        names,
        key=lambda row: (head.coverage(row), not row.is_comment, row.after_blank),
        default=None,
    )
    if (header is None or not _is_wide(head, header) or first.after_blank) and head.is_scale(first):
        sentence = _(
            "Row {row} holds numbers, but they look like column names and are read so. "
            "Set the header row if that is wrong.",
            row=first.index + 1,
        )
        many_beside_a_name = Shape.WORD in first.shapes and first.shapes.count(Shape.NUMBER) >= 4
        notes.add(sentence, doubt=not many_beside_a_name)
        return first, head.after(first)
    if header is None:
        return None, min([row.index for row in above if _is_sparse_data(head, row)] + [first.index])
    return header, head.after(header)


def skip_extra_headers(head: Head, start: int, notes: Notes) -> int:
    """Give the index of the first row, from `start` on, that holds no units or further names."""
    below = [row for row in head.rows if row.index >= start]
    extra = list(takewhile(lambda row: _is_extra_header(head, row), below[:-1]))
    if not 0 < len(extra) <= _MOST_EXTRA_HEADERS:
        return start
    sentence = ngettext(
        "Row {rows} is left out, as it holds units or more names and no data. "
        "Set the header row or the first row of data if that is wrong.",
        "Rows {rows} are left out, as they hold units or more names and no data. "
        "Set the header row or the first row of data if that is wrong.",
        len(extra),
        rows=row_numbers(row.index for row in extra),
    )
    notes.add(sentence, doubt=True)
    return head.after(extra[-1])


def _starts_data(head: Head, row: Row) -> bool:
    """A short line such as "Year,2024" is a title if a better row of names soon follows."""
    if not head.is_data(row):
        return False
    soon = [other for other in head.rows[: len(head.rows) // 2 + 1] if other.index > row.index][:10]
    return len(row.filled) > 2 or not any(
        (not head.is_data(other) or head.is_scale(other))
        and _is_wide(head, other)
        and not other.is_comment
        and other.cells != head.rows[0].cells
        and (other.after_blank or len(other.filled) > len(row.filled))
        for other in soon
    )


def _is_wide(head: Head, row: Row) -> bool:
    return 2 * head.coverage(row) > len(head.used)


def _is_sparse_data(head: Head, row: Row) -> bool:
    """Above a table with no header, keep whatever could be a row with gaps."""
    labels_only = row.width == head.width and not row.filled & {*head.values}
    return not row.is_comment and (head.is_data(row) or labels_only)


def _is_extra_header(head: Head, row: Row) -> bool:
    if row.is_comment:
        return False
    written = [column for column in row.filled if row.shapes[column] is not Shape.MISSING]
    foreign = [column for column in written if head.is_foreign(row, column)]
    among_values = [column for column in foreign if column in head.values]
    if among_values and len(among_values) == len(written):
        return True  # a lone unit, such as $, and otherwise nothing to lose
    if len(among_values) >= max(2, len(head.values) / 2):
        return not head.recurs(row)
    if any(row.shapes[column] in VALUES for column in head.values):
        return False
    if not head.values:  # with only labels to go by, a rare one or two prove nothing
        return len(foreign) >= max(2, 0.8 * len(written))
    return 2 * len(foreign) > len(written)
