"""Add-A-Gram: a chain of words, each an anagram of the one before and one more letter.

Each letter is given a prime. A word's product then stands for all its anagrams, and taking a
letter away is a division. That is several times as quick as sorting every word's letters.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import compress, count, groupby
from math import isqrt, prod

from sendmore.display.prose import counted, listing
from sendmore.games.interface import WORDS, Answer, Field, Game
from sendmore.games.words import WordList, built_in, is_coarse, read_word, small
from sendmore.words.dictionary import words_by_size

_FIRST_LENGTH = 3
_UNKNOWN_SIZE, _COARSE_SIZE = 95, 150  # the built-in dictionary's sizes run from 10 to 80
_COMMONEST_FIRST = "ESIARNTOLCDUPMGHBYFVKWZXQJ"  # small primes keep products in a machine word


class _Anagrams:
    """A list's words, by the products of their letters."""

    def __init__(self, words: WordList) -> None:
        letters = _COMMONEST_FIRST if words.isascii() else set(words) - {"\n"}
        primes = (n for n in count(2) if all(n % d for d in range(2, isqrt(n) + 1)))
        self._primes = dict(zip(letters, primes, strict=False))
        self.words = words.split()
        self._products = list(map(prod, self._factored(words)))
        self.by_product = dict(zip(self._products, self.words, strict=True))

    def factors(self, word: str) -> list[int]:
        """The primes of the word's letters."""
        return list(map(self._primes.__getitem__, word))

    def spellings(self, products: set[int]) -> dict[int, list[str]]:
        """All the words that have these products."""
        found = defaultdict(list)
        is_wanted = map(products.__contains__, self._products)
        for product, word in compress(zip(self._products, self.words, strict=True), is_wanted):
            found[product].append(word)
        return found

    def _factored(self, words: WordList) -> Sequence[Sequence[int]]:
        if not words.isascii():
            return list(map(self.factors, self.words))
        table = bytes.maketrans(
            f"{_COMMONEST_FIRST}\n".encode(), bytes([*self._primes.values(), 0])
        )
        return list(filter(None, words.encode().translate(table).split(b"\0")))


_anagrams = lru_cache(maxsize=2)(_Anagrams)


class _Descent:
    """Takes letters away from a word until a first word is left, in every way that there is."""

    def __init__(self, anagrams: _Anagrams, first: str | None) -> None:
        self._anagrams, self._first = anagrams, first
        self._kept = prod(anagrams.factors(first or ""))
        self._shortest = len(first) if first else _FIRST_LENGTH
        self._before: dict[int, list[int]] = {}  # a product, and those that chains reach it from
        self._dead_ends: set[int] = set()

    def reaches(self, word: str) -> bool:
        """Whether some chain ends in this word."""
        if len(word) <= self._shortest:
            return len(word) == self._shortest and self._first in (None, word)
        return self._descend(word)

    def _descend(self, word: str) -> bool:
        factors, words = self._anagrams.factors(word), self._anagrams.by_product
        if (product := prod(factors)) % self._kept or product in self._dead_ends:
            return False
        if len(word) == self._shortest:
            self._before[product] = []
        elif product not in self._before:
            shorter = filter(words.__contains__, map(product.__floordiv__, factors))
            if before := [own for own in dict.fromkeys(shorter) if self._descend(words[own])]:
                self._before[product] = before
            else:
                self._dead_ends.add(product)
        return product in self._before

    def plainest_chains(self, ends: list[str]) -> list[list[str]]:
        """For each end that is reached, the chain of the commonest words. The best comes first."""
        spellings = self._anagrams.spellings(set(self._before))
        if self._first:
            spellings[self._kept] = [self._first]
        rarities = _rarities({*ends, *(word for own in spellings.values() for word in own)})

        def obscurity(chain: list[str]) -> int:
            return sum(rarities[word] for word in chain)

        def leading_to(product: int) -> list[str]:
            chains = map(chain_through, self._before.get(product, []))
            return min(chains, key=obscurity, default=[])

        @cache
        def chain_through(product: int) -> list[str]:
            return [*leading_to(product), min(spellings[product], key=rarities.__getitem__)]

        chains = [[*leading_to(prod(self._anagrams.factors(end))), end] for end in ends]
        return sorted(chains, key=obscurity)


def _rarities(words: set[str]) -> dict[str, int]:
    """The size of the dictionary that first has each word, squared: one odd word spoils a chain."""
    sizes = dict.fromkeys(words, _UNKNOWN_SIZE)
    for size, own in words_by_size().items():
        sizes |= dict.fromkeys(words.intersection(own), size)
    return {word: (_COARSE_SIZE if is_coarse(word) else size) ** 2 for word, size in sizes.items()}


def solve(first: str | None, last: str | None, words: WordList | None) -> Answer:
    """The longest chain; of equally long ones, that with the commonest words."""
    first = None if first is None else read_word(first, "from")
    last = None if last is None else read_word(last, "to")
    anagrams = _anagrams(words or built_in())
    for word in filter(None, (first, last)):
        if word not in anagrams.words:
            return _answer([], f"{small(word)} is not in the word list")
    descent = _Descent(anagrams, first)
    for _, ends in groupby([last] if last else sorted(anagrams.words, key=len, reverse=True), len):
        if reached := list(filter(descent.reaches, dict.fromkeys(ends))):
            return _answer(descent.plainest_chains(reached), None)
    if not last:
        return _answer([], "the word list has no word of three letters")
    start = small(first) if first else "a word of three letters"
    return _answer([], f"none leads from {start} to {small(last)}")


def _answer(chains: list[list[str]], reason: str | None) -> Answer:
    chain = list(map(small, chains[0])) if chains else []
    steps = zip(chains[0], chains[0][1:], strict=False) if chains else ()
    return {
        "chain": chain,
        "added": [small(next(iter(Counter(longer) - Counter(word)))) for word, longer in steps],
        "ends": [small(own[-1]) for own in chains],
        "reason": reason,
    }


def describe(answer: Answer) -> Iterator[str]:
    """The answer as lines of text."""
    chain, others = answer["chain"], answer["ends"][1:]
    if not chain:
        yield f"No chain: {answer['reason']}."
        return
    yield f"     {chain[0]}"
    yield from (f"+ {x}  {word}" for x, word in zip(answer["added"], chain[1:], strict=True))
    ties = f" Chains as long end in {listing(others)}." if others else ""
    yield f"{counted(len(chain), 'word')}.{ties}"


GAME = Game(
    help="""Find the longest Add-A-Gram chain. Each word adds a letter: car, cart, tract.

    \b
    Example:
      sendmore addagram --from car
    """,
    fields=(
        Field("from", "text", "The first word. Default: any of three letters."),
        Field("to", "text", "The last word."),
        WORDS,
    ),
    solve=solve,
    describe=describe,
)
