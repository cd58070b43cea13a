"""The number of nearest neighbours, against training and validation error."""

from core.families import FAMILIES
from ui import router
from ui.widgets import tuning

router.ensure()
tuning.page(FAMILIES["neighbors"])
