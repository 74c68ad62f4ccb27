"""Small pieces of messages."""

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
