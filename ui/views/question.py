"""A view with its answer held back, for a student to guess first."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..live import View


@dataclass(frozen=True)
class Question:
    view: View  # its sentence asks, and nothing in it tells
    replies: Sequence[str]  # for each position of the slider, how that guess compares
