"""The progress bar that long runs share."""

import sys
from typing import Any

QUIET_SECONDS = 2.0


def progress_bar(total: int | None, unit: str, show: bool | None) -> Any:
    """A bar on standard error: always if `show` is true, and never if it is false.

    If it is None, the bar appears after a wait, and only on a terminal or in a notebook.
    """
    from tqdm import tqdm

    if show is None and _is_watched():
        # `disable` is left unset, so that TQDM_DISABLE=1 has its usual effect.
        return tqdm(total=total, unit=f" {unit}", delay=QUIET_SECONDS, leave=False)
    return tqdm(total=total, unit=f" {unit}", disable=not show)


def _is_watched() -> bool:
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    return in_notebook or (hasattr(sys.stderr, "isatty") and sys.stderr.isatty())
