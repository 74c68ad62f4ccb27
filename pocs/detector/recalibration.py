"""Reference scores from recent normal rows, which get the same care as training rows."""

from collections.abc import Callable, Sequence

import numpy as np

from pocs._checks import Bools, Floats, Ints
from pocs.detector import doubts
from pocs.detector.far_values import FarValues
from pocs.detector.folds import families
from pocs.detector.repeats import Repeats


def scores_without_filler(
    codes: Floats, is_category: Bools, score: Callable[[Floats], Floats], names: Sequence[str]
) -> tuple[Floats, list[str]]:
    """Each row's score with gaps in place of its filler, and a warning if there was any."""
    scores = score(codes)
    (judged,) = np.nonzero(scores <= 0)  # by the SVMs, and not as states
    filler = FarValues.find(codes[judged], is_category).filler
    spoilt = filler.any(axis=1)
    scores[judged[spoilt]] = score(np.where(filler, np.nan, codes[judged])[spoilt])
    return scores, doubts.filler(filler, codes[judged], np.ones_like(judged), names)


def reference(
    codes: Floats, is_category: Bools, scores: Floats, groups: Ints | None
) -> tuple[Floats, int]:
    """The scores to go by, in ascending order, and how many independent rows gave them."""
    repeats, working = Repeats.find(codes, is_category, grouped=groups is not None), scores <= 0
    if repeats.by_chance:
        return np.sort(scores), len(scores)
    if not working.any():
        raise ValueError("every row is in a state that is always accepted, such as idling")
    family = families(repeats.copy_of[working], None if groups is None else groups[working])
    return np.sort(scores[repeats.first[working[repeats.first]]]), int(family.max()) + 1
