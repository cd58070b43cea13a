"""What the user chooses on the Explain and Predict pages."""

from core.prediction.intervals import USUAL_COVERAGE
from core.prediction.typical import Value

from ..setting import Setting

EXPLAINED_COLUMN = Setting("explain_column", str, "")
COVERAGES = (50, 80, 90, 95, 99)
COVERAGE = Setting("coverage", int, round(100 * USUAL_COVERAGE), options=COVERAGES)
# The typical row: the columns that have a field, and the values that the user gave.
EDITED_COLUMNS = Setting("row_columns", tuple[str, ...], (), linked=False)
ROW_CHANGES = Setting("row_changes", dict[str, Value], {}, linked=False)
