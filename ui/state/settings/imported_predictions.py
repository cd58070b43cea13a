"""How predictions that were made elsewhere are read and compared."""

from core.scoring.comparison import MEASURES

from ..setting import Setting

TRUTH = Setting("outside_truth", str, "")
PREDICTIONS = Setting("outside_of", tuple[str, ...], ())  # a variant for each column of true values
ARE_CLASSES = Setting("outside_classes", bool, False)
POSITIVE = Setting("outside_positive", str, "")
CORRECTED = Setting("outside_column", str, "", linked=False)
MODEL_OF = Setting("outside_model", str, "")  # a variant for each column of scores
CLASS_OF = Setting("outside_class", str, "")  # likewise; "" is whichever class is positive
CONFIRMED = Setting("outside_confirmed", str, "", linked=False)  # a reading's fingerprint

SHOWN_MODEL = Setting("outside_shown", str, "")
MEASURE = Setting("outside_measure", str, "auc", options=tuple(MEASURES))
FIRST_MODEL = Setting("outside_first", str, "")
SECOND_MODEL = Setting("outside_second", str, "")
