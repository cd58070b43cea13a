"""The number of nearest neighbours, against training and validation error."""

from ui import router
from core.families import FAMILIES
from ui.widgets import tuning

router.ensure()
tuning.page(FAMILIES["neighbors"])
