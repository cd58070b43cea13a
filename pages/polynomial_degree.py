"""The degree of a polynomial, against training and validation error."""

from ui import router
from core.families import FAMILIES
from ui.widgets import tuning

router.ensure()
tuning.page(FAMILIES["polynomial_degree"])
