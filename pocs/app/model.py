"""A detector together with the columns that it expects."""

from dataclasses import dataclass, field

from pocs.detector import OneClassDetector


@dataclass(frozen=True, eq=False)
class Model:
    """All that scoring a table needs, and all that a model file holds.

    Attributes
    ----------
    detector : OneClassDetector
        Fitted on an array whose columns are `features`.
    features : tuple of str
        The names of those columns.
    units : tuple of str
        The unit that stood in each feature's cells, or "".
    columns : tuple of str
        Every column of the training table, to match a table with no header by position.
    named : bool
        Whether the training table had a header.
    """

    detector: OneClassDetector
    features: tuple[str, ...]
    units: tuple[str, ...] = field(repr=False)
    columns: tuple[str, ...] = field(repr=False)
    named: bool = field(repr=False)
