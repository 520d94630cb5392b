"""What makes a puzzle fit for a ten-year-old: short words, and few steps that each give a digit."""

from sendmore.cryptarithm.deduction.columns import Relation
from sendmore.cryptarithm.deduction.masks import is_single
from sendmore.cryptarithm.deduction.moves import Findings, Move, findings, last_digit, work_of
from sendmore.cryptarithm.deduction.problem import Problem, State
from sendmore.cryptarithm.deduction.products import Ending
from sendmore.cryptarithm.deduction.proving import Proof
from sendmore.cryptarithm.deduction.rules import Rule

_MOST_STEPS = 6  # the one that states the clues among them
_LONGEST_WORD = 5
_MOST_WORDS = {"product": 3, "long_multiplication": 6}
_MOST_WORDS_IN_A_SUM = 4
_MOST_PAIRS = 1  # steps that must find two letters of one column by trying


def has_beginners_shape(problem: Problem) -> bool:
    """Whether it is in base 10, with few words and short ones."""
    return (
        problem.base == 10
        and len(problem.words) <= _MOST_WORDS.get(problem.kind, _MOST_WORDS_IN_A_SUM)
        and max(map(len, problem.words)) <= _LONGEST_WORD
    )


def beginners_proof(problem: Problem, state: State) -> Proof | None:
    """The steps by which a beginner would go on from some given digits, if they solve it."""
    if not has_beginners_shape(problem):
        return None
    proof: Proof = []
    pairs_left = _MOST_PAIRS
    for _ in range(_MOST_STEPS - 1 if state.fixed else _MOST_STEPS):
        choices = []
        for rule in problem.plain_rules:
            to_try = _letters_to_try(problem, state, rule)
            if to_try <= (2 if pairs_left else 1) and (settled := _settled(problem, state, rule)):
                choices.append((to_try == 2, work_of(problem, state, rule), rule, settled))
        if last := last_digit(problem, state):
            (letter,) = last.targets
            choices.append((False, 1.2, last.rule, {letter: state.masks[letter]}))
        if not choices:
            return None
        is_pair, _, rule, settled = min(choices, key=lambda choice: choice[:2])
        pairs_left -= is_pair
        proof.append(Move(rule, frozenset(settled)))
        state = problem.narrow(state, settled)
        if state.fixed.bit_count() == len(problem.letters):
            return proof
    return None


def _letters_to_try(problem: Problem, state: State, rule: Rule) -> float:
    """How many letters a rule has one guess at; infinity if it is not for beginners."""
    if isinstance(rule, Relation):
        unknown = len(problem.open_letters(state, rule.variables))
        columns, (place,) = problem.columns, rule.places
        assert columns
        # A lone letter that carries can only be 9, which takes no trying.
        is_lone = len(columns.column(place)[0]) == 1
        must_carry = state.masks[columns.carry(place + 1)] == 1 << 1
        return min(unknown, 1) if is_lone and must_carry else unknown
    if isinstance(rule, Ending):
        unknown = len(problem.open_letters(state, rule.variables[: rule.tried_count]))
        is_one_row = min(map(len, rule.factors)) == 1
        if not unknown or (unknown == 1 and is_one_row and rule.count <= 2):
            return unknown * rule.count
    return float("inf")


def _settled(problem: Problem, state: State, rule: Rule) -> Findings:
    """The values that a rule gives, if it has letters to find and leaves none of them open."""
    letters = problem.open_letters(state, rule.variables)
    found = findings(problem, state, Move(rule, frozenset(rule.variables))) if letters else None
    settled = {variable: mask for variable, mask in (found or {}).items() if is_single(mask)}
    return settled if all(letter in settled for letter in letters) else {}
