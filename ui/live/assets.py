"""The script and the style that draw a view, on a page and in the report alike."""

from pathlib import Path

FOLDER = Path(__file__).with_name("browser")


def _joined(pattern: str) -> str:
    return "\n".join(path.read_text("utf-8") for path in sorted(FOLDER.glob(pattern)))


JS = _joined("*.js")  # one module, so its files see each other's functions without a build step
CSS = _joined("*.css")
