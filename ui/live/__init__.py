"""Charts and numbers that follow a slider while it is held. Python computes every frame."""

from .panels import Axis, Cell, Chart, Cursor, Frames, Grid, Text, Trace, at, column
from .view import View

__all__ = [
    "Axis",
    "Cell",
    "Chart",
    "Cursor",
    "Frames",
    "Grid",
    "Text",
    "Trace",
    "View",
    "at",
    "column",
]
