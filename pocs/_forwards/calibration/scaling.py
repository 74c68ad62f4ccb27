"""Forwards to `pocs.detector.scaling`."""

from pocs.detector.scaling import Scaler

__all__ = ["Scaler"]
