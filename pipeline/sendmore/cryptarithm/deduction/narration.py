"""Puts a line of reasoning into plain sentences."""

from collections.abc import Mapping, Sequence

from sendmore.cryptarithm.deduction.addition import Addition, State, values_of
from sendmore.cryptarithm.deduction.phrasing import Phrasing
from sendmore.cryptarithm.deduction.proving import Proof, Prover, Split, TooManyCases, grade
from sendmore.cryptarithm.deduction.reasons import Reasons
from sendmore.cryptarithm.deduction.steps import Difficulty, Step
from sendmore.cryptarithm.deduction.techniques import IMPOSSIBLE, Findings, Move, findings
from sendmore.display.prose import listing


def explain_addition(
    addition: Addition, count: int, solutions: Sequence[Mapping[str, int]]
) -> tuple[list[Step], Difficulty | None]:
    narrator, prover, state = _Narrator(addition), Prover(addition), addition.start
    steps: list[Step] = []
    for letter, digit in addition.clues.items():
        variable = addition.letters.index(letter)
        if not addition.open_to(state, variable) >> digit & 1:
            return [*steps, Step(text=f"The clue {letter} = {digit} breaks the rules.")], None
        state = addition.narrow(state, {variable: 1 << digit})
        steps.append(Step(text=f"It is given that {letter} = {digit}.", fixes={letter: digit}))
    proof: Proof = []
    try:
        if count == 1:
            prover.prove(state, addition.values_in(solutions[0]), proof)
        else:
            proof = prover.deduce(state) if count else prover.refute(state)
    except TooManyCases:
        steps += narrator.tell(state, proof)
        return [*steps, _by_search(steps, solutions)], "fiendish" if count else None
    steps += narrator.tell(state, proof)
    if count > 1:
        steps.append(
            Step(text=f"There are {count:,} solutions; it takes a clue to single one out.")
        )
    return steps, grade(proof) if count == 1 else None


def _by_search(steps: Sequence[Step], solutions: Sequence[Mapping[str, int]]) -> Step:
    known = {letter for step in steps for letter in step.fixes}
    rest = {x: digit for solution in solutions for x, digit in solution.items() if x not in known}
    left = listing([f"{letter} = {digit}" for letter, digit in rest.items()]) if rest else "nothing"
    return Step(
        text=f"From here the cases are too many to go through by hand. A search leaves {left}.",
        fixes=rest,
    )


class _Narrator:
    def __init__(self, addition: Addition) -> None:
        self._addition = addition

    def tell(self, state: State, proof: Proof) -> list[Step]:
        steps = []
        for part in proof:
            say = Phrasing(self._addition, state)
            if isinstance(part, Split):
                found = IMPOSSIBLE if part.survivor is None else {part.variable: 1 << part.survivor}
                steps.append(
                    self._step(self._split_text(say, part, found), found, self._cases(say, part))
                )
            else:
                found = findings(self._addition, state, part)
                steps.append(self._step(self._move_text(say, part, found), found, []))
            if found is not IMPOSSIBLE:
                state = self._addition.narrow(state, found)
        return steps

    def _step(self, text: str, found: Findings, cases: list[Step]) -> Step:
        letters = self._addition.letters
        left = {letters[v]: values_of(mask) for v, mask in found.items() if 0 <= v < len(letters)}
        return Step(
            text=text[0].upper() + text[1:],
            fixes={letter: digits[0] for letter, digits in left.items() if len(digits) == 1},
            leaves={letter: digits for letter, digits in left.items() if len(digits) > 1},
            cases=cases,
        )

    def _cases(self, say: Phrasing, split: Split) -> list[Step]:
        supposed = [({split.variable: 1 << value}, proof) for value, proof in split.failures]
        return [
            Step(
                text=f"Suppose {say.facts(case)}.",
                steps=self.tell(self._addition.narrow(say.state, case), proof),
            )
            for case, proof in supposed
        ]

    def _split_text(self, say: Phrasing, split: Split, found: Findings) -> str:
        options = say.options(split.variable)
        if found is IMPOSSIBLE:
            return f"{options}, and each case fails."
        tried = listing([value for value, _ in split.failures], "or")
        start = f"Nothing more follows directly, but {options}."
        return f"{start} Trying {tried} fails, so {say.facts(found)}."

    def _move_text(self, say: Phrasing, move: Move, found: Findings) -> str:
        if move.relation:
            return Reasons(say, move.relation, found).sentence()
        outcome = "" if found is IMPOSSIBLE else say.facts(found)
        if move.kind == "letter":
            letter = self._addition.letters[move.subject]
            if not outcome:
                return f"Every digit that {letter} could be is taken, which is impossible."
            return f"Only one of the digits that {letter} could be is still free, so {outcome}."
        start = f"All {self._addition.base} digits are needed, and"
        if not outcome:
            return f"{start} no letter can be {move.subject}, which is impossible."
        return f"{start} only one letter can be {move.subject}, so {outcome}."
