"""The session's language, and that every text on every page can be translated."""

import re

import pandas as pd
import pytest

from tests.driving import PAGES, App
from tests.pseudo_language import FULL_WIDTH, TAG, unmarked, write_catalogue
from tests.tables import DATA, classes, linear
from ui import locale
from ui.state import language

NBA = pd.read_csv(DATA / "nba.csv")
PREDICTIONS_COLUMNS = ["simple prediction", "full P(guard)", "other"]
EXAMPLE_WORDS = [*NBA, *NBA.select_dtypes("str").to_numpy().ravel(), *PREDICTIONS_COLUMNS]
CHAPTER_TERMS = {
    "Validation data": "驗證資料",
    "MSE": "均方誤差",
    "Accuracy": "準確率",
    "Precision": "精確率",
    "Recall": "召回率",
    "False positive": "偽陽性",
    "False negative": "偽陰性",
    "Overfitting": "過度配適",
    "Regularisation": "正規化",
    "Standardising": "標準化",
    "Gradient descent": "梯度遞減",
}


@pytest.fixture(scope="module")
def catalogues(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    write_catalogue(folder)
    return folder


@pytest.fixture
def pseudo(monkeypatch, catalogues):
    monkeypatch.setattr(locale, "FOLDER", catalogues)
    monkeypatch.setitem(locale.LANGUAGES, TAG, "Xx")


def title(app):
    return app.at.title[0].value


def awkward_upload():
    """With names that are not Latin, and with gaps, so that there are notes to translate."""
    frame = linear().assign(kind=classes()["y"].map({"yes": "是", "no": "否"}), same=1)
    frame["score"] = 1 / (1 + 2 ** -frame["a"])
    frame.loc[::20, ["a", "y"]] = None
    return frame.set_axis(["甲", "乙", "丙", "丁", "戊", "己"], axis=1)


def unmarked_by_tab(app, page, own_words):
    found = {name: unmarked(app, own_words) for name, _ in app.every_tab([page])}
    return {name: texts for name, texts in found.items() if texts}


@pytest.mark.slow
@pytest.mark.parametrize("task", ["number", "class"])
@pytest.mark.parametrize("page", PAGES)
def test_all_text_on_an_example_is_marked(pseudo, page, task):
    app = App(page, lang=TAG, task=task, test_share=20)
    assert unmarked_by_tab(app, page, EXAMPLE_WORDS) == {}


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES)
def test_all_text_on_an_upload_is_marked(pseudo, page):
    app = App("data", lang=TAG).upload(awkward_upload(), "表.csv")
    assert unmarked_by_tab(app, page, ["csv"]) == {}


def test_the_messages_about_files_are_marked(pseudo):
    app = App("data", lang=TAG, example="upload")
    assert (len(app.at.info), unmarked(app)) == (1, [])
    app.upload(awkward_upload(), "表.csv").tab("Columns").upload(b"", "空.csv")
    assert (len(app.errors), unmarked(app, ["csv"])) == (1, [])


def test_the_search_for_unmarked_text_finds_english_in_widgets_and_views():
    found = " ".join(unmarked(App("regression_metrics"), EXAMPLE_WORDS))
    assert all(text in found for text in ("Features", "What to predict", "Baseline", "Chart data"))


@pytest.mark.parametrize(("tag", "first"), [("en", "English"), ("zh-TW", "繁體中文")])
def test_the_glossary_gives_each_term_in_both_languages(tag, first):
    at = App("data", lang=tag).at
    table = at.button(key="glossary").click().run().table[0].value
    assert table.columns[0] == first
    chinese = dict(zip(table["English"], table["繁體中文"], strict=True))
    assert CHAPTER_TERMS.items() <= chinese.items()


@pytest.mark.parametrize(
    ("browser", "link", "is_english"),
    [
        (["de", "xx-yy", "en"], {}, False),
        (["en-GB", TAG], {}, True),
        (["de"], {}, True),
        ([TAG], {"lang": "en"}, True),
        ([TAG], {"lang": "unknown"}, False),
        (["en"], {"lang": TAG}, False),
    ],
)
def test_the_browser_picks_the_language_and_a_link_overrides_it(
    pseudo, monkeypatch, browser, link, is_english
):
    monkeypatch.setattr(language, "browser_languages", lambda: browser)
    assert (title(App("data", **link)) == "Data") == is_english


@pytest.mark.parametrize(
    ("browser", "expected"),
    [
        (["zh-TW", "zh", "en"], "資料"),
        (["zh-Hant"], "資料"),
        (["zh-HK", "en"], "資料"),
        (["zh-Hant-TW"], "資料"),
        (["zh-CN", "zh", "en"], "Data"),
        (["en-US", "zh-TW"], "Data"),
    ],
)
def test_browsers_that_read_traditional_chinese_get_it(monkeypatch, browser, expected):
    monkeypatch.setattr(language, "browser_languages", lambda: browser)
    assert title(App("data")) == expected


@pytest.mark.slow
def test_the_report_follows_the_language(download):
    App("verdict", lang="zh-TW").upload(awkward_upload(), "表.csv")
    report = download("報告").decode()
    assert '<html lang="zh-TW">' in report
    prose = re.sub(r"<(script|style).*?</\1>|<[^>]*>", "", report, flags=re.DOTALL)
    assert "預期表現" in prose
    assert set(re.findall("[A-Za-z]{3,}", prose)) <= {"csv", "alpha", "Foldwise"}
    assert not re.search("。 |「「", prose)


def test_switching_loses_no_choice_and_tabs_keep_their_names_in_links(pseudo):
    app = App("ridge").upload(linear()).set(number_target="a", alpha=100.0).tab("Side by side")
    english = app.text
    assert title(app.set(lang=TAG)) == "Ridge".translate(FULL_WIDTH)
    assert (app.at.query_params["tab"], app.at.query_params["lang"]) == ("Side by side", TAG)
    assert app.set(lang="en").text == english
    assert app.tab("Live").widget("alpha").value == 100


def test_shared_results_are_shown_to_each_user_in_their_own_language(pseudo):
    english = App("regression_metrics").text
    assert App("regression_metrics", lang=TAG).text != english
    assert App("regression_metrics").text == english
