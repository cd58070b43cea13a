"""Keeps users' text literal. Everything that would be read as markup passes through here."""

import re
from html import escape


def markdown(text: str) -> str:
    """For alerts and labels. A code span is the one construct in which nothing is a link."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {' '.join(text.split())} {fence}"


def html(text: str) -> str:
    return escape(text)


def plotly(text: str) -> str:
    """plotly reads tags, $maths$ and %{templates}."""
    return escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def script(json: str) -> str:
    """JSON that cannot end the <script> element that holds it."""
    return json.replace("<", "\\u003c")
