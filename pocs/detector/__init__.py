"""The practitioner's job: from normal rows and a false-alarm rate to a working detector.

`estimator` has the detector itself, and `training` the steps of a fit, in this order. The `columns`
of a table become numbers. Its `repeats` and its `far_values` are set apart, and the rest gets its
`scaling`. After some `trimming`, two SVMs are fitted: the `views`, which are made of `members`. The
second sees the rows through a `whitening`. A rule chooses γ, unless known outliers let
`bandwidth_search` and `feature_weights` do better. Fitting again without each of the `folds` gives
the held-out scores, which set the `thresholds`. `doubts` says when they should not be trusted,
and `recalibration` replaces them with the scores of recent rows.

For rows in time order, `time_order` builds `Monitor` from some of the same parts, on the same
`base`.
"""

from pocs.detector.doubts import CalibrationWarning
from pocs.detector.estimator import OneClassDetector
from pocs.detector.time_order.appraisal import Appraisal
from pocs.detector.time_order.events import Event
from pocs.detector.time_order.monitor import Monitor
from pocs.detector.time_order.stream import Stream, Update

__all__ = [
    "Appraisal", "CalibrationWarning", "Event", "Monitor", "OneClassDetector", "Stream", "Update",
]  # fmt: skip
