"""Add-A-Gram: a chain of words, each an anagram of the one before and one more letter.

Each letter is given a prime. A word's product then stands for all its anagrams, and taking a
letter away is a division. That is several times as quick as sorting every word's letters.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, groupby
from math import isqrt, prod

from sendmore.display.prose import counted, listing
from sendmore.games.interface import WORDS, Answer, Field, Game
from sendmore.games.words import WordList, built_in, read_word, small

_FIRST_LENGTH = 3
_COMMONEST_FIRST = "ESIARNTOLCDUPMGHBYFVKWZXQJ"  # small primes keep products in a machine word


class _Anagrams:
    def __init__(self, words: WordList) -> None:
        letters = _COMMONEST_FIRST if words.isascii() else set(words) - {"\n"}
        primes = (n for n in count(2) if all(n % d for d in range(2, isqrt(n) + 1)))
        self._primes = dict(zip(letters, primes, strict=False))
        self.words = words.split()
        self.by_product = dict(
            zip(map(prod, self._factored(words)[::-1]), self.words[::-1], strict=True)
        )

    def factors(self, word: str) -> list[int]:
        return list(map(self._primes.__getitem__, word))

    def _factored(self, words: WordList) -> Sequence[Sequence[int]]:
        if not words.isascii():
            return list(map(self.factors, self.words))
        table = bytes.maketrans(
            f"{_COMMONEST_FIRST}\n".encode(), bytes([*self._primes.values(), 0])
        )
        return list(filter(None, words.encode().translate(table).split(b"\0")))


_anagrams = lru_cache(maxsize=2)(_Anagrams)


class _Descent:
    """Takes letters away from a word until a first word is left."""

    def __init__(self, anagrams: _Anagrams, first: str | None) -> None:
        self._anagrams, self._first = anagrams, first
        self._kept = prod(anagrams.factors(first or ""))
        self._shortest = len(first) if first else _FIRST_LENGTH
        self._dead_ends: set[int] = set()

    def chain_to(self, word: str) -> list[str]:
        if len(word) <= self._shortest:
            return [word] * (len(word) == self._shortest and self._first in (None, word))
        factors, words = self._anagrams.factors(word), self._anagrams.by_product
        if (product := prod(factors)) % self._kept or product in self._dead_ends:
            return []
        for shorter in filter(words.__contains__, map(product.__floordiv__, factors)):
            is_first = shorter == self._kept
            if chain := self.chain_to(self._first if self._first and is_first else words[shorter]):
                return [*chain, word]
        self._dead_ends.add(product)
        return []


def solve(first: str | None, last: str | None, words: WordList | None) -> Answer:
    first = None if first is None else read_word(first, "from")
    last = None if last is None else read_word(last, "to")
    anagrams = _anagrams(words or built_in())
    for word in filter(None, (first, last)):
        if word not in anagrams.words:
            return _answer([], f"{small(word)} is not in the word list")
    descent = _Descent(anagrams, first)
    for _, ends in groupby([last] if last else sorted(anagrams.words, key=len, reverse=True), len):
        if chains := list(filter(None, map(descent.chain_to, dict.fromkeys(ends)))):
            return _answer(chains, None)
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
