"""What has been seen of the test rows: by tuning before they were set aside, and by scoring."""

from .settings.splitting import TEST_LOOKS, TUNED_BESIDE
from .study import Rows


def note_tuning(rows: Rows) -> None:
    earlier, hidden = TUNED_BESIDE.get(), _hidden(rows)
    if hidden not in earlier:
        TUNED_BESIDE.put((*earlier, hidden))


def has_tuned() -> bool:
    return bool(TUNED_BESIDE.get())


def were_set_aside_late(rows: Rows) -> bool:
    hidden = _hidden(rows)
    return bool(hidden) and any(earlier != hidden for earlier in TUNED_BESIDE.get())


def at(rows: Rows) -> tuple[str, ...]:
    """The looks that these test rows have had."""
    return TEST_LOOKS.get().get(rows.test_id, ())


def count(rows: Rows, look: str) -> None:
    if look not in at(rows):
        TEST_LOOKS.put(TEST_LOOKS.get() | {rows.test_id: (*at(rows), look)})


def _hidden(rows: Rows) -> str:
    """Which of the table's own rows the pages do not see. A test file hides none."""
    return "" if rows.test_file else rows.test_id
