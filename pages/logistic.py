"""Logistic regression's C, against error and weights."""

from core.families import FAMILIES
from ui import router
from ui.widgets import tuning

router.ensure()
tuning.page(FAMILIES["logistic"])
