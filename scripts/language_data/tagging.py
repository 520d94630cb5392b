"""Works out how often each word is of each class, and its traits.

Dictionaries say which classes a word can have. How often it has each is learnt from its neighbours
in the word pairs, by expectation and maximisation, starting from WordNet's counts.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import lemminflect
import numpy as np
from scipy.sparse import csr_array

from language_data.sphinx import Numbers, Reals
from language_data.wordnet import WordNet
from sendmore.meaning.language.classes import ALSO_OPEN, CLASSES, CLOSED_CLASSES, EDGE_CLASS, TRAITS

_PARTS = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
# For each of the Penn Treebank's tags, our class, and its usual share of a lemma's uses.
_FORMS = {
    "NN": ("noun", 0.7),
    "NNS": ("nouns", 0.3),
    "VB": ("verb", 0.35),
    "VBZ": ("verbs", 0.1),
    "VBD": ("past", 0.2),
    "VBN": ("participle", 0.2),
    "VBG": ("gerund", 0.15),
    "JJ": ("adjective", 1.0),
    "JJR": ("adjective", 0.2),
    "JJS": ("adjective", 0.2),
    "RB": ("adverb", 1.0),
    "RBR": ("adverb", 0.1),
}
_UNCHANGING_PLURALS = {"people", "police", "cattle", "sheep", "deer", "fish"}
_VERBS = ["verb", "verbs", "past", "participle", "gerund"]
_ROUNDS = 5
_PRIOR_WEIGHT = 3e-7  # in shares of all pairs: a word this rare is half known by the dictionary
_COLUMN = {name: column for column, name in enumerate(CLASSES)}


class Reading(NamedTuple):
    """One way to understand a spelling: SAW as the `past` of the verb SEE."""

    word_class: str
    lemma: str
    part: str
    uses: float


class Pairs(NamedTuple):
    """The pairs of words that were seen, each with its share of all pairs."""

    firsts: Numbers
    seconds: Numbers
    shares: Reals


def readings_of(word: str, wordnet: WordNet) -> list[Reading]:
    """Every open class that the dictionaries allow a word in small letters."""
    readings = list(_inflected_readings(word, wordnet))
    known = {reading.part for reading in readings}
    for part, word_class in {"noun": "noun", "adj": "adjective", "adv": "adverb"}.items():
        if part not in known and wordnet.has(word, part):
            readings.append(Reading(word_class, word, part, wordnet.uses[word, part] / 2 + 0.2))
    if not readings and word.endswith("s") and wordnet.has(word[:-1], "noun"):
        readings.append(Reading("nouns", word[:-1], "noun", 1.0))
    return readings


def _inflected_readings(word: str, wordnet: WordNet) -> Iterator[Reading]:
    for universal, lemmas in lemminflect.getAllLemmas(word).items():
        for lemma in lemmas if universal in _PARTS else ():
            part, forms = _PARTS[universal], lemminflect.getAllInflections(lemma, universal)
            if "VBD" in forms:
                forms.setdefault("VBN", forms["VBD"])
            if part == "noun" and word == lemma:  # it gives most nouns as their own plurals too
                is_plural = word in _UNCHANGING_PLURALS or (
                    len(lemmas) > 1 and word.endswith("s") and word != "news"
                )
                forms = {"NNS" if is_plural else "NN": (word,)}
            uses = wordnet.uses[lemma, part] + (1 if wordnet.has(lemma, part) else 0.1)
            for tag, (word_class, share) in _FORMS.items():
                if word in forms.get(tag, ()):
                    yield Reading(word_class, lemma, part, uses * share)


def first_guess(
    words: Sequence[str], readings: Sequence[list[Reading]], as_name: Mapping[str, float]
) -> Reals:
    """Each word's shares of `CLASSES`, by the dictionaries alone. Word 0 is the edge."""
    closed = defaultdict(list)
    for word_class, members in CLOSED_CLASSES.items():
        for word in members.split():
            closed[word].append(word_class)
    shares = np.zeros((len(words), len(CLASSES)))
    for row, word, own in zip(shares, words, readings, strict=True):
        if word in closed:
            row[[_COLUMN[name] for name in closed[word] + ALSO_OPEN.get(word, "").split()]] = 1
            continue
        for reading in own:
            row[_COLUMN[reading.word_class]] += reading.uses
        if not own:
            row[_COLUMN["name" if word in as_name else "noun"]] = 1
        row *= (1 - as_name.get(word, 0)) / row.sum()
        row[_COLUMN["name"]] += as_name.get(word, 0)
    shares[0] = np.array(CLASSES) == EDGE_CLASS
    return np.asarray(shares / shares.sum(axis=1, keepdims=True))


def learn_classes(guess: Reals, pairs: Pairs) -> tuple[Reals, Reals]:
    """Each word's shares of the classes, and how many times likelier than by chance it is that
    one class (a row) is followed by another."""
    shares, lifts = guess, np.ones((len(CLASSES), len(CLASSES)))
    name = _COLUMN["name"]
    for round_ in range(_ROUNDS + 2):
        weights = _weights(shares, lifts, pairs)
        together = lifts * (shares.T @ (weights @ shares))
        if round_ >= 2:  # the lifts are rough until then
            uses = shares * (weights @ shares @ lifts.T + weights.T @ shares @ lifts)
            uses += _PRIOR_WEIGHT * guess
            # Unchecked, `name` would take over any noun that needs no article, such as CANCER.
            uses[:, name] = np.minimum(uses[:, name], 4 * guess[:, name] * uses.sum(axis=1))
            shares = 0.9 * uses / uses.sum(axis=1, keepdims=True) + 0.1 * guess
        lifts = together * together.sum() / np.outer(together.sum(axis=1), together.sum(axis=0))
        lifts += 1e-3
    return shares, lifts


def _weights(shares: Reals, lifts: Reals, pairs: Pairs) -> csr_array:
    """Each pair's share, over how well the classes explain it."""
    onward = (shares @ lifts).astype(np.float32)[pairs.firsts]
    explained = np.einsum("ij,ij->i", onward, shares.astype(np.float32)[pairs.seconds])
    return csr_array((pairs.shares / explained, pairs[:2]), shape=(len(shares), len(shares)))


class Habits:
    """Which classes stand beside a word, when it is of some class itself."""

    def __init__(self, shares: Reals, lifts: Reals, pairs: Pairs) -> None:
        weights = _weights(shares, lifts, pairs)
        self._shares, self._lifts = shares, lifts
        self._after, self._before = weights @ shares, weights.T @ shares

    def followed(self, own: Sequence[str], by: str, usual: float) -> Reals:
        """For each word, the share of its uses in the classes `own` that these classes follow."""
        return self._share(self._after, self._lifts, own, by, usual)

    def preceded(self, own: Sequence[str], by: str, usual: float) -> Reals:
        """Likewise, for the classes before it."""
        return self._share(self._before, self._lifts.T, own, by, usual)

    def _share(
        self, beside: Reals, lifts: Reals, own: Sequence[str], others: str, usual: float
    ) -> Reals:
        columns = [_COLUMN[name] for name in own]
        uses = beside * (self._shares[:, columns] @ lifts[columns])
        wanted = uses[:, [_COLUMN[name] for name in others.split()]].sum(axis=1)
        prior = _PRIOR_WEIGHT / 3
        return np.asarray((wanted + usual * prior) / (uses.sum(axis=1) + prior))


def find_traits(
    readings: Sequence[list[Reading]],
    shares: Reals,
    habits: Habits,
    wordnet: WordNet,
    feelings: Reals,
) -> Reals:
    """Each word's `TRAITS`. `feelings` run from -1, for the most unpleasant, to 1."""
    traits = _dictionary_traits(readings, shares, wordnet)
    bare = habits.preceded(["noun"], "preposition of some", 0.08)
    counted = habits.preceded(["noun"], "a", 0.1)
    definite = habits.preceded(["noun"], "the my", 0.3)
    traits["bare"] = (1.2 * bare / (bare + counted + 0.2 * definite)) ** 3
    traits["counted"] = counted / 0.06
    objects = habits.followed(_VERBS, "the a my me some these number", 0.15)
    traits["transitive"] = np.minimum(objects / 0.25, 3 * traits["transitive"] + 0.1)
    traits["intransitive"] = np.minimum(2 * traits["intransitive"] + 0.02, (1.15 - objects) ** 4)
    traits["wanting"] = np.minimum(5 * traits["wanting"], habits.followed(_VERBS, "to", 0) / 0.15)
    traits["starting"] = np.minimum(
        9 * traits["starting"], habits.followed(_VERBS, "gerund", 0) / 0.05
    )
    traits["linking"] = np.minimum(
        5 * traits["linking"], habits.followed(_VERBS, "adjective very", 0) / 0.1
    )
    traits["giving"] = np.minimum(4 * traits["giving"], habits.followed(_VERBS, "me", 0) / 0.15)
    traits["ordering"] = habits.preceded(["verb"], f"{EDGE_CLASS} please", 0.02) / 0.06
    traits["ordering"] += shares[:, [_COLUMN[name] for name in ("please", "never", "be")]].sum(
        axis=1
    )
    traits["pleasant"], traits["unpleasant"] = feelings, -feelings
    return np.column_stack([traits[trait] for trait in TRAITS]).clip(0, 1)


def _dictionary_traits(
    readings: Sequence[list[Reading]], shares: Reals, wordnet: WordNet
) -> dict[str, Reals]:
    """A trait of nouns or of verbs is averaged over those readings, and any other over all."""
    traits = {trait: np.zeros(len(readings)) for trait in TRAITS}
    for word, own in enumerate(readings):
        weights = [
            shares[word, _COLUMN[reading.word_class]]
            * reading.uses
            / sum(other.uses for other in own if other.word_class == reading.word_class)
            for reading in own
        ]
        for reading, weight in zip(own, weights, strict=True):
            alike = sum(w for r, w in zip(own, weights, strict=True) if r.part == reading.part)
            for trait, share in wordnet.traits(reading.lemma, reading.part).items():
                among = 1 if trait in ("vivid", "grim", "person", "body") else alike + 1e-9
                traits[trait][word] += share * weight / among
    return traits
