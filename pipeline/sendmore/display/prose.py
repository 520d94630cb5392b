"""Numbers as people say them."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    """A number and its noun: `1 word`, `1,200 words`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def roughly(count: float) -> str:
    """A number to three figures: `12,300`, `4.56 million`."""
    if count >= 1e15:
        return f"{count:.1e}"
    for size, name in ((1e12, "trillion"), (1e9, "billion"), (1e6, "million")):
        if count >= size:
            return f"{count / size:.3g} {name}" if count / size < 999.5 else f"1,000 {name}"
    return f"{float(f'{count:.3g}'):,.0f}"


def duration(seconds: float) -> str:
    """A time in a unit that suits it: `4.2 s`, `15 min`, `3 days`."""
    for size, name in ((31_557_600, "years"), (86_400, "days"), (3600, "hours"), (60, "min")):
        if seconds >= 2 * size:
            return f"{roughly(seconds / size)} {name}"
    return f"{seconds:.1f} s" if seconds < 10 else f"{seconds:.0f} s"


def disk_size(size: float) -> str:
    """A number of bytes in a unit that suits it: `12.5 MB`."""
    for unit, name in ((1e12, "TB"), (1e9, "GB"), (1e6, "MB")):
        if size >= unit:
            return f"{size / unit:,.1f} {name}"
    return f"{size / 1e3:.0f} KB"


def listing(items: Sequence[object], conjunction: str = "and") -> str:
    """The items as in a sentence: `A, B and C`."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last
