"""An addition as a `Problem`, for callers that do not yet use `grading`."""

from collections.abc import Mapping, Sequence

from sendmore.cryptarithm.deduction.problem import Problem


class Addition(Problem):
    """The addends, and then their sum."""

    def __init__(
        self, words: Sequence[Sequence[str]], base: int, clues: Mapping[str, int], zeros: bool
    ) -> None:
        super().__init__("addition", [tuple(word) for word in words], base, clues, zeros)
