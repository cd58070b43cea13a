"""What a project says about itself, and the verdicts that it has had."""

from dataclasses import dataclass

from ..setting import Setting
from .reading import FILE_NAME
from .splitting import TEST_FILE_NAME, TEST_LOOKS, TUNED_BESIDE, WANTED_LOOK


@dataclass(frozen=True)
class PastVerdict:
    """Its words are stored in English, and looked up again when they are shown."""

    target: str
    features: tuple[str, ...]
    scheme: str
    folds: int
    model: str  # the title of the chosen row
    metric: str  # a key of METRICS
    error: float  # to expect on new rows
    choices: dict[str, object]  # those that lead back to it


TITLE = Setting("project_title", str, "", linked=False)
NOTE = Setting("project_note", str, "", linked=False)
PAST_VERDICTS = Setting("past_verdicts", tuple[PastVerdict, ...], (), linked=False)

# What has happened, as opposed to what is chosen: no student inherits it, and no step undoes it.
RECORD_KEYS = {each.key for each in (PAST_VERDICTS, TEST_LOOKS, WANTED_LOOK, TUNED_BESIDE)}
NAME_KEYS = {each.key for each in (TITLE, NOTE, FILE_NAME, TEST_FILE_NAME)}
