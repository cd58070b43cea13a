"""A tree's depth, against error and its first splits."""

from core.families import FAMILIES
from ui import router
from ui.widgets import tuning

router.ensure()
tuning.page(FAMILIES["tree"])
