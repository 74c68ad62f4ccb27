"""Forwards to `pocs.calibration.driver`."""

from pocs.calibration.driver import Calibration, calibrate

__all__ = ["Calibration", "calibrate"]
