"""Boosting's rounds, against error, and where to stop."""

from core.families import FAMILIES
from ui import router
from ui.widgets import tuning

router.ensure()
tuning.page(FAMILIES["boosting"])
