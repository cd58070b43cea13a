"""The encodings on offer, and which of them a user's languages make likely."""

import re
from collections.abc import Sequence

from ..text import _

UNICODE = {
    "utf-8": _("UTF-8"),
    "utf-16": _("UTF-16"),
    "utf-16-le": _("UTF-16, little-endian"),
    "utf-16-be": _("UTF-16, big-endian"),
    "utf-32": _("UTF-32"),
}
_CODE_PAGES = {
    "cp1252": _("Western European (Windows-1252)"),
    "cp950": _("Traditional Chinese (Big5)"),
    "gb18030": _("Simplified Chinese (GBK)"),
    "cp932": _("Japanese (Shift JIS)"),
    "cp949": _("Korean (Windows-949)"),
    "cp1250": _("Central European (Windows-1250)"),
    "cp1251": _("Cyrillic (Windows-1251)"),
    "cp1253": _("Greek (Windows-1253)"),
    "cp1254": _("Turkish (Windows-1254)"),
    "cp1255": _("Hebrew (Windows-1255)"),
    "cp1256": _("Arabic (Windows-1256)"),
    "cp1257": _("Baltic (Windows-1257)"),
    "cp1258": _("Vietnamese (Windows-1258)"),
    "cp874": _("Thai (Windows-874)"),
    "mac-roman": _("Western European (Mac)"),
    "cp850": _("Western European (DOS)"),
}
ENCODINGS = {"utf-8": UNICODE["utf-8"]} | _CODE_PAGES | UNICODE  # the rare forms come last

# The language tags, or their beginnings, for which Windows uses each code page.
_LANGUAGES = {
    "cp950": "zh$|zh-(hant|tw|hk|mo)|yue",
    "gb18030": "zh$|zh-(hans|cn|sg)",
    "cp932": "ja",
    "cp949": "ko",
    "cp1250": "bs|cs|hr|hu|pl|ro|sk|sl|sq|sr(?!-cyrl)",
    "cp1251": "be|bg|kk|ky|mk|mn|ru|sr(?!-latn)|tg|tt|uk",
    "cp1253": "el",
    "cp1254": "az|tr|uz",
    "cp1255": "he",
    "cp1256": "ar|fa|ur",
    "cp1257": "et|lt|lv",
    "cp1258": "vi",
    "cp874": "th",
}
_WITHOUT_LANGUAGES = ("cp950", "gb18030", "cp932")


def likely_code_pages(languages: Sequence[str], companion: str | None = None) -> list[str]:
    """Give Windows-1252 and those of these language tags, or else that of a companion file.

    >>> likely_code_pages(["zh-TW", "zh", "pl", "en"])
    ['cp1252', 'cp950', 'cp1250']
    """
    if companion is not None and companion in _CODE_PAGES:
        return [companion]
    if not languages:
        return ["cp1252", *_WITHOUT_LANGUAGES]
    tags = [tag.lower() for tag in languages]
    # A browser adds "zh" after "zh-TW", which says nothing more.
    tags = [tag for tag in tags if not any(other.startswith(f"{tag}-") for other in tags)]
    pages = [
        page
        for page, pattern in _LANGUAGES.items()
        if any(re.match(rf"({pattern})\b", tag) for tag in tags)
    ]
    return ["cp1252", *pages]
