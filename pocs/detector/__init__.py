"""The practitioner's job: from normal rows and a false-alarm rate to a working detector.

`estimator` has the detector itself, which divides its rows into `folds` and gives each a `scaling`.
`bandwidth_search` chooses γ and ν, with `feature_weights` if outliers are known. The fitted models
are the `members`, and their held-out scores set the `thresholds`.
"""

from pocs.detector.estimator import CalibrationWarning, OneClassDetector

__all__ = ["CalibrationWarning", "OneClassDetector"]
