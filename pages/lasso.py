"""Lasso's alpha, against error and the columns that are left."""

from core.families import FAMILIES
from ui import router
from ui.widgets import tuning

router.ensure()
tuning.page(FAMILIES["lasso"])
