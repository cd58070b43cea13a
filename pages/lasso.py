"""Lasso's alpha, against error and the columns that are left."""

from ui import router
from core.families import FAMILIES
from ui.widgets import tuning

router.ensure()
tuning.page(FAMILIES["lasso"])
