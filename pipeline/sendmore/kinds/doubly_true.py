"""FORTY + TEN + TEN = SIXTY."""

from collections.abc import Mapping
from typing import ClassVar

from sendmore.kinds.addition import Addition
from sendmore.kinds.number_words import number_words


class DoublyTrue(Addition):
    """An addition of number words, whose values add up too. Its records are those of additions."""

    name = "doubly_true"
    is_phrase = False
    defaults: ClassVar[Mapping[str, object]] = {"puzzles.max_addends": 12}  # two make none
    planner = "sendmore.cryptarithm.search.number_plan:plan_number_sums"
    searcher = "sendmore.cryptarithm.search.number_sums:NumberSumSearch"

    def own_words(self, language: str, up_to: int | None) -> Mapping[str, int]:
        """The number words."""
        return number_words(language, up_to)
