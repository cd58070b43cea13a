"""Babel can extract every message, and each one's placeholders are given."""

import ast
import string

import pytest
from babel.messages.extract import extract_from_file

from tests.driving import ROOT

SOURCES = [path for top in ("core", "ui", "pages") for path in (ROOT / top).rglob("*.py")]
TEMPLATES = {"_": 1, "ngettext": 2}  # how many each function takes


def message_calls(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in TEMPLATES:
            yield node, node.args[: TEMPLATES[node.func.id]]


def placeholders(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name is not None}


@pytest.mark.parametrize("top", ["core", "ui", "pages"])
def test_babel_finds_every_template(top):
    for path in (ROOT / top).rglob("*.py"):
        found = [message for _, message, _, _ in extract_from_file("python", path)]
        extracted = {text for m in found for text in (m if isinstance(m, tuple) else [m])}
        for call, templates in message_calls(path):
            for template in templates:
                assert getattr(template, "value", call) in extracted, f"{path}:{call.lineno}"


def test_every_placeholder_is_named_and_given():
    for path in SOURCES:
        for call, templates in message_calls(path):
            given = {keyword.arg for keyword in call.keywords}
            if call.func.id == "ngettext":
                given.add("count")
            if given and None not in given:  # None stands for **values
                needed = set().union(*(placeholders(template.value) for template in templates))
                assert needed <= given, f"{path}:{call.lineno}"
