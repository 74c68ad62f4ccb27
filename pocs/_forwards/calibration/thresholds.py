"""Forwards to `pocs.detector.thresholds`."""

from pocs.detector.thresholds import p_values, rank, rate_interval, rows_needed, threshold

__all__ = ["p_values", "rank", "rate_interval", "rows_needed", "threshold"]
