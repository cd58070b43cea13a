"""From an upload with a guessed target and a leak, to a verdict without either."""

import pytest

from tests.browsing import serve
from tests.tables import HOSTILE, classes, csv_of

pytestmark = pytest.mark.slow


def test_a_leak_is_dropped_by_its_button_and_its_name_stays_text(visit):
    frame = classes()
    frame[HOSTILE[0]] = frame["a"].where(frame["y"] == "yes")
    with serve() as (url, _process):
        user = visit(f"{url}/verdict").upload("churn.csv", csv_of(frame))
        assert '"y" is a guess' in user.text
        assert "is a guess" not in user.click("Keep this target").text
        assert user.shown.startswith(f'"{HOSTILE[0]}"')
        assert user.click("Drop").shown.startswith("Use ")
        assert not user.requests_outside(url)
