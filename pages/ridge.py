"""Ridge regression's alpha, against error and weights."""

from ui import router
from core.families import FAMILIES
from ui.widgets import tuning

router.ensure()
tuning.page(FAMILIES["ridge"])
