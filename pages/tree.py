"""A tree's depth, against error and its first splits."""

from ui import router
from core.families import FAMILIES
from ui.widgets import tuning

router.ensure()
tuning.page(FAMILIES["tree"])
