"""Cuts a search into numbered shards: a pure function of the words and the rules."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from pkgutil import resolve_name

from sendmore.cryptarithm.search.shards import Listed, Shard
from sendmore.cryptarithm.search.word_table import Ints, WordTable
from sendmore.rules import Rules

# Raise this whenever the same shard comes to mean other combinations, as when a tile's pairs are
# put in another order. A run begun under another signature searches again and skips what it has.
_VERSION = 1

FEWEST_SHARDS = 24  # so that a small search still spreads
_SOLVED_A_SHARD = 20_000


@dataclass(frozen=True)
class Section:
    """The shards for one number of words. The first few are a fair sample of them all."""

    shards: int
    combinations: int
    shard: Callable[[int], Shard]


@dataclass(frozen=True)
class Plan:
    """All the shards of a search, numbered from 0."""

    sections: Sequence[Section]

    @property
    def shards(self) -> int:
        """How many there are."""
        return sum(section.shards for section in self.sections)

    @property
    def combinations(self) -> int:
        """How many choices of words they cover."""
        return sum(section.combinations for section in self.sections)

    @property
    def signature(self) -> str:
        """A digest that changes if the shards are cut or numbered differently."""
        digest = hashlib.sha256(f"{_VERSION} {self.shards} {self.combinations}".encode())
        for section in self.sections:
            for shard in map(section.shard, range(0, section.shards, section.shards // 100 + 1)):
                digest.update(
                    shard.terms.tobytes() if isinstance(shard, Listed) else repr(shard).encode()
                )
        return digest.hexdigest()[:16]

    def shard(self, number: int) -> Shard:
        """The shard of this number."""
        for section in self.sections:
            if number < section.shards:
                return section.shard(number)
            number -= section.shards
        raise IndexError("no such shard")


def plan_everything(word_table: WordTable, rules: Rules) -> Plan:
    """Every combination of the words that has the fixed ones, by the planner of the rules' kind."""
    plan: Plan = resolve_name(rules.kind.planner)(word_table, rules)
    return plan


def plan_listed(lists: Sequence[Ints], rules: Rules) -> Plan:
    """Just these combinations. Each array has those of one number of words, each once."""
    size = solved_a_shard(rules) // 4
    return Plan(
        [
            Section(ceil(len(terms) / size), len(terms), partial(_listed, terms, size))
            for terms in lists
        ]
    )


def _listed(terms: Ints, size: int, number: int) -> Shard:
    return Listed(terms[number * size : (number + 1) * size])


def solved_a_shard(rules: Rules) -> int:
    """How many candidates make a shard, if they are solved one at a time."""
    if not rules.unique:
        return max(_SOLVED_A_SHARD * 10 // max(rules.max_listed, 10), 20)
    return _SOLVED_A_SHARD // max(rules.base - 9, 1) ** 2
