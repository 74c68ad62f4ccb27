"""Reading columns that hold words: categories, and booleans in their many spellings."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pocs._checks import Floats
from pocs.app.tables.cells import kind
from pocs.detector.columns import MAX_LEVELS, level_name

YES = ("1", "true", "t", "yes", "y", "on", "wahr", "ja", "vrai", "oui")
NO = ("0", "false", "f", "no", "n", "off", "falsch", "nein", "faux", "non")
TRUTH = dict.fromkeys(YES, 1.0) | dict.fromkeys((*NO, "0.0"), 0.0) | {"1.0": 1.0}


@dataclass(frozen=True)
class Words:
    """Like `Notation`, for a category with these `levels`, or a boolean if there are none."""

    levels: tuple[str, ...] = ()
    unit = ""
    known = True

    def read(self, cells: pd.Series) -> Floats:
        """Each cell's code, with NaN for a gap, and for a boolean that is neither yes nor no."""
        if not self.levels:
            return _coded(cells, lambda name: TRUTH.get(name, np.nan))
        codes = {name: float(code) for code, name in enumerate(self.levels)}
        return _coded(cells, lambda name: codes.get(name, np.nan if _is_gap(name) else len(codes)))


def words_in(cells: pd.Series) -> Words | None:
    """How to read a column, if it holds a boolean or a category, and not ids, times or remarks."""
    counts = cells.dropna().astype(object).value_counts(sort=False)
    counts = counts.groupby([level_name(cell) for cell in counts.index], sort=False).sum()
    names = [name for name in counts.index if not _is_gap(name)]
    kinds = [kind(name) for name in names]
    if "text" not in kinds:
        return None
    if set(names) <= set(TRUTH) and not {"f", "n"} <= set(names):
        return Words()
    few = len(names) <= max(counts[names].sum() / 2, min(MAX_LEVELS, counts[names].sum() - 1))
    return Words(tuple(names)) if few and 2 * kinds.count("text") >= len(names) else None


def group_numbers(cells: pd.Series) -> Floats:
    """A number for each cell, which equal cells share, and NaN for a gap."""
    numbers: dict[str, int] = {}
    return _coded(
        cells, lambda name: np.nan if _is_gap(name) else numbers.setdefault(name, len(numbers))
    )


def _is_gap(name: str) -> bool:
    return kind(name) == "missing" and name not in ("none", "nil")  # which may well be levels


def _coded(cells: pd.Series, code_of: Callable[[str], float]) -> Floats:
    places, values = pd.factorize(cells)
    return np.array([*(code_of(level_name(value)) for value in values), np.nan])[places]
