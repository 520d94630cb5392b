"""Less than a whole explanation: its short form, and a few hints."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from sendmore.cryptarithm.deduction.steps import Step

_MOST_WORDS = 1000
_MOST_HINTS = 3
_LONGEST_HINT = 160  # characters


def short_form(steps: Sequence[Step]) -> list[Step]:
    """The same steps; but if they are long, the longest cases are cut to a line each."""
    short = list(steps)
    for index in sorted(range(len(steps)), key=lambda index: -_words_in(steps[index])):
        if sum(map(_words_in, short)) <= _MOST_WORDS:
            break
        cases = [replace(case, text=case.summary, steps=[]) for case in steps[index].cases]
        short[index] = replace(steps[index], cases=cases)
    return short


def hints(steps: Sequence[Step]) -> list[str]:
    """Up to three lines that help most: where to start, and the way past each place to get stuck.

    They leave at least half of the steps and half of the digits to be found.
    """
    own = [step for step in steps if step.technique not in ("given", "note")]
    if not own:
        return []
    forks = [step for step in own if step.technique in ("cases", "search")]
    keys = [step for step in forks if step.fixes]
    # The first fork is where a player stops. A later one on a carry says little, so the next
    # digit stands in for it.
    stand_ins = [
        later
        for fork in forks
        if not fork.fixes
        for later in islice((step for step in own[own.index(fork) :] if step.fixes), 1)
    ]
    digits = [step for step in own if step.fixes]
    clever = [step for step in digits if step.technique == "two columns"]
    chosen: list[Step] = []
    to_spare = sum(len(step.fixes) for step in own) // 2
    for step in [*forks[:1], *keys, *stand_ins, own[0], *clever, *digits]:
        has_room = len(chosen) < min(_MOST_HINTS, len(own) // 2) and len(step.fixes) <= to_spare
        if not chosen or (has_room and step not in chosen):
            chosen.append(step)
            to_spare -= len(step.fixes)
    # Nothing comes before the first step, so it alone can give its reasons too.
    return [
        step.text
        if step is own[0] and step not in forks and len(step.text) <= _LONGEST_HINT
        else step.summary
        for step in own
        if step in chosen
    ]


def _words_in(step: Step) -> int:
    return sum(len(text.split()) for _, text in step.outline())
