"""A table's columns as numbers. A category gets a code, and then a 0/1 column for each level."""

import unicodedata
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from pocs._checks import Bools, Floats, Ints

MAX_LEVELS = 50  # the commonest. All rarer levels share a column with those that were never seen


@dataclass(frozen=True)
class Columns:
    """What each column of a table holds.

    Attributes
    ----------
    levels : tuple
        For each column, a tuple of its levels, which is empty unless it is a category.
    booleans : tuple of int
        The positions of the booleans, which count as the numbers 0 and 1.
    """

    levels: tuple[tuple[str, ...], ...]
    booleans: tuple[int, ...] = ()

    @classmethod
    def of_numbers(cls, count: int) -> "Columns":
        """So many columns, of which none is a category."""
        return cls(((),) * count)

    @classmethod
    def fit(cls, frame: pd.DataFrame) -> "Columns":
        """Text and pandas's categories have levels. Text that is all numbers has none."""
        columns = [column for _, column in frame.items()]
        booleans = (j for j, column in enumerate(columns) if infer_dtype(column) == "boolean")
        return cls(tuple(map(_levels, columns)), tuple(booleans))

    @property
    def is_category(self) -> Bools:
        """Which columns have levels."""
        return np.array([bool(levels) for levels in self.levels])

    @property
    def owners(self) -> Ints:
        """For each column of `expand`'s result, the column of the table that it came from."""
        return np.repeat(np.arange(len(self.levels)), [len(each) + 1 for each in self.levels])

    def codes(self, frame: pd.DataFrame) -> Floats:
        """One number for each cell, and NaN for a gap. A level's is its place among the levels."""
        codes = np.empty(frame.shape)
        for j, (_, column) in enumerate(frame.items()):
            codes[:, j] = _places(column, self.levels[j]) if self.levels[j] else _numbers(column)
        return codes

    def frame(self, codes: Floats) -> pd.DataFrame:
        """A table that has these codes."""
        frame = pd.DataFrame(codes)
        for j in np.flatnonzero(self.is_category):
            places = np.nan_to_num(codes[:, j], nan=-1).astype(np.int64)
            levels = pd.Index([*self.levels[j], "\x1b"])  # the last stands for any other
            frame[j] = pd.Categorical.from_codes(places, levels)
        return frame.astype(dict.fromkeys(self.booleans, "boolean"))

    def expand(self, codes: Floats) -> Floats:
        """Give a category one 0/1 column for each level, and a last one for any other."""
        if not any(self.levels):
            return codes
        owners = self.owners
        X, places = codes[:, owners], np.arange(len(owners)) - np.searchsorted(owners, owners)
        return np.where(self.is_category[owners] & ~np.isnan(X), places == X, X)

    def gather(self, parts: Floats) -> Floats:
        """Add up, for each column of the table, the `parts` of the columns that it became."""
        if not any(self.levels):
            return parts
        return np.add.reduceat(parts, np.unique(self.owners, return_index=True)[1], axis=1)


def level_name(value: Any) -> str:
    """Levels are alike whatever their case, padding or final full stop, and 1.0 is 1."""
    if isinstance(value, float | np.floating) and float(value).is_integer():
        value = int(value)
    return " ".join(unicodedata.normalize("NFKC", str(value)).casefold().split()).rstrip(".")


def _names(column: pd.Series) -> tuple[Ints, list[str]]:
    """Each cell's place in a list of names, of which the last is for a gap."""
    places, values = pd.factorize(column)
    return places, [*map(level_name, values), ""]


def _places(column: pd.Series, levels: tuple[str, ...]) -> Floats:
    places, names = _names(column)
    code_of = {name: float(code) for code, name in enumerate(levels)} | {"": np.nan}
    return np.array([code_of.get(name, len(levels)) for name in names], float)[places]


def _numbers(column: pd.Series) -> Floats:
    if column.dtype.kind in "mMc":
        what = "complex numbers" if column.dtype.kind == "c" else "dates or times"
        raise ValueError(f"column {column.name!r} holds {what}; drop it, or turn it into numbers")
    try:
        return column.to_numpy(float, na_value=np.nan)
    except (ValueError, TypeError) as error:
        raise ValueError(f"column {column.name!r} must hold numbers: {error}") from None


def _levels(column: pd.Series) -> tuple[str, ...]:
    if column.dtype.kind not in "OSU" or column.isna().all():
        return ()
    places, names = _names(column)
    counts = pd.Series(np.array(names)[places]).value_counts(sort=False).drop("", errors="ignore")
    if not isinstance(column.dtype, pd.CategoricalDtype):
        cells = column.dropna().astype(object)
        numbers = pd.to_numeric(cells, errors="coerce")
        if numbers.notna().all():
            return ()
        if numbers.notna().mean() > 0.5:
            raise ValueError(
                f"column {column.name!r} holds numbers, and {cells[numbers.isna()].iloc[0]!r}; "
                "make that NaN, or give the column the dtype 'category'"
            )
        if len(counts) > max(MAX_LEVELS, len(cells) / 2):
            raise ValueError(
                f"column {column.name!r} has {len(counts):,} different values in {len(cells):,} "
                "rows, like an id or a remark; drop it"
            )
    return tuple(counts.sort_values(ascending=False, kind="stable").index[:MAX_LEVELS])
