"""Numbers as text."""

import math
from collections.abc import Iterable, Sequence

MOST_COORDINATES = 6


def number(value: float, digits: int = 4) -> str:
    """A number to about `digits` significant digits, with its whole part in full.

    >>> number(0.22360679), number(40920.0), number(-0.0), number(2e30)
    ('0.2236', '40920', '0', '2e+30')
    """
    if 10**digits <= abs(value) < 1e15:
        return f"{value:.0f}"
    return f"{value + 0.0:.{digits}g}"


def exact_text(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(value)).removesuffix(".0")


def column_format(values: Iterable[float], resolution: float) -> str:
    """A format in which a column of numbers lines up and differences of `resolution` show."""
    largest = max(map(abs, values), default=0.0)
    if largest >= 1e15 or 0 < resolution < 1e-7:
        return "z.4g"
    return f"z.{max(0, -math.floor(math.log10(resolution))) if resolution > 0 else 2}f"


def percent(share: float, *rivals: float) -> str:
    """A share as a percentage, with the decimals that it takes to differ from its `rivals`.

    >>> percent(0.714), percent(0.9996, 1.0), percent(0.502, 0.498)
    ('71%', '99.96%', '50.2%')
    """
    others = [rival for rival in rivals if rival != share]
    decimals = next(
        (d for d in range(4) if all(f"{share:.{d}%}" != f"{r:.{d}%}" for r in others)), 4
    )
    return f"{share:.{decimals}%}"


def coordinates(values: Iterable[float]) -> str:
    """A place, such as (1.1, 0.3). Past six values the rest are left out."""
    return bracketed([number(value) for value in values])


def bracketed(texts: Sequence[str]) -> str:
    shown = texts if len(texts) <= MOST_COORDINATES else [*texts[: MOST_COORDINATES - 1], "…"]
    return f"({', '.join(shown)})"
