import io

import numpy as np
import pandas as pd
import pytest

from tests.tables import csv_of

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("size", [(1440, 900), (390, 800)])
def test_a_cell_opens_its_rows_in_sight_and_gives_them_all(visit, url, size):
    row = np.arange(600)
    frame = pd.DataFrame({"note": [f"={n}" for n in row], "actual": row % 2, "pred": row % 3 % 2})
    user = visit(f"{url}/predictions").upload("mine.csv", csv_of(frame))
    user.page.set_viewport_size({"width": size[0], "height": size[1]})
    user.settle().page.get_by_role("button", name="false negative").dispatch_event("click")
    box = user.settle().page.get_by_test_id("stDataFrame").bounding_box()
    assert 0 < box["y"] < box["y"] + box["height"] < size[1]
    got = pd.read_csv(io.BytesIO(user.download("Download all")))
    missed = frame.query("actual == 1 and pred == 0")
    assert len(missed) > 100
    assert got["note"].tolist() == ("'" + missed["note"]).tolist()
