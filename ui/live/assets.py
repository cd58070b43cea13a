"""The script and the style that draw a view, on a page and in the report alike."""

from pathlib import Path

JS = Path(__file__).with_name("live.js").read_text("utf-8")
CSS = Path(__file__).with_name("live.css").read_text("utf-8")
