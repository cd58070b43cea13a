"""Foldwise's statistics: arrays and frames in, frozen dataclasses out."""

from .errors import InputError

__all__ = ["InputError"]
