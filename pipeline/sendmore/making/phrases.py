"""Makes puzzles whose words say something."""

from sendmore.choosing.picking import pick, stirred
from sendmore.making.request import Made, Request
from sendmore.making.searching import best_found
from sendmore.words.grim import is_unkind

_CANDIDATES = 2000


def make_phrases(request: Request) -> Made:
    """The best varied set of composed phrases."""
    fixed = request.settings.rules.fixed_words
    found = best_found(request.settings, None, _CANDIDATES, request.status)
    fit = [puzzle for puzzle in found if not is_unkind(puzzle.words, fixed)]
    return Made(pick(stirred(fit, request.seed), request.wishes, request.status))
