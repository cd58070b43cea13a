"""What is predicted, and from what. A table has one task for a number and one for a class."""

from core.tables.repairs import Repairs
from core.text import _

from ..setting import Setting

KINDS = {"number": _("A number"), "class": _("A class")}

KIND = Setting("task", str, "number", options=KINDS)
TARGET = {kind: Setting(f"{kind}_target", str, "") for kind in KINDS}
FEATURES = {kind: Setting(f"{kind}_features", tuple[str, ...], ()) for kind in KINDS}
POSITIVE = Setting("positive", tuple[str, ...], ())
POSITIVE_NAME = Setting("positive_name", str, "")  # of several positive classes together
AGAINST_THE_REST = Setting("against_rest", str, "")  # of many classes, on pages that need two
BY_CUT = Setting("by_cut", bool, False)
CUT = Setting("cut", float, 0.0, bounds=(-1e300, 1e300))
REPAIRS = Setting("repairs", Repairs, Repairs())
