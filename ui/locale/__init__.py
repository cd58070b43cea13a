"""The message catalogues: one `.po` file for each language but English."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from core.text import ENGLISH

FOLDER = Path(__file__).parent
LANGUAGES = {"en": "English", "zh-TW": "繁體中文"}  # by language tag, each under its own name
ALIASES = dict.fromkeys(  # the other tags, in lower case, that ask for one of them
    ("zh-hant", "zh-hant-tw", "zh-hk", "zh-hant-hk", "zh-mo", "zh-hant-mo"), "zh-TW"
)


@cache
def catalogue(language: str) -> NullTranslations:
    """Compiled when it is first asked for, so the `.po` file is all that the repository holds."""
    if language == "en":
        return ENGLISH
    compiled = BytesIO()
    with (FOLDER / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)
