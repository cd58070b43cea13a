"""Results to take away, as bytes."""

from .script import script_bundle
from .spreadsheet import predictions_table, to_csv

__all__ = ["predictions_table", "script_bundle", "to_csv"]
