"""A whole strategy: the best first word, and the guesses for every answer."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sendmore.games.interface import Answer
from sendmore.games.wordle.branching import NEVER
from sendmore.games.wordle.lists import Lists
from sendmore.games.wordle.planner import (
    EVERY_GUESS,
    MOST_TURNS,
    SEARCH_WORK,
    TURNS,
    WIDTHS,
    Plan,
    Planner,
    planner_for,
)
from sendmore.games.words import small

USUAL_TRIES = 20
FEW_ANSWERS = 500  # so few that the first word is searched like any other guess

_PROOF_WORK = 30 * 10**9
_NEAR = 1.003  # a wider search seldom gains more
_HOPELESS_MEAN = 4  # guesses a game; past it, a wider search seldom keeps to six, and is slow
_WORDS_A_TASK = 20

# Yields `function(item, shared)` for each item, in order.
Spread = Callable[[Callable[[Any, Any], Any], Iterable[Any], Any], Iterable[Any]]


class Score(NamedTuple):
    is_too_long: bool  # some game takes more than six guesses
    total: int


class Contest(NamedTuple):
    lists: Lists
    is_hard: bool
    to_beat: Score
    is_exhaustive: bool


def in_process(
    function: Callable[[Any, Any], Any], items: Iterable[Any], shared: Any
) -> Iterator[Any]:
    return (function(item, shared) for item in items)


def best_opening(
    lists: Lists, is_hard: bool, tries: int | None = None, spread: Spread = in_process
) -> tuple[str, bool]:
    """The best of the `tries` likeliest first words, and whether no word at all does better."""
    planner = planner_for(lists, is_hard)
    if tries is None and len(lists.answers) <= FEW_ANSWERS:
        plan = planner.plan(planner.start, SEARCH_WORK)
        return lists.guesses[plan.guess], plan.is_proven
    words = planner.openings()[: tries or USUAL_TRIES]
    best, leader = min((_rough_score(planner, word), word) for word in words[:USUAL_TRIES])
    if not _is_hopeless(best, lists):
        plans = _plans_after(planner, leader, 0)
        is_too_long = any(plan.position.turns > TURNS for plan in plans)
        best = Score(is_too_long, len(lists.answers) + sum(plan.total for plan in plans))
    is_proven = len(words) == len(lists.guesses) and not best.is_too_long
    shares = [words[start : start + _WORDS_A_TASK] for start in range(0, len(words), _WORDS_A_TASK)]
    for score, word, is_complete in spread(
        challenge, shares, Contest(lists, is_hard, best, is_proven)
    ):
        is_proven &= is_complete
        if score < best:
            best, leader = score, word
    return lists.guesses[leader], is_proven


def challenge(words: Sequence[int], contest: Contest) -> tuple[Score, int, bool]:
    """The best of these first words if it beats the leader, and whether none was cut short."""
    planner = planner_for(contest.lists, contest.is_hard)
    best, winner, all_complete = contest.to_beat, words[0], True
    for word in words:
        if not contest.is_exhaustive:
            rough = _rough_score(planner, word)
            if rough < best:
                best, winner = rough, word
            is_far = not best.is_too_long and rough.total > best.total * _NEAR
            if is_far or _is_hopeless(best, contest.lists):
                continue
        width, work = (
            (EVERY_GUESS, _PROOF_WORK) if contest.is_exhaustive else (WIDTHS[-1], SEARCH_WORK)
        )
        bound = NEVER if best.is_too_long else best.total
        plan, is_complete = planner.search(planner.start, width, bound, work, word)
        all_complete &= is_complete
        if plan:
            best, winner = Score(False, plan.total), word
    return best, winner, all_complete


def _is_hopeless(score: Score, lists: Lists) -> bool:
    return score.is_too_long and score.total >= _HOPELESS_MEAN * len(lists.answers)


def _rough_score(planner: Planner, word: int) -> Score:
    for turns, width in ((TURNS, WIDTHS[0]), (MOST_TURNS, 2)):
        plan, _ = planner.search(
            planner.start._replace(turns=turns), width, work=SEARCH_WORK, only=word
        )
        if plan:
            return Score(turns > TURNS, plan.total)
    return Score(True, NEVER)


def _plans_after(planner: Planner, first: int, proof_work: int) -> list[Plan]:
    return [planner.plan(position, proof_work) for position in planner.after(planner.start, first)]


def grow_tree(lists: Lists, is_hard: bool, first: str, is_best_first: bool) -> Answer:
    """The whole strategy from a first word.

    `is_best_first`: the word was given, or no other does better.
    """
    planner, opening = planner_for(lists, is_hard), lists.guesses.index(first)
    plans = _plans_after(planner, opening, _PROOF_WORK)
    played = [(opening, *rest) for plan in plans for rest in planner.games(plan)]
    played += [(opening,)] * (opening < len(lists.answers))
    games = [[small(lists.guesses[guess]) for guess in game] for game in played]
    is_optimal = all(plan.is_proven for plan in plans)
    return {
        "first": small(first),
        "total_guesses": sum(map(len, games)),
        "worst": max(map(len, games)),
        "proven_optimal": is_optimal and is_best_first,
        "proven_for_first": is_optimal,
        "games": {game[-1]: game for game in sorted(games)},
    }


def describe(tree: Answer) -> Iterator[str]:
    games, total = tree["games"].values(), tree["total_guesses"]
    yield from map(" ".join, games)
    lengths = ", ".join(
        f"{count:,} in {length}" for length, count in sorted(Counter(map(len, games)).items())
    )
    mean = f"{total / len(games):.4f} a game"
    yield f"\nFrom {tree['first']}: {total:,} guesses in all, {mean} ({lengths})."
    if tree["proven_optimal"]:
        yield "This is proven optimal."
    elif tree["proven_for_first"]:
        yield "This is proven optimal for that first word, which is the best of those tried."
    else:
        yield "This is the best found; it is not proven optimal."
