"""Small pieces of messages."""

import math
from collections.abc import Iterable


def quoted(text: object, most: int = 60) -> str:
    """Someone's text, cut short and with its control characters spelt out."""
    text = str(text)
    return repr(text if len(text) <= most else text[: most - 1] + "…")


def counted(count: int, noun: str) -> str:
    """Such as "1 row" or "1,200 rows"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[object], most: int = 12) -> str:
    """The first few items, and how many more there are."""
    words = [str(item) for item in items]
    more = f" and {len(words) - most:,} more" if len(words) > most else ""
    return ", ".join(words[:most]) + more


def percent(rate: float) -> str:
    """A rate to two figures, however small."""
    return f"{float(f'{100 * rate:.2g}'):g}%"


def figures(value: float, low: float, high: float) -> str:
    """A value with enough figures to tell `low` from `high`, however far they are from zero."""
    half = high / 2 - low / 2
    extra = int(math.log10(max(-low, high) / half)) if half > 0 else 3
    return f"{float(f'{value:.{4 + extra}g}'):.15g}"


def span(low: float, high: float) -> str:
    """Such as "3.2 to 4.75", or one number if the two are alike."""
    return " to ".join(dict.fromkeys(figures(end, low, high) for end in (low, high)))
