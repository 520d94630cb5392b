"""Chooses the thesaurus's words, and works out what each means and which others it is made of."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from math import log
from typing import NamedTuple

from sendmore.meaning.language.vocabulary import zipf
from sendmore.words.dictionary import offensive_words, word_sizes
from thesaurus_data.synsets import PARENTS, WordNet

_LENGTHS = range(3, 12)
_LEAST_ZIPF_BY_SIZE = {10: 0.0, 20: 0.0, 35: 2.0, 40: 2.7, 50: 2.7}
_LEAST_NAME_ZIPF = 2.9
_LARGEST_SHORT_SIZE = 35
_DEFINING_WORDS = 12
_TOO_COMMON_ZIPF = 5.7


class Entry(NamedTuple):
    """A word in small letters, as the thesaurus will have it."""

    singular: str
    senses: dict[str, float]  # shares of its uses
    is_name: bool


def choose_entries(wordnet: WordNet, names: Collection[str]) -> dict[str, Entry]:
    """The well-known words and names, and their plurals. Other inflections make dull puzzles."""
    sizes = word_sizes()
    words = sorted({*sizes, *(name.upper() for name in names)} - offensive_words())
    entries = {}
    for capitals, frequency in zip(words, zipf(words).tolist(), strict=True):
        word, least = capitals.lower(), _LEAST_ZIPF_BY_SIZE.get(sizes.get(capitals, 0))
        is_name = least is None
        if len(word) not in _LENGTHS or frequency < (_LEAST_NAME_ZIPF if least is None else least):
            continue
        if (is_name or sizes[capitals] > _LARGEST_SHORT_SIZE) and len(word) == _LENGTHS[0]:
            continue  # mostly abbreviations
        singulars = [] if is_name else wordnet.bases(word, "n")[:1]
        uses = Counter(wordnet.senses.get(word, {}))
        for singular in singulars:
            uses.update({k: n for k, n in wordnet.senses[singular].items() if k[0] == "n"})
        if any(key[0] != "r" for key in uses) and (word in names or not is_name):
            shares = {key: n / sum(uses.values()) for key, n in uses.items()}
            entries[word] = Entry((*singulars, word)[0], shares, is_name)
    return entries


def defining_words(wordnet: WordNet, entries: Mapping[str, Entry]) -> dict[str, dict[str, float]]:
    """For each word, the telling words of its definitions. Their weights add up to at most 1."""
    in_synsets = {key: set(_words_about(key, wordnet, entries)) for key in wordnet.synsets}
    uses = Counter(word for words in in_synsets.values() for word in words)
    frequency = dict(zip(uses, zipf(map(str.upper, uses)).tolist(), strict=True))
    rarity = {
        word: min(max(log(len(in_synsets) / count) - 3.5, 0), 4)
        for word, count in uses.items()
        if frequency[word] < _TOO_COMMON_ZIPF
    }
    defining = {}
    for word, entry in entries.items():
        weights: dict[str, float] = {}
        for key, share in entry.senses.items():
            own = {
                w: rarity[w] for w in sorted(in_synsets[key] - {entry.singular}) if rarity.get(w)
            }
            for other, weight in own.items():
                weights[other] = weights.get(other, 0) + share * weight / max(sum(own.values()), 1)
        defining[word] = dict(sorted(weights.items(), key=lambda p: -p[1])[:_DEFINING_WORDS])
    return defining


def _words_about(key: str, wordnet: WordNet, entries: Mapping[str, Entry]) -> Iterator[str]:
    synset = wordnet.synsets[key]
    above = [wordnet.synsets[k].names[0] for k in wordnet.linked(key, (*PARENTS, ";c", "#p", "#m"))]
    for word in re.findall("[a-z]+", " ".join([synset.definition, *synset.names, *above]).lower()):
        for form in [word] if word in entries else wordnet.bases(word, "v")[:1]:
            if form in entries:
                yield entries[form].singular if entries[form].singular in entries else form


def roots(
    wordnet: WordNet, entries: Mapping[str, Entry], defining: Mapping[str, Collection[str]]
) -> dict[str, list[str]]:
    """Each word's family, then those of its two halves if it is a compound like SNOWMAN."""
    parents = {word: _made_from(word, wordnet, entries, defining[word]) for word in entries}

    def family(word: str) -> str:
        return family(parent) if (parent := parents[word]) else word

    def halves(word: str) -> list[str]:
        for cut in range(len(word) - 3, 2, -1):
            parts = [word[:cut], word[cut:]]
            if all(part in entries for part in parts):
                families = list(map(family, parts))
                if set(families) & set(map(family, defining[word])):
                    return families
        return []

    return {word: [family(word), *(halves(word) or halves(family(word)))] for word in entries}


def _made_from(
    word: str, wordnet: WordNet, entries: Mapping[str, Entry], defining: Collection[str]
) -> str | None:
    """The word that it is inflected or derived from, which is shorter or else its singular."""
    singular = entries[word].singular
    if singular != word and singular in entries and entries[singular].singular == singular:
        return singular
    derived = [
        name.lower()
        for key in entries[word].senses
        for other in [key, *wordnet.linked(key, ("+", "\\", "<", "=", "!"))]
        for name in wordnet.synsets[other].names
    ]
    inflected = wordnet.bases(word, "v") if word.endswith(("ing", "ed")) else []
    for other in sorted(
        {*derived, *inflected, *defining} & entries.keys(), key=lambda w: (len(w), w)
    ):
        shared = max(size for size in range(len(other) + 1) if word.startswith(other[:size]))
        is_stem = shared >= max(len(other) - 1 - (len(other) > 6), 3) or other in inflected
        is_compound = word[shared:] in entries and len(word) - shared > 3
        is_negated = word in (f"un{other}", f"in{other}", f"dis{other}", f"re{other}")
        is_shorter = len(other) < len(word) and entries[other].singular == other
        if is_shorter and (is_negated or (is_stem and not is_compound)):
            return other
    return None
