"""`sendmore.find_puzzles`: the search alone, with no judge and no run directory."""

from collections.abc import Iterable, Iterator
from typing import Literal

from pydantic import ValidationError

from sendmore.api.arguments import checked_words
from sendmore.cryptarithm.search.additions import AdditionSearch
from sendmore.cryptarithm.search.plan import plan_everything
from sendmore.cryptarithm.search.word_table import WordTable
from sendmore.errors import BadInput
from sendmore.puzzle import Puzzle
from sendmore.rules import Rules
from sendmore.settings.complaints import complaint
from sendmore.settings.loading import load_settings
from sendmore.settings.model import Puzzles


def find_puzzles(
    words: Iterable[str],
    *,
    solutions: Literal["unique", "any"] | None = None,
    max_listed: int | None = None,
    min_addends: int | None = None,
    max_addends: int | None = None,
    base: int | None = None,
    repeat_words: bool | None = None,
    leading_zeros: bool | None = None,
    all_digits: bool | None = None,
    sum: str | None = None,
    max_clues: int | None = None,
) -> Iterator[Puzzle]:
    """Yields the words' puzzles as it finds them.

    The options are the settings under `puzzles`, and None is a setting's default. Raises
    `BadInput` at once for a wrong option, or for an entry that is not one word of letters.
    """
    options = {
        name: value for name, value in locals().items() if name != "words" and value is not None
    }
    try:
        rules = Puzzles.model_validate(load_settings().puzzles.model_dump() | options).rules
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadInput(f"{fault['loc'][0]} {complaint(fault['msg'])}") from None
    if not rules.addend_counts:
        raise BadInput(
            f"min_addends ({rules.min_addends}) is above max_addends ({rules.max_addends})"
        )
    return _search(WordTable({*checked_words(words), *rules.fixed_words}), rules)


def _search(word_table: WordTable, rules: Rules) -> Iterator[Puzzle]:
    plan, search = plan_everything(word_table, rules), AdditionSearch(word_table, rules)
    for number in range(plan.shards):
        yield from search.check(plan.shard(number)).found.puzzles(word_table.words, rules)
