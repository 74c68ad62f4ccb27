"""The paper's job: choosing a one-class SVM's γ and ν by searching against an objective.

`driver` runs a search over one of the `boxes`. The `objectives` that have no real outliers to go by
use `surrogates` or `heuristics`.
"""

from pocs._forwards import keep_old_modules
from pocs.calibration.driver import Calibration, calibrate

__all__ = ["Calibration", "calibrate"]

__getattr__ = keep_old_modules(__name__, __path__)
