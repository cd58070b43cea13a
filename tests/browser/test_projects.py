"""A project outlives its server."""

import pytest

from tests.browsing import serve
from tests.tables import churn, csv_of

pytestmark = pytest.mark.slow


def predictions(analyst):
    new = churn(200, seed=2).drop(columns="churn")
    analyst.go("predict").upload("new.csv", csv_of(new), key="new_rows_upload_upload")
    return analyst.download("Download the predictions")


def saved_by(analyst):
    analyst.click("Save as a project")
    with analyst.page.expect_download() as started:
        analyst.page.locator(".st-key-save_project button").click()
    return started.value.suggested_filename, started.value.path().read_bytes()


def test_a_saved_project_gives_the_same_predictions_on_a_restarted_server(visit):
    with serve() as (url, _):
        analyst = visit(f"{url}/verdict").upload("churn.csv", csv_of(churn(800)))
        by_default = predictions(analyst)
        analyst.go("verdict").choose("chosen_model", "Boost")
        analyst.go("predict").choose("decide_by", "A share to find")
        today = predictions(analyst)
        name, project = saved_by(analyst)
    with serve() as (url, _):
        tomorrow = predictions(visit(f"{url}/verdict").upload(name, project))
    assert name == "churn.foldwise"
    assert tomorrow == today != by_default


def test_a_launched_project_carries_on_after_a_reload(visit, tmp_path):
    with serve() as (url, _):
        analyst = visit(f"{url}/regression_metrics").upload("churn.csv", csv_of(churn(200)))
        name, project = saved_by(analyst.choose("number_target", "tenure"))
    (tmp_path / name).write_bytes(project)
    with serve(FOLDWISE_FILE=str(tmp_path / name)) as (url, _):
        analyst = visit(f"{url}/regression_metrics")
        assert analyst.value("number_target") == "tenure"
        analyst.choose("number_target", "fee").page.reload()
        assert analyst.settle().settle().value("number_target") == "fee"
        assert analyst.open(f"{url}/regression_metrics").settle().value("number_target") == "tenure"
