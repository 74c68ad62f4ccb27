"""Forwards to `pocs.detector`."""

from pocs.detector import CalibrationWarning, OneClassDetector

__all__ = ["CalibrationWarning", "OneClassDetector"]
