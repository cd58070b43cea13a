"""Boosting's rounds, against error, and where to stop."""

from ui import router
from core.families import FAMILIES
from ui.widgets import tuning

router.ensure()
tuning.page(FAMILIES["boosting"])
