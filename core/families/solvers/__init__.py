"""One solver for each model. Each fits a whole path of settings to one set of training rows."""

from .fit import Fit
from .least_squares import fit_degrees
from .logistic import fit_logistic
from .ridge import fit_ridge

__all__ = ["Fit", "fit_degrees", "fit_logistic", "fit_ridge"]
