"""The one exception for bad input."""


class KnnError(ValueError):
    """Something that the user can put right.

    Parameters
    ----------
    headline : str
        The cause.
    remedy : str, optional
        What to do about it.

    Examples
    --------
    >>> str(KnnError("There are no points.", "Add some."))
    'There are no points. Add some.'
    """

    def __init__(self, headline: str, remedy: str = "") -> None:
        super().__init__(headline, remedy)
        self.headline = headline
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.headline} {self.remedy}".strip()
