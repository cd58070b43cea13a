"""The language in a real browser, whose widgets know their options by name."""

import sys

import pytest

from tests.browsing import serve
from tests.pseudo_language import FULL_WIDTH, TAG, write_catalogue
from tests.tables import csv_of, linear

LAUNCH_WITH_CATALOGUE = f"""
import os, pathlib, launch
from ui import locale
locale.FOLDER = pathlib.Path(os.environ["CATALOGUES"])
locale.LANGUAGES["{TAG}"] = "Xx"
launch.main()"""


@pytest.mark.slow
def test_the_browser_picks_the_language_and_switching_loses_no_choice(visit, tmp_path):
    write_catalogue(tmp_path)
    with serve([sys.executable, "-c", LAUNCH_WITH_CATALOGUE], CATALOGUES=str(tmp_path)) as (url, _):
        user = visit(f"{url}/regression_metrics", locale=TAG)
        assert "Regression metrics".translate(FULL_WIDTH) in user.text
        user.upload("mine.csv", csv_of(linear()))
        user.choose("number_target", "a").tab("MSE against MAE".translate(FULL_WIDTH))

        user.choose("lang", "English")
        assert (user.value("example"), user.value("number_target")) == ("Your file: mine.csv", "a")
        assert user.page.get_by_role("tab", selected=True).inner_text() == "MSE against MAE"
        assert all(part in user.page.url for part in ("lang=en", "tab=MSE+against+MAE"))
        assert user.go("data").value("number_target") == "a"
        assert "lang=en" in user.page.url
