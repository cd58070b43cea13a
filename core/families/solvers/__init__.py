"""One solver for each linear family. Each fits a whole path of settings to training rows."""

from .fit import LinearPath
from .lasso import fit_lasso
from .least_squares import fit_degrees
from .logistic import fit_logistic
from .ridge import fit_ridge

__all__ = ["LinearPath", "fit_degrees", "fit_lasso", "fit_logistic", "fit_ridge"]
