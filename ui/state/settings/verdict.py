"""What the user decides on the Verdict page."""

from ..setting import Setting

# The key of a row of the comparison. Without one that is on offer, the recommended row is chosen.
CHOSEN = Setting("chosen_model", str, "")
