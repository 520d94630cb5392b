"""The signs that a word is about a theme. `theme.py` weighs them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sendmore.meaning.related.associations import associations
from sendmore.meaning.related.encoder import unit
from sendmore.meaning.related.links import Reals
from sendmore.meaning.related.space import Points, Space
from sendmore.meaning.related.thesaurus import UNKNOWN, thesaurus

Signs = dict[str, Reals]  # by name, a value for each word

# A theme alone lies close to its synonyms and rivals. In these it lies closer to its things.
_SETTINGS = ("{} words", "a picture of {}", "things for {}", "{} for kids", "{} quiz")
_NO_THEMES = ("it", "something")
_SETTING_SHARE = 0.7  # of what a setting says with no theme, which is taken out again
_STRONGEST_AFFINITY, _TELLING_AFFINITY = 7.0, 3.0
_FAMILIAR_ZIPF, _USUAL_LENGTH = 4.2, 7
_LARGEST_FAMILY_OF_RIVALS = 400  # concepts
_WIDEST_PLACE = 3  # steps from a town to its continent
_LEAST_RIVALRY = 0.02  # the share of a word's uses in which it means a rival
_RIVALS, _NEIGHBOURS, _PICTURED_LEADERS = 15, 5, 12


class Subject(NamedTuple):
    """A theme, as the thesaurus has it."""

    text: str
    words: list[int]  # the singulars of its words that carry meaning
    concepts: set[int]
    cues: list[int]  # of its associations


def directions(subject: Subject, space: Space) -> Reals:
    """Two columns: where the theme itself lies, and where the things that go with it do."""
    texts = [own.format(theme) for theme in (subject.text, *_NO_THEMES) for own in _SETTINGS]
    itself, *others = space.encoder.encode([subject.text, *texts]) - space.centre
    in_settings, *without = np.reshape(others, (-1, len(_SETTINGS), len(itself))).mean(axis=1)
    return unit(np.stack([itself, in_settings - _SETTING_SHARE * np.mean(without, axis=0)])).T


def place_signs(points: Points, towards: Reals) -> Signs:
    """What the words' places say. `towards` is the theme's `directions`."""
    like_theme, like_its_things = points.likeness(towards).T
    return {"like theme": like_theme, "like its things": like_its_things, "bland": points.crowding}


def thesaurus_signs(subject: Subject, space: Space, like_theme: Reals) -> Signs:
    """What is written down about each of the thesaurus's words."""
    book = thesaurus()
    members = book.kinds.reach(subject.concepts, steps=9)
    parts = book.parts.reach(subject.concepts, steps=2) - members
    above = book.parents.reach(subject.concepts, steps=3) - subject.concepts
    defining = book.defining.totals(subject.words, len(book.words))[book.singulars] > 0
    is_own = (_shares(members | parts) > 0) | np.isin(book.singulars, subject.words)
    rivalry = _shares(_rivals(subject)) * ~(is_own | defining | (_shares(above) > 0))
    is_elsewhere = _are_elsewhere(subject) & ~(is_own | defining)
    affinity, apart = (
        _affinities(subject.words, space, own).sum(axis=0) / max(len(subject.words), 1)
        for own in (False, True)
    )
    pictured, recalled = _pictured(subject.words), associations().called_up(subject.cues)
    filed = np.sqrt(associations().filed_under(subject.words))
    trigrams = {
        book.words[w][n : n + 3] for w in subject.words for n in range(len(book.words[w]) - 2)
    }
    is_spelled_alike = np.array([word[:3] in trigrams for word in book.words])
    signs = {
        "member": _shares(members),
        "part": _shares(parts),
        "broader": _shares(above),
        "rival": (rivalry > _LEAST_RIVALRY) | is_elsewhere,
        "like a rival": _excess_likeness(rivalry, like_theme, space),
        "comes to mind": recalled,
        "comes faintly to mind": np.sqrt(recalled),
        "has it as a topic": filed,
        "has it as a topic, unrecalled": filed * ~associations().can_be_recalled,
        "can come to mind": associations().can_be_recalled,
        "defines it": defining,
        "collocates": affinity,
        "collocates and is like": affinity * like_theme,
        "collocates apart": apart,
        "is it": np.isin(book.singulars, subject.words),
        "pleasant": book.trait("pleasant"),
        "shares an emoji": pictured > 0,
        "names its emoji": pictured > 0.9,
        "spelled alike": is_spelled_alike & ~is_own,
        "familiar": np.minimum(book.trait("zipf"), _FAMILIAR_ZIPF),
        "obscure": book.trait("size") / 10,
        "long": np.maximum(np.array(list(map(len, book.words))) - _USUAL_LENGTH, 0),
        "verb form": book.trait("is_verb_form"),
        "thing": book.trait("is_thing"),
        "time": book.trait("is_time") * ~is_own,
        "adjective": book.trait("is_adjective"),
        "name": book.trait("is_name") * ~is_own,
    }
    return {name: np.asarray(values, np.float32) for name, values in signs.items()}


def company_signs(points: Points, leaders: list[int], space: Space) -> Signs:
    """How the words go with the `leaders`, the thesaurus's words that seem most on the theme."""
    likeness = np.sort(points.likeness(space.directions(leaders)))
    singulars = list(dict.fromkeys(thesaurus().singulars[leaders].tolist()))
    company = (_affinities(singulars, space) > _TELLING_AFFINITY).sum(axis=0)
    pictured = np.sum([_pictured([word]) > 0 for word in singulars[:_PICTURED_LEADERS]], axis=0)
    lists = associations()
    written = {
        "shares emoji with leaders": np.log1p(pictured),
        "collocates with leaders": np.log1p(company),
        "comes to mind with leaders": lists.called_up(lists.cues("", singulars)),
        "brings leaders to mind": lists.calling_up(singulars),
        "has leaders as topics": lists.filed_under(singulars),
    }
    is_known = points.numbers != UNKNOWN
    signs = {
        name: (is_known * own[points.numbers]).astype(np.float32) for name, own in written.items()
    }
    return signs | {"like leaders": likeness[:, -_NEIGHBOURS - 1 : -1].mean(axis=1)}  # bar itself


def _shares(concepts: Iterable[int]) -> Reals:
    """For each word, the share of its uses in which it means one of these."""
    return thesaurus().spellings.totals(concepts, len(thesaurus().words))


def _rivals(subject: Subject) -> set[int]:
    """The other sports, for a sport: the largest small family of which the theme is one."""
    book, rivals = thesaurus(), set[int]()
    of_words = (book.concepts(book.words[word]) for word in subject.words)
    for concept in subject.concepts or set().union(*of_words):  # SUMMER HOLIDAY has no WINTER
        for steps in (1, 2, 3, 4) if book.has_rivals[concept] else ():
            family = book.kinds.reach(book.parents.reach([concept], steps), steps=6)
            if len(family) > _LARGEST_FAMILY_OF_RIVALS and steps > 1:
                break
            rivals |= family
    return rivals


def _are_elsewhere(subject: Subject) -> NDArray[np.bool_]:
    """For a named place, the names of places that neither lie in it nor hold it."""
    book, parts = thesaurus(), thesaurus().parts
    is_name, places = book.trait("is_name") > 0, {*parts.numbers.tolist()}
    if not (subject.concepts & places and is_name[subject.words].all()):
        return np.zeros_like(is_name)
    around = set(subject.concepts)
    for _ in range(_WIDEST_PLACE):
        around.update(parts.origins[np.isin(parts.numbers, list(around))].tolist())
    near = around | parts.reach(subject.concepts, steps=_WIDEST_PLACE)
    return np.asarray(is_name & (_shares(places - near) > 0.5) & (_shares(near) == 0))


def _excess_likeness(rivalry: Reals, like_theme: Reals, space: Space) -> Reals:
    """How much more like its nearest rival than like the theme each word is, as WICKET is."""
    rivals = np.flatnonzero(rivalry > _LEAST_RIVALRY)
    rivals = rivals[np.argsort(-like_theme[rivals])[:_RIVALS]]
    likeness = space.known.likeness(space.directions(rivals.tolist()))
    return np.asarray(np.maximum(likeness.max(axis=1, initial=0) - like_theme, 0), np.float32)


def _affinities(singulars: Sequence[int], space: Space, apart: bool = False) -> Reals:
    """A row for each of these: how strongly each word keeps company with it, in any number.

    With `apart`, only company that has a word between counts.
    """
    book, (firsts, seconds, affinities, are_apart) = thesaurus(), space.collocations
    row_of = np.full(len(book.words), UNKNOWN)
    row_of[list(singulars)] = np.arange(len(singulars))
    row_of, strongest = row_of[book.singulars], np.zeros((len(singulars), len(row_of)), np.float32)
    for own, other in ((firsts, seconds), (seconds, firsts)):
        pairs = np.flatnonzero((row_of != UNKNOWN)[own] & (are_apart | (not apart)))
        places = row_of[own[pairs]], book.singulars[other[pairs]]
        np.maximum.at(strongest, places, affinities[pairs])
    return np.minimum(strongest[:, book.singulars], np.float32(_STRONGEST_AFFINITY))


def _pictured(singulars: Sequence[int]) -> Reals:
    """Each word's weight as a keyword of the emoji that have one of these: 1 if it names one."""
    book, pictures = thesaurus(), thesaurus().pictures
    places = pictures.places(np.unique(pictures.origins[np.isin(pictures.numbers, singulars)]))
    strongest = np.zeros(len(book.words), np.float32)
    np.maximum.at(strongest, pictures.numbers[places], pictures.weights[places])
    return strongest[book.singulars]
