"""Each language says every message of the source, and nothing else, with the same parts."""

import re
import string
from collections import Counter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from tests.driving import ROOT
from ui import locale

MARKUP = re.compile(r"\$[^$]+\$|\*\*")  # a formula, or one end of bold text
MAINLAND_TERMS = re.compile("數據|信息|默認|概率|字段|文件夾|服務器|內存|用戶|擬合|正則化|噪聲")


@pytest.fixture(scope="module")
def in_source():
    tops = ("core", "ui", "pages")
    return {message for top in tops for _, _, message, _, _ in extract_from_dir(ROOT / top)}


@pytest.fixture(scope="module", params=[tag for tag in locale.LANGUAGES if tag != "en"])
def catalogue(request):
    return read(request.param)


def read(tag):
    with (locale.FOLDER / f"{tag}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def entries(catalogue):
    """The English, in the plural if it has one, with each form of its translation."""
    for message in catalogue:
        if message.pluralizable:
            yield from ((message.id[1], form) for form in message.string)
        elif message.id:
            yield message.id, message.string


def placeholders(template):
    return {
        tuple(field) for _, *field in string.Formatter().parse(template) if field[0] is not None
    }


def test_no_message_is_missing_or_obsolete(catalogue, in_source):
    translated = {message.id for message in catalogue if message.id}
    assert in_source - translated == set(), "run `make messages`, and translate these"
    assert (translated - in_source) | set(catalogue.obsolete) == set(), "run `make messages`"


def test_no_translation_is_empty_or_fuzzy(catalogue):
    assert [english for english, said in entries(catalogue) if not said] == []
    assert [message.id for message in catalogue if message.fuzzy] == []


def test_placeholders_formulas_and_emphasis_match(catalogue):
    for english, said in entries(catalogue):
        assert placeholders(said) == placeholders(english), english
        assert Counter(MARKUP.findall(said)) == Counter(MARKUP.findall(english)), english


def test_the_chinese_has_taiwans_terms_and_punctuation():
    for _, said in entries(read("zh-TW")):
        assert not MAINLAND_TERMS.search(said), said
        assert not re.search(r"[\u4e00-\u9fff][,.;:?!(]|[，。；：？、] |[“”]", said), said
