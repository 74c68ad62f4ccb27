"""Forwards to `pocs.detector.members`."""

from pocs.detector.members import Bumps, Member

__all__ = ["Bumps", "Member"]
