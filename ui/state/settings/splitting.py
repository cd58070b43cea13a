"""Which rows train, which validate, and which wait for the test."""

from core.tables.splits import SCHEMES

from ..setting import Setting

SCHEME = Setting("scheme", str, "shuffled", options=SCHEMES)
SCHEME_COLUMN = {scheme: Setting(f"{scheme}_by", str, "") for scheme in SCHEMES}
FOLDS = Setting("folds", int, 5, options=range(2, 21))
LEAVE_ONE_OUT = Setting("leave_one_out", bool, False)
VALID_SHARE = Setting("valid_share", int, 33, options=range(10, 61))
SEED = Setting("seed", int, 42, bounds=(0, 2**31 - 1))
STRATIFY = Setting("stratify", bool, True)
STANDARDIZE = Setting("standardize", bool, True)

TEST_SHARE = Setting("test_share", int, 0, options=range(0, 45, 5))
TEST_FILE_NAME = Setting("test_file", str, "", linked=False)  # its bytes are not a choice
# These hold fingerprints. A look is one model's score on one set of test rows.
TEST_LOOKS = Setting("test_looks", dict[str, tuple[str, ...]], {}, linked=False)  # by the rows
WANTED_LOOK = Setting("wanted_look", str, "", linked=False)  # it counts once its score is shown
TUNED_BESIDE = Setting("tuned_beside", tuple[str, ...], (), linked=False)  # sets of test rows
