"""Which character separates the cells of a text file."""

import re
from collections import Counter

from ..text import _
from .arrays import Text
from .shapes import Shape, shapes_of

# On a tie the first wins: commas and spaces also turn up inside cells.
SEPARATORS = {
    "\t": _("Tab"),
    ";": _("Semicolon"),
    "|": _("Pipe"),
    ",": _("Comma"),
    " ": _("Spaces"),
    "": _("None: one column"),
}
_HEAD_BYTES = 1 << 20
_HEAD_LINES = 300

_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*+"(?![^\s,;|])')
_DECLARED = re.compile(rb'"?sep=([^\n\x80-\xff])"?[,;\t ]*\n', re.IGNORECASE)


def declared_separator(text: Text) -> str | None:
    """Read Excel's `sep=;` first line."""
    found = _DECLARED.match(text)
    return found[1].decode() if found else None


def first_lines(text: Text) -> list[str]:
    """Give the lines to judge by: no blank ones, no comments, and quoted cells as one word."""
    end = text.rfind(b"\n", 0, _HEAD_BYTES) + 1 or _HEAD_BYTES
    head = text[:end].decode(errors="ignore")
    lines = list(filter(str.strip, head.split("\n")))
    lines = [line for line in lines if not line.startswith("#")] or lines
    return _QUOTED.sub('"q"', "\n".join(lines[:_HEAD_LINES])).split("\n")


def detect_separator(lines: list[str]) -> str:
    """Choose the separator that splits the lines most evenly, or "" for a single column."""
    if _is_one_column(lines):
        return ""
    scores = {mark: _evenness([line.count(mark) + 1 for line in lines]) for mark in "\t;|,"}
    best = max(scores, key=scores.__getitem__)
    spaces = _evenness(spaced_widths(lines, space_gap(lines)))
    if best == "\t" and all(re.search(r"\d\.?  +-?\d", line) for line in lines[-5:]):
        scores[best] = 0  # the tab is one gap among runs of spaces
    if spaces > max(scores[best], 0.75) and _looks_aligned(lines, best):
        return " "
    return best if scores[best] > 0.5 else ""


def space_gap(lines: list[str]) -> str:
    """Give the pattern between aligned cells: two spaces or more, if cells have single ones."""
    gaps = (r"[ \t]+", r"[ \t]{2,}|\t")
    return max(gaps, key=lambda gap: _evenness(spaced_widths(lines, gap)))


def spaced_widths(lines: list[str], gap: str) -> list[int]:
    return [len(re.split(gap, line.strip())) for line in lines]


def commonest(widths: list[int]) -> int:
    """On a tie, give the widest."""
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width), default=1)


def _evenness(widths: list[int]) -> float:
    """Score from 0 to 1 how many lines are split, and alike. Lines of a title count for little."""
    split = [width for width in widths if width > 1]
    if not split or (len(split) == 1 and widths[0] == 1):
        return 0
    usual = commonest(split)
    title = widths.index(usual)
    if title >= widths.count(usual):  # a title is shorter than its table
        title = widths.index(split[0])
    fitting = sum(width > 1 for width in widths[title:]) + widths.count(usual)
    return fitting / 2 / (len(widths) - 0.9 * title)


def _is_one_column(lines: list[str]) -> bool:
    """Recognise a name above values such as 1,5 or 12 kg, which a separator would cut in two."""
    if len(lines) < 2 or re.search(r"[,;|\t]|\S {2,}\S", lines[0]):
        return False
    if len(set(widths := spaced_widths(lines, " "))) == 1 and widths[0] > 1:
        return False
    name, *values = shapes_of([line.strip() for line in lines])
    return name is Shape.WORD and Shape.WORD not in values


def _looks_aligned(lines: list[str], rival: str) -> bool:
    """Tell columns from the words of a phrase, and from padding around another separator."""
    rows = [line.strip() for line in lines[len(lines) // 2 :]]
    if all(re.search(rf"{re.escape(rival)}\s", row) for row in rows):
        return False
    words = " ".join(rows).split()[:1000]
    return any("  " in row or '"q" "q"' in row for row in rows) or Shape.NUMBER in shapes_of(words)
