"""Runs the app in process, and reads what it shows."""

import json
import re
import unicodedata
from html import unescape
from pathlib import Path

import pandas as pd
import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from tests.tables import csv_of
from ui import navigation

st.set_option("client.showErrorDetails", "full")  # visitors get none
ROOT = Path(__file__).parents[1]
PAGES = list(navigation.pages())
UNREADABLE = re.compile(r"\b(nan|inf|None)\b|\de[+-]?\d")


def shown(values):
    """As far as a page's four digits can tell."""
    return pytest.approx(list(values), rel=6e-4, abs=6e-4)


class App:
    def __init__(self, page="start", **link):
        self.at = AppTest.from_file(ROOT / "app.py", default_timeout=120)
        self.at.query_params.update(
            {key: value if isinstance(value, list) else str(value) for key, value in link.items()}
        )
        self._open(page)

    def run(self):
        self.at.run()
        assert not self.at.exception, "\n".join(
            [self.at.exception[0].message, *self.at.exception[0].stack_trace]
        )
        return self

    def go(self, page):
        self.at.query_params.clear()  # as the navigation bar does
        return self._open(page)

    def _open(self, page):
        self.page = page
        if (ROOT / "pages" / f"{page}.py").exists():
            self.at.switch_page(f"pages/{page}.py")
        else:  # AppTest has no call for a page without a script
            self.at._page_hash = calc_hash(page)
        return self.run()

    def tab(self, name):
        """By its name in links, which is its English label."""
        self.at.query_params["tab"] = name
        return self.run()

    def every_tab(self, pages=PAGES):
        for page in pages:
            for name in self.go(page).tab_names or [None]:
                yield f"{page}: {name}", self.tab(name) if name else self

    @property
    def tab_names(self):
        """As in links. Normalising turns the pseudo-language's labels back into English."""
        return [unicodedata.normalize("NFKC", tab.label) for tab in self.at.tabs]

    def set(self, **values):
        for key, value in values.items():
            self.widget(key).set_value(value)
            self.run()
        return self

    def widget(self, key):
        return next(node for node in self.at._tree if getattr(node, "key", None) == key)

    def click(self, label):
        next(button for button in self.at.button if button.label.startswith(label)).click()
        return self.run()

    def remove(self, key="upload"):
        """Press the X on an uploader's chip."""
        self.widget(key).set_value(None)
        return self.run()

    def upload(self, table, name="table.csv", key="upload"):
        data = csv_of(table) if isinstance(table, pd.DataFrame) else table
        self.widget(key).set_value((name, data, "text/csv"))
        return self.run()

    @property
    def views(self):
        sent = [json.loads(element.proto.json) for element in self.at.get("bidi_component")]
        return [
            json.loads(data["view"]) | {"index": data["index"]} for data in sent if "view" in data
        ]

    def html(self, index=None):
        def filled(view):
            def text(slot):
                frames = view["slots"][int(slot[1])]["frames"]
                return frames[min(view["index"] if index is None else index, len(frames) - 1)]

            return re.sub(r'<span data-text="(\d+)"></span>', text, view["html"])

        return "".join(map(filled, self.views))

    @property
    def text(self):
        return " ".join(unescape(re.sub("<[^>]+>", " ", self.html())).split())

    def row(self, start):
        """The cells of the first table row whose name starts like this."""
        for row in re.findall("<tr>(.*?)</tr>", re.sub("<small>.*?</small>", "", self.html())):
            name, *cells = (
                unescape(re.sub("<[^>]+>", "", cell))
                for cell in re.findall("<t[hd][^>]*>(.*?)</t[hd]>", row)
            )
            if name.startswith(start):
                return cells
        raise AssertionError(f"No row {start!r} in {self.text} {self.messages}")

    def numbers(self, start):
        return [float(c.replace(",", "").replace("−", "-")) for c in self.row(start) if c]

    @property
    def errors(self):
        return [element.value.strip("` ") for element in self.at.error]

    @property
    def messages(self):
        kinds = self.at.error, self.at.warning, self.at.info, self.at.caption, self.at.success
        return " ".join(element.value for kind in kinds for element in kind)

    def unreadable(self):
        """Any nan, inf or 1e15 in any frame."""
        texts = [self.text]
        texts += [t for view in self.views for slot in view["slots"] for t in slot["frames"]]
        return [text for text in texts if UNREADABLE.search(text)]
