"""Results to take away, as bytes."""

from .predictions import new_rows_table, out_of_fold_table
from .script import NewRows, script_bundle
from .spreadsheet import to_csv

__all__ = ["NewRows", "new_rows_table", "out_of_fold_table", "script_bundle", "to_csv"]
