"""The one exception for bad input."""


class KnnError(ValueError):
    """Something that the user can put right.

    Args:
        headline: The cause.
        remedy: What to do about it.

    >>> str(KnnError("There are no points.", "Add some."))
    'There are no points. Add some.'
    """

    def __init__(self, headline: str, remedy: str = "") -> None:
        super().__init__(headline, remedy)
        self.headline = headline
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.headline} {self.remedy}".strip()
