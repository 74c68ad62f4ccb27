"""One-class SVMs, calibrated by particle swarms: the package behind the POCS book."""

from typing import TYPE_CHECKING, Any

from pocs import datasets, metrics
from pocs.calibration import Calibration, calibrate
from pocs.search import SearchInterrupted, Swarm, minimize
from pocs.svm import (
    RBF,
    Linear,
    OneClassSolution,
    Polynomial,
    SoftMarginSolution,
    SolverWarning,
    kkt_report,
    solve_one_class,
    solve_soft_margin,
)

if TYPE_CHECKING:
    from pocs.detector import CalibrationWarning, Monitor, OneClassDetector

__version__ = "0.1.0"

__all__ = [
    "RBF",
    "Calibration",
    "CalibrationWarning",
    "Linear",
    "Monitor",
    "OneClassDetector",
    "OneClassSolution",
    "Polynomial",
    "SearchInterrupted",
    "SoftMarginSolution",
    "SolverWarning",
    "Swarm",
    "calibrate",
    "datasets",
    "kkt_report",
    "metrics",
    "minimize",
    "solve_one_class",
    "solve_soft_margin",
]


def __getattr__(name: str) -> Any:
    """The detector is imported on first use, because scikit-learn takes a second to load."""
    if name in ("CalibrationWarning", "Monitor", "OneClassDetector"):
        from pocs import detector

        return getattr(detector, name)
    raise AttributeError(f"module 'pocs' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
