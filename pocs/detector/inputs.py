"""Checking the rows that a detector is given, in scikit-learn's manner, and coding them."""

import warnings
from contextlib import nullcontext
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_array, validate_data

from pocs._checks import Floats
from pocs.detector.columns import Columns

CHECKS = {"dtype": np.float64, "ensure_all_finite": "allow-nan", "order": "C"}


def first_rows(detector: BaseEstimator, X: Any) -> tuple[Columns, Floats]:
    """What the training columns hold, and their codes. The detector learns their names."""
    if isinstance(X, pd.DataFrame):
        validate_data(detector, X, skip_check_array=True)
        columns = Columns.fit(X)
        codes = check_array(columns.codes(X), input_name="X", ensure_min_samples=2, **CHECKS)
    else:
        codes = validate_data(detector, X, ensure_min_samples=2, **CHECKS)
        columns = Columns.of_numbers(codes.shape[1])
    if (empty := np.isnan(codes).all(axis=0)).any():
        raise ValueError(f"{column_names(detector)[empty.argmax()]} has no values; drop it")
    return columns, codes


def later_rows(detector: BaseEstimator, columns: Columns, X: Any, by_position: bool) -> Floats:
    """The codes of more rows. With `by_position` they need no names, though the detector has."""
    if any(columns.levels) and not isinstance(X, pd.DataFrame):
        X = pd.DataFrame(np.asarray(X, dtype=object))
    with warnings.catch_warnings() if by_position else nullcontext():
        if by_position:
            warnings.filterwarnings("ignore", "X does not have valid feature names")
        if not isinstance(X, pd.DataFrame):
            return validate_data(detector, X, reset=False, **CHECKS)
        validate_data(detector, X, reset=False, skip_check_array=True)
    return check_array(columns.codes(X), input_name="X", **CHECKS)


def column_names(detector: BaseEstimator) -> list[str]:
    """What a message calls each column."""
    names = getattr(detector, "feature_names_in_", range(detector.n_features_in_))
    return [f"column {name!r}" for name in names]
