"""Makes puzzles whose words belong together, widening the search for as long as that pays."""

from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from sendmore.choosing.picking import pick, stirred
from sendmore.display.prose import listing
from sendmore.making.request import Made, Request
from sendmore.making.searching import best_found
from sendmore.meaning.related.theme import FUNCTION_WORDS, open_theme
from sendmore.meaning.related.thesaurus import thesaurus
from sendmore.puzzle import Puzzle
from sendmore.runs.word_choice import word_rule
from sendmore.words.admission import WordRule
from sendmore.words.grim import is_unkind, may_be_name

# Merits are log-odds, less what a clue or a further word costs.
_GOOD = 1.5  # a set with nothing worse is not widened
_FILLER = -5.0  # nothing worse is printed, unless the user listed the words
_A_CLUE, _AN_ADDEND = 0.7, 0.4
_SEED_RANGE = 1.5  # how far below the best set's worst puzzle a seed may reach

# So many words make a search of a tenth of a second, by the number of places to fill.
_WORDS_BY_PLACES = {0: 1, 1: 1000, 2: 250, 3: 90, 4: 45}
_FEWEST_WORDS = 30
_LEAST_ODDS = -4.5
_CANDIDATES, _CANDIDATES_A_PUZZLE = 600, 40


class Reach(NamedTuple):
    """How wide one search is."""

    breadth: float = 1  # times the usual number of words
    extra_addends: int = 0
    extra_clues: int = 0


_REACHES = (
    Reach(),
    Reach(extra_addends=1),
    Reach(breadth=0.6, extra_clues=1),
    Reach(breadth=2),
    Reach(breadth=0.6, extra_clues=2),
)
_LAST_RESORTS = (Reach(breadth=1.3, extra_clues=2), Reach(extra_addends=1, extra_clues=1))


def make_related(request: Request) -> Made:
    """The best varied set on the theme, or of the listed words, or of everyday things."""
    rule, merits = word_rule(request.settings), dict[Puzzle, float]()
    words, chosen = _ranked_words(request, rule), list[Puzzle]()
    is_own_list = rule.listed is not None and not request.settings.words.theme
    floor = -np.inf if is_own_list else _FILLER
    for reach in (*_REACHES, *_LAST_RESORTS):
        is_full = len(chosen) == request.count
        if is_full and (is_own_list or reach in _LAST_RESORTS or _worst(chosen, merits) >= _GOOD):
            break
        for puzzle in _search(request, words, reach, is_own_list):
            if not is_unkind(puzzle.words, rule.fixed) and puzzle not in merits:
                merits[puzzle] = _merit(puzzle, request)
        ranked = sorted((p for p in merits if merits[p] >= floor), key=lambda p: -merits[p])
        chosen = pick(ranked, request.wishes, request.status)
    if request.seed is not None and chosen:
        bar = _worst(chosen, merits) - _SEED_RANGE
        near = [puzzle for puzzle in ranked if merits[puzzle] >= bar]
        chosen = pick([*stirred(near, request.seed), *ranked[len(near) :]], request.wishes)
    chosen.sort(key=lambda puzzle: len(puzzle.clues))  # at one merit or another, plain is neater
    return Made(chosen, list(_widenings(chosen, words, request, is_own_list)))


def _ranked_words(request: Request, rule: WordRule) -> list[str]:
    """The words to draw on, the most suitable first."""
    settings, book = request.settings, thesaurus()
    if settings.words.theme:
        theme = open_theme(settings.words.theme, settings.meaning.model)
        offered = book.words if rule.listed is None else sorted(rule.listed)
        odds = theme.odds(offered, beside_name=any(map(may_be_name, rule.fixed)))
        order = np.argsort(-odds, kind="stable")[: np.count_nonzero(odds >= _LEAST_ODDS)]
    elif rule.listed is not None:
        return sorted(rule.listed)
    else:
        offered = book.words
        is_plain = (book.trait("is_thing") > 0.8) & (book.trait("is_name") == 0)
        order = np.argsort(-book.trait("zipf") * is_plain, kind="stable")[: is_plain.sum()]
    ranked = (offered[number] for number in order)
    return [word for word in ranked if rule.admits(word) and word not in FUNCTION_WORDS]


def _search(request: Request, words: list[str], reach: Reach, takes_all: bool) -> list[Puzzle]:
    """The best that a search of this reach finds; nothing, if it would be no new search."""
    asked, rules = request.settings.puzzles, request.settings.rules
    addends = rules.addend_counts[-1] + reach.extra_addends
    has_own_size = rules.pattern or rules.kind.name == "long_multiplication" or addends > 3
    if (reach.extra_addends and has_own_size) or (takes_all and reach.breadth > 1):
        return []
    changes = {"max_clues": asked.max_clues + reach.extra_clues}
    if reach.extra_addends:
        changes |= {"min_addends": addends, "max_addends": addends}
    words = _that_fit(words, rules.fixed_words, rules.base)
    if not takes_all or (reach != Reach() and len(words) > 2 * _usual_words(request, addends)):
        words = words[: int(reach.breadth * _usual_words(request, addends) * (1 + takes_all))]
    if not words and len(rules.fixed_words) <= addends:
        return []
    settings = request.settings_with(**changes)
    listless = settings.model_copy(
        update={"words": settings.words.model_copy(update={"files": []})}
    )
    count = max(_CANDIDATES, _CANDIDATES_A_PUZZLE * request.count)
    return best_found(listless, [*words, *rules.fixed_words], count, request.status)


def _usual_words(request: Request, addends: int) -> int:
    rules = request.settings.rules
    places = max(addends + 1 - len(rules.fixed_words), 0)
    usual = _WORDS_BY_PLACES.get(places, _FEWEST_WORDS)
    if rules.kind.name == "long_multiplication":  # hardly any of its combinations work
        return 8 * _WORDS_BY_PLACES[3]
    return (
        usual
        if request.settings.words.theme
        else max(usual, 4 * _WORDS_BY_PLACES[3] * (places <= 3))
    )


def _that_fit(words: Sequence[str], fixed: Sequence[str], base: int) -> list[str]:
    """Those whose letters, with the fixed words', are no more than the digits."""
    letters = set("".join(fixed))
    return [word for word in words if len(letters.union(word)) <= base or not word.isascii()]


def _merit(puzzle: Puzzle, request: Request) -> float:
    score = min(max(puzzle.score or 0, 1e-5), 1 - 1e-5)
    addends = len(puzzle.words) - 1 - request.settings.rules.addend_counts[-1]
    is_wider = addends > 0 and puzzle.kind != "long_multiplication"
    return log(score / (1 - score)) - _A_CLUE * len(puzzle.clues) - _AN_ADDEND * is_wider


def _worst(chosen: Sequence[Puzzle], merits: dict[Puzzle, float]) -> float:
    """The least merit. A chosen puzzle may have been given clues since it was rated."""
    ids = {puzzle.id for puzzle in chosen}
    return min(merit for puzzle, merit in merits.items() if puzzle.id in ids)


def _widenings(
    chosen: Sequence[Puzzle], words: list[str], request: Request, is_own_list: bool
) -> Iterator[str]:
    """Says in what ways the set goes beyond the plain search."""
    rules, ways = request.settings.rules, []
    addends = rules.addend_counts[-1]
    usual = {*_that_fit(words, rules.fixed_words, rules.base)[: _usual_words(request, addends)]}
    if not is_own_list and any(set(p.words) - usual - set(rules.fixed_words) for p in chosen):
        ways.append("more words")
    if rules.kind.name != "long_multiplication" and any(len(p.addends) > addends for p in chosen):
        ways.append(f"{'three factors' if rules.kind.sign == '×' else 'three addends'}")
    if not request.levels and any(len(p.clues) > rules.max_clues for p in chosen):
        ways.append("given digits")
    if ways:
        yield f"Good plain puzzles were too few, so the search was widened: {listing(ways)}"
