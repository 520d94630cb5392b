"""Turns a whole proof into steps."""

from collections.abc import Mapping
from dataclasses import replace

from sendmore.cryptarithm.deduction.masks import values_of
from sendmore.cryptarithm.deduction.moves import Move, findings
from sendmore.cryptarithm.deduction.proving import Proof, Split
from sendmore.cryptarithm.deduction.rules import LastDigit
from sendmore.cryptarithm.deduction.steps import Step
from sendmore.cryptarithm.deduction.wording.claims import Claim, joined, listed
from sendmore.cryptarithm.deduction.wording.knowledge import Knowledge
from sendmore.cryptarithm.deduction.wording.moves import (
    move_summary,
    move_text,
    recalled,
    subject_of,
    technique_of,
)
from sendmore.cryptarithm.deduction.wording.premises import fewest_premises, force
from sendmore.display.prose import counted, listing

_MOST_VALUES_HINTED = 4


def narrate(known: Knowledge, proof: Proof) -> list[Step]:
    """A step for each part of a proof that starts from what is `known`."""
    return _narrate(known, proof)[0]


def _narrate(known: Knowledge, proof: Proof) -> tuple[list[Step], Knowledge]:
    steps = []
    for part in proof:
        if isinstance(part, Move):
            found = findings(known.problem, known.state, part)
            claims = None if found is None else known.claims(found)
            step = Step(
                text=move_text(known, part.rule, claims),
                technique=technique_of(part.rule),
                columns=sorted(part.rule.places),
                summary=move_summary(known, part.rule, claims),
            )
        else:
            claims = None if part.survivor is None else {part.variable: listed(1 << part.survivor)}
            step = _split(known, part)
        known = known.after(claims or {}, part.rule if isinstance(part, Move) else None)
        steps.append(_with_digits(step, known, claims or {}))
    return steps, known


def _with_digits(step: Step, after: Knowledge, claims: Mapping[int, Claim]) -> Step:
    letters = [variable for variable in claims if after.problem.is_letter(variable)]
    values = {letter: after.value(letter) for letter in letters}
    return replace(
        step,
        fixes={after.name(x): value for x, value in values.items() if value is not None},
        leaves={
            after.name(x): list(values_of(after.state.masks[x]))
            for x, value in values.items()
            if value is None
        },
    )


def _split(known: Knowledge, split: Split) -> Step:
    variable = split.variable
    options = {variable: listed(known.state.masks[variable])}
    name, values = known.name(variable), values_of(known.state.masks[variable])
    if known.problem.is_letter(variable):
        premises = fewest_premises(known, LastDigit([variable]), lambda p: force(p, options))
        reasons, columns = premises.clauses(), []
    else:
        reasons, columns = known.clauses(options), [known.place_of(variable) - 1]
    start = f"Nothing more follows directly, so try cases for {name}."
    start += f" {recalled(reasons)}." if reasons else ""

    if split.survivor is None:
        ending, summary = "Then each case fails.", f"Every case for {name} fails."
    else:
        (outcome,) = known.clauses({variable: listed(1 << split.survivor)})
        wrong = [value for value in values if value != split.survivor]
        if split.failures is None:
            ending = "They branch into too many to go through by hand."
            ending += f" The computer rules out {listing(wrong)}, so {outcome}."
        else:
            ending = f"Trying {listing(wrong, 'or')} leads to a dead end, so {outcome}."
        summary = _fork_summary(known, variable, split.survivor)
    return Step(
        text=f"{start} {ending}",
        cases=[_case(known, variable, value, proof) for value, proof in split.failures or ()],
        technique="search" if split.failures is None else "cases",
        columns=columns,
        summary=summary,
    )


def _fork_summary(known: Knowledge, variable: int, value: int) -> str:
    """A hint that saves a player the cases."""
    name, options = known.name(variable), known.state.masks[variable]
    if not known.problem.is_letter(variable):
        column = known.column(known.place_of(variable)).capitalize()
        if known.problem.kind == "subtraction":
            return f"{column} lends {value or 'nothing'}."
        return f"{column} gets {f'a carry of {value}' if value else 'no carry'}."
    if options.bit_count() > _MOST_VALUES_HINTED:
        return f"It takes trial and error to find {name}. Go on from {name} = {value}."
    return f"Narrow {name} down to {listed(options).text}. The one that works is {value}."


def _case(known: Knowledge, variable: int, value: int, proof: Proof) -> Step:
    text = f"Suppose {joined(known.clauses({variable: listed(1 << value)}))}."
    steps, end = _narrate(known.supposing({variable: value}), proof)
    last = proof[-1]
    if isinstance(last, Move):
        failure = f"nothing fits {subject_of(end, last.rule)}"
        if isinstance(last.rule, LastDigit):
            failure = f"no digit is left for {end.name(last.rule.variables[0])}"
    else:
        failure = f"every value of {end.name(last.variable)} fails"
        failure += f" ({counted(_dead_ends(last), 'dead end')})"
    digits = [f"{letter} = {digit}" for step in steps for letter, digit in step.fixes.items()]
    story = f"That gives {listing(digits)}, and then" if digits else "Then"
    return Step(text=text, steps=steps, technique="cases", summary=f"{text} {story} {failure}.")


def _dead_ends(part: Move | Split) -> int:
    if isinstance(part, Move):
        return 1
    return sum(_dead_ends(proof[-1]) for _, proof in part.failures or ())
