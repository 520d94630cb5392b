"""Runs searches in this process, without Ray."""

import random

from sendmore.cryptarithm.formatting import Formatter
from sendmore.cryptarithm.lexicon import Lexicon
from sendmore.cryptarithm.plan import plan_everything
from sendmore.cryptarithm.search import Search
from sendmore.display.puzzle_text import DIGITS
from sendmore.puzzle import Puzzle


def checked_shards(words, rules):
    lexicon = Lexicon(words)
    plan, search = plan_everything(lexicon, rules), Search(lexicon, rules)
    return lexicon, plan, [search.check(plan.shard(number)) for number in range(plan.shards)]


def find(words, rules):
    """The puzzles by id, having checked that none came twice and no combination was missed."""
    lexicon, plan, shards = checked_shards(words, rules)
    assert sum(shard.combinations for shard in shards) == plan.combinations
    formatter = Formatter(lexicon, rules.base)
    lines = b"".join(formatter.jsonl(shard.found).tobytes() for shard in shards).splitlines()
    puzzles = {puzzle.id: puzzle for puzzle in map(Puzzle.from_json, lines)}
    assert len(puzzles) == len(lines)
    return puzzles


def words_with_true_sums(
    seed, *, base=10, lengths=(1, 5), addends=2, sums=3, letters="ABCDEFGHIJKLMNOP"
):
    """Spells out random true sums, so that even long words make puzzles, and near misses."""
    chance = random.Random(seed)
    cipher = str.maketrans(DIGITS[:base], "".join(chance.sample(letters, base)))

    def spell(number):
        return (spell(number // base) if number >= base else "") + DIGITS[number % base]

    words = set()
    while sums:
        digits = chance.sample(DIGITS[:base], chance.randint(2, base))
        numbers = [
            int("".join(chance.choices(digits, k=chance.randint(*lengths))), base)
            for _ in range(addends)
        ]
        if len({0, *numbers}) > min(addends, base ** lengths[1] - 1):
            words |= {spell(number).translate(cipher) for number in [*numbers, sum(numbers)]}
            sums -= 1
    word = chance.choice(sorted(words))
    return sorted(words | {chance.choice(letters[:base]) + word[1:]})
