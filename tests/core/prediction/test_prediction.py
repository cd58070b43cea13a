import io
import runpy
import zipfile

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose

from core import InputError, read_table, recommend
from core.export import NewRows, new_rows_table, out_of_fold_table, script_bundle, to_csv
from core.families.blend import Blend
from core.prediction.conformal import ConformalIntervals
from core.prediction.predictor import fit_predictor
from core.prediction.typical import BLANK, fields, one_row
from core.scoring.decision import Costs, DecisionRule
from tests.tables import churn, hostile, houses, table_of
from tests.verdicts import model, verdict_of

RIDGE, LOGISTIC = model("ridge", 0.1), model("logistic", 1.0)
MARKS = "unlike the training rows"


class Model:
    """A table's model, used as the Predict page uses it."""

    def __init__(self, frame, chosen, rule=None):
        self.table = table_of(frame)
        self.verdict = verdict_of(self.table, chosen).deciding(rule or DecisionRule())
        self.predictor = fit_predictor(chosen, self.verdict.chosen.scored)

    def predict(self, rows):
        given = read_table(rows.to_csv(index=False).encode(), "new.csv", like=self.table.format)
        found = self.predictor.predict(self.table.frame, given)
        return found, new_rows_table(self.verdict, found, given.frame, 0.9)

    def script(self, folder, **options):
        bundle = script_bundle(self.verdict, NewRows(self.table.format, **options))
        zipfile.ZipFile(io.BytesIO(bundle)).extractall(folder)
        return runpy.run_path(str(folder / "reproduce.py"))["predict"]


@pytest.fixture(scope="module")
def prices():
    return Model(houses(1000), RIDGE)


def test_intervals_cover_their_share_in_the_noisy_district_and_in_the_quiet_ones(prices):
    new = houses(3000, seed=1)
    _, table = prices.predict(new.drop(columns="price"))
    low, high, east = table["low (90%)"], table["high (90%)"], new["district"] == "east"
    covered = new["price"].between(low, high)
    assert covered.mean() == pytest.approx(0.9, abs=0.025)
    assert covered.groupby(east).mean().tolist() == pytest.approx([0.9, 0.9], abs=0.06)
    assert (high - low)[east].mean() > 2 * (high - low)[~east].mean()


@pytest.mark.parametrize(("scheme", "marked"), [("shuffled", 3), ("grouped", 0)])
def test_new_groups_are_expected_by_folds_that_were_grouped(scheme, marked):
    table = table_of(houses(200))
    scored = verdict_of(table, RIDGE, scheme=scheme, column="district", folds=3).chosen.scored
    new = table_of(houses(200).assign(district=["west"] * 3 + ["east"] * 197))
    assert fit_predictor(RIDGE, scored).predict(table.frame, new).unlike.is_marked.sum() == marked


def test_the_reach_is_the_conformal_quantile():
    """With too few rows to split, every row expects about one miss, so ranks are the misses'."""
    misses = np.arange(1.0, 20)
    X = pd.DataFrame({"x": np.zeros(19)})
    intervals = ConformalIntervals().fit(X, -misses, np.zeros(19))
    expected = intervals.expected_miss(X[:1], np.zeros(1))
    low, high = intervals.bounds(np.zeros(1), expected, 0.9)
    assert_allclose(intervals.scores_ * expected, misses, rtol=0.1)
    assert -low == high == intervals.scores_[17] * expected  # 0.9 x (19 + 1) = the 18th
    with pytest.raises(ValueError, match="19 rows"):
        intervals.bounds(np.zeros(1), expected, 0.96)


def test_columns_match_in_any_order_and_case_and_the_users_rows_come_back(prices):
    new = houses(30, seed=2).drop(columns="price").assign(id=[f"{n:04}" for n in range(30)])
    task = prices.verdict.task
    fitted = RIDGE.estimator(task).fit(task.features.frame(), task.y)
    oracle = fitted.predict(new.assign(listed=pd.to_datetime(new["listed"], dayfirst=True)))
    shouted = new.iloc[:, ::-1].rename(columns=str.upper).assign(predicted="mine")
    _, table = prices.predict(shouted)
    back = pd.read_csv(io.BytesIO(to_csv(table)), dtype={"ID": str})
    assert back.columns[:6].tolist() == shouted.columns.tolist()
    assert back["ID"].tolist() == new["id"].tolist()
    assert back["LISTED"].str.fullmatch(r"2023-\d\d-\d\d").all()
    assert_allclose(back["predicted (Foldwise)"], oracle)


def test_cells_that_could_not_be_read_come_back_guarded_among_plain_numbers(prices):
    new = houses(60, seed=2).astype({"area": object}).assign(owed="$1,000.00")
    new.loc[:3, "area"] = ["unknown", -2.5, None, "=1+1"]
    new.loc[:1, "listed"] = ["31/12/2023", "soon"]
    new.loc[[1, 59], "owed"] = ["-$5.00", "-ask"]  # no feature
    _, table = prices.predict(new)
    back = pd.read_csv(io.BytesIO(to_csv(table)), dtype=str, keep_default_na=False)
    assert back["area"][:4].tolist() == ["unknown", "-2.5", "", "'=1+1"]
    assert back["area"][4:].astype(float).tolist() == new["area"][4:].tolist()
    assert back["listed"][:2].tolist() == ["2023-12-31", "soon"]
    assert back["owed"].tolist() == ["1000", "-5", *["1000"] * 57, "'-ask"]


def test_the_first_rows_and_columns_can_be_shown_with_their_unread_cells(prices):
    new = houses(60).assign(area=range(60)).astype(object)
    new = new[["area", *new.columns.drop("area")]]
    new.loc[[1, 59], ["area", "price"]] = "unknown"
    given = table_of(new)
    found = prices.predictor.predict(prices.table.frame, given)
    first = new_rows_table(prices.verdict, found, given.frame.iloc[:3, :1], 0.9)
    assert pa.table(first)["area"].to_pylist() == ["0", "unknown", "2"]  # a page sends Arrow
    assert given.frame["area"].isna().sum() == 2


def test_a_missing_column_stops_it(prices):
    with pytest.raises(InputError, match="district"):
        prices.predict(houses(20).drop(columns="district"))


def test_a_column_that_is_blank_in_every_new_row_is_there_and_is_marked(prices):
    new = houses(3).assign(area=None, district="NA", listed=None, price=None)
    _, table = prices.predict(new)
    assert table.columns[:6].tolist() == new.columns.tolist()
    assert set(table[MARKS]) == {"area: missing; listed: missing; district: missing"}


def test_unlike_rows_are_counted_and_marked(prices):
    new = houses(200, seed=3).astype({"area": object})
    new.loc[[0, 1], "district"] = "west"
    new.loc[[1, 2], "area"] = 900
    new.loc[3, "area"] = "big"
    new.loc[4, "doors"] = None
    found, table = prices.predict(new)
    assert table[MARKS][:6].tolist() == [
        "district: unseen",
        "area: out of range; district: unseen",
        "area: out of range",
        "area: unreadable",
        "doors: missing",
        "",
    ]
    assert (found.unlike.is_marked.sum(), found.unlike.shifts) == (5, ())
    assert np.isfinite(found.predicted).all()


def test_a_shift_within_the_range_is_found_and_chance_is_not(prices):
    new = houses(600, seed=4)
    shifts = prices.predict(new[(new["area"] > 110) & (new["district"] != "north")])[
        0
    ].unlike.shifts
    assert sorted(shift.values["column"] for shift in shifts) == ['"area"', '"district"']
    for rows in (1, 5, 40):
        assert not prices.predict(houses(rows, seed=rows))[0].unlike.shifts


def test_the_typical_row_holds_medians_and_takes_changes(prices):
    frame, row = prices.table.frame, fields(prices.verdict.chosen.scored)
    typical = {field.column: field.typical for field in row}
    assert row[0].column == "area"
    assert (typical["area"], typical["district"]) == (frame["area"].quantile(0.5, "lower"), "north")

    def price(**changes):
        return prices.predictor.predict(frame, one_row(row, changes)).predicted[0]

    assert price(area=typical["area"] + 10, district="south") - price() == pytest.approx(110, abs=5)
    assert np.isfinite(price(area=BLANK, district=BLANK, listed=BLANK))
    with pytest.raises(InputError, match="listed"):
        price(listed="soon")


def test_rare_churners_are_flagged_and_keep_their_identifiers():
    frame = churn()
    churning = Model(frame, LOGISTIC)
    table = out_of_fold_table(churning.verdict, churning.table, ["customer"])
    assert table["customer"].tolist() == frame["customer"].tolist()
    assert table["actual"].tolist() == frame["churn"].tolist()
    flagged = table["predicted"] == "yes"
    assert flagged.equals(table["probability of yes"] >= churning.verdict.threshold)
    assert flagged.sum() == churning.verdict.decision.counts.called > 30


SCRIPTS = {
    "a blend on dates": (houses, Blend((RIDGE, model("boosting", 10)), (0.6, 0.4)), None),
    "a logged target": (houses, model("ridge", 1.0, logged=True, reined=True), None),
    "a threshold from costs": (churn, LOGISTIC, DecisionRule("costs", Costs(1, 12))),
    "hostile numbers": (lambda rows, seed=0: hostile("number", rows), RIDGE, None),
    "hostile classes": (lambda rows, seed=0: hostile("three", rows), LOGISTIC, None),
}


@pytest.mark.parametrize("case", SCRIPTS)
def test_the_script_predicts_as_the_page_does_from_the_files_own_text(case, tmp_path):
    make, chosen, rule = SCRIPTS[case]
    used, new = Model(make(300), chosen, rule), make(80, seed=5).iloc[:, -2::-1]
    new = new.rename(columns=str.upper)
    as_read = pd.read_csv(io.StringIO(new.to_csv(index=False)), keep_default_na=False)
    predict, (_, page) = used.script(tmp_path), used.predict(new)
    for rows in (new, as_read):
        answer = predict(rows)
        assert len(answer.columns) >= 3
        pd.testing.assert_frame_equal(answer, page[answer.columns], atol=1e-6, check_dtype=False)


def test_the_script_takes_real_dates_written_numbers_and_missing_codes(prices, tmp_path):
    predict, new = prices.script(tmp_path, missing={"doors": ["999"]}), houses(4, seed=6)
    written = new.assign(
        listed=pd.to_datetime(new["listed"], dayfirst=True),
        area=new["area"].map("${:,.2f}".format),
        district=new["district"].str.title(),
        doors=999,
    )
    pd.testing.assert_frame_equal(predict(written), predict(new.assign(doors=np.nan)))
    with pytest.raises(KeyError, match="area"):
        predict(new.drop(columns="area"))


def test_the_script_warns_of_what_it_cannot_read(tmp_path):
    frame = houses(100).replace("east", "None")
    predict = Model(frame, RIDGE).script(tmp_path)
    with pytest.warns(UserWarning, match="keep_default_na"):
        predict(pd.read_csv(io.StringIO(frame.to_csv())))
    with pytest.warns(UserWarning, match="area"):
        predict(frame.assign(area="12 ft"))


def test_the_last_digits_of_a_prediction_do_not_move_its_interval():
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(2, 400))
    X, predicted = pd.DataFrame({"x": x, "same order": -x, "sign": np.sign(x)}), x.round(1)
    misses = [
        ConformalIntervals().fit(X, y, jittered).expected_miss(X[::-1], jittered)
        for jittered in (predicted, predicted + 1e-12 * rng.normal(size=400))
    ]
    assert_allclose(*misses, rtol=1e-9)


@pytest.mark.slow
def test_a_recommendation_has_importance_and_intervals():
    frame, new = houses(500).drop(columns="listed"), houses(2000, seed=7)
    found = recommend(frame.drop(columns="price"), frame["price"])
    assert "importance" not in vars(found)  # until it is asked for
    assert found.importance.index[:2].tolist() == ["area", "district"]
    assert (len(found.importance), found.importance["id"]) == (4, 0)
    for coverage in (0.5, 0.9):
        covered = new["price"].between(*found.interval(new[frame.columns[:-1]], coverage))
        assert covered.mean() == pytest.approx(coverage, abs=0.05)
    for coverage in (0, 90, 0.9999):
        with pytest.raises(InputError, match="coverage"):
            found.interval(new, coverage)
    with pytest.raises(InputError, match="area"):
        found.interval(new.drop(columns="area"))


@pytest.mark.slow
def test_an_array_of_classes_has_importance_by_position_and_no_interval():
    frame = churn(300)
    X = frame[["fee", "tenure"]].to_numpy()
    found = recommend(X, frame["churn"])
    assert found.importance.index.tolist() == [1, 0]
    with pytest.raises(InputError, match="predict_proba"):
        found.interval(X)
