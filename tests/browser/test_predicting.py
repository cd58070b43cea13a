"""From an uploaded table to downloaded predictions."""

import io

import pandas as pd
import pytest

from tests.browsing import serve
from tests.tables import churn, csv_of

pytestmark = pytest.mark.slow


def test_an_analyst_uploads_customers_and_downloads_who_will_leave(visit):
    new = churn(300, seed=1)
    left = new.pop("churn") == "yes"
    with serve() as (url, _):
        analyst = visit(f"{url}/explain")
        assert analyst.page.locator(".fw-chart .main-svg").count()
        analyst.upload("churn.csv", csv_of(churn(1000)))
        assert "tenure" in analyst.shown
        analyst.go("predict").choose("decide_by", "A share to find")
        analyst.upload("new.csv", csv_of(new), key="new_rows_upload_upload")
        answers = pd.read_csv(io.BytesIO(analyst.download("Download the predictions")))
        flagged = answers["predicted"] == "yes"
        assert f"for {flagged.sum()} of the 300 new rows" in analyst.shown
    pd.testing.assert_frame_equal(answers[new.columns], new)
    assert flagged[left].mean() > 0.65
    assert left[flagged].mean() > 2 * left[~flagged].mean()
