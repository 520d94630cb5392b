"""Finds a short line of reasoning: deductions while there are any, and cases only then."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sendmore.cryptarithm.deduction.addition import Addition, State, values_of
from sendmore.cryptarithm.deduction.steps import Difficulty
from sendmore.cryptarithm.deduction.techniques import IMPOSSIBLE, Move, findings, moves_by_ease

_SPLITS_COMPARED = 5
_MOST_CASES_TRIED = 1500
_MEDIUM_CASES, _HARD_CASES = 2, 8


class Split(NamedTuple):
    """Every value of a variable but the true one, if it has one, with why it fails."""

    variable: int
    failures: list[tuple[int, "Proof"]]
    survivor: int | None


Proof = list[Move | Split]


class TooManyCases(Exception):
    pass


def count_cases(proof: Sequence[Move | Split]) -> int:
    """Cases that end in a contradiction without being split again."""
    splits = (part for part in proof if isinstance(part, Split))
    return sum(max(count_cases(inner), 1) for split in splits for _, inner in split.failures)


def grade(proof: Proof) -> Difficulty:
    cases = count_cases(proof)
    if cases > _MEDIUM_CASES:
        return "fiendish" if cases > _HARD_CASES else "hard"
    combines = any(
        isinstance(part, Move) and part.relation and len(part.relation.places) > 1 for part in proof
    )
    return "medium" if cases or combines else "easy"


class Prover:
    def __init__(self, addition: Addition) -> None:
        self._addition, self._moves = addition, moves_by_ease(addition)
        self._deduced: dict[State, tuple[list[Move], State | None]] = {}

    def deduce(self, state: State) -> Proof:
        """As far as deductions go, without cases."""
        moves, end = self._deduce(state)
        return [*self._trim(state, moves, end, None)]

    def prove(self, state: State, truth: Sequence[int], proof: Proof) -> None:
        """Extends `proof` to the one solution, whose variables have the values `truth`."""
        while True:
            moves, end = self._deduce(state)
            assert end
            choices = self._undecided(end)[:_SPLITS_COMPARED]
            try:
                split = self._shortest_split(end, choices, truth) if choices else None
            except TooManyCases:
                proof += self.deduce(state)
                raise
            state = self._extend(proof, state, moves, end, split)
            if not split:
                return
            state = self._addition.narrow(state, {split.variable: 1 << truth[split.variable]})

    def refute(self, state: State) -> Proof:
        """For a state that no solution fits."""
        moves, end = self._deduce(state)
        proof: Proof = []
        self._extend(proof, state, moves, end, end and Split(self._undecided(end)[0], [], None))
        return proof

    def _extend(
        self, proof: Proof, state: State, moves: list[Move], end: State | None, split: Split | None
    ) -> State:
        """Adds the moves that matter, and then the split's cases as they look after just those."""
        needed = self._trim(state, moves, end, split and split.variable)
        proof += needed
        state = self._replay(state, needed) or state
        if split:
            cases = self._cases(state, split.variable, split.survivor)
            proof.append(
                split._replace(failures=[(value, self.refute(case)) for value, case in cases])
            )
        return state

    def _cases(self, state: State, variable: int, survivor: int | None) -> list[tuple[int, State]]:
        values = values_of(self._addition.open_to(state, variable))
        return [
            (v, self._addition.narrow(state, {variable: 1 << v})) for v in values if v != survivor
        ]

    def _shortest_split(
        self, state: State, variables: Sequence[int], truth: Sequence[int]
    ) -> Split:
        """Fewest cases, counting one more for a split that leaves the puzzle still stuck."""
        best, fewest = variables[0], _MOST_CASES_TRIED
        for variable in variables:
            _, after = self._deduce(self._addition.narrow(state, {variable: 1 << truth[variable]}))
            assert after
            cases = min(
                (self._addition.open_to(after, v).bit_count() for v in self._undecided(after)),
                default=0,
            )
            for _, case in self._cases(state, variable, truth[variable]):
                cases += self._cost(case, fewest - cases)
            if cases < fewest:
                best, fewest = variable, cases
        return Split(best, [], truth[best])

    def _cost(self, state: State, enough: int) -> int:
        """The cases that it takes to refute a state, counted only up to `enough`."""
        if enough <= 0 or (end := self._deduce(state)[1]) is None:
            return 1
        cases = 0
        for _, case in self._cases(end, self._undecided(end)[0], None):
            cases += self._cost(case, enough - cases)
        return cases

    def _undecided(self, state: State) -> list[int]:
        """Those with the fewest values first."""
        addition = self._addition
        variables = [v for v in range(len(state.allowed)) if addition.value(state, v) is None]
        return sorted(variables, key=lambda variable: addition.open_to(state, variable).bit_count())

    def _deduce(self, start: State) -> tuple[list[Move], State | None]:
        """Always the easiest move. None is a contradiction."""
        if start not in self._deduced:
            if len(self._deduced) > _MOST_CASES_TRIED:
                raise TooManyCases
            self._deduced[start] = self._deduce_afresh(start)
        return self._deduced[start]

    def _deduce_afresh(self, state: State) -> tuple[list[Move], State | None]:
        moves: list[Move] = []
        while True:
            for move in self._moves:
                if found := findings(self._addition, state, move):
                    moves.append(move)
                    if found is IMPOSSIBLE:
                        return moves, None
                    state = self._addition.narrow(state, found)
                    break
            else:
                return moves, state

    def _replay(
        self, state: State, moves: Sequence[Move], useful: Callable[[Move], None] | None = None
    ) -> State | None:
        for move in moves:
            found = findings(self._addition, state, move)
            if found and useful:
                useful(move)
            if found is IMPOSSIBLE:
                return None
            state = self._addition.narrow(state, found)
        return state

    def _trim(
        self, start: State, moves: list[Move], end: State | None, variable: int | None
    ) -> list[Move]:
        """Drops each move without which the same letters, and `variable`, come out the same."""
        addition = self._addition

        def outcome(state: State | None) -> object:
            if state is None or variable is None:
                return state and state.fixed
            return [addition.value(state, v) for v in range(len(state.allowed))], addition.open_to(
                state, variable
            )

        goal = outcome(end)
        for index in reversed(range(len(moves))):
            fewer = moves[:index] + moves[index + 1 :]
            if outcome(self._replay(start, fewer)) == goal:
                moves = fewer
        useful: list[Move] = []
        self._replay(start, moves, useful.append)
        return useful
