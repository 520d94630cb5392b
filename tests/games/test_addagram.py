import random
from itertools import pairwise

import pytest

from brute_games import follows, reachable
from sendmore.games import addagram
from sendmore.games.words import word_list


@pytest.mark.parametrize("letters", ["abcde", "aßçωд"])
def test_chains_are_as_long_as_building_every_one(letters):
    rng, longest = random.Random(9), 0
    for _ in range(60):
        words = ["".join(rng.choices(letters, k=rng.randint(2, 8))) for _ in range(90)]
        listed = word_list([word.replace("ß", "!").upper().replace("!", "ß") for word in words])
        first, last = rng.choice([None, rng.choice(words)]), rng.choice([None, rng.choice(words)])
        ends = reachable([first] if first else [w for w in words if len(w) == 3], words)
        ends = ends & {last} if last else {w for w in ends if len(w) == max(map(len, ends))}
        answer = addagram.solve(first, last, listed)
        assert sorted(answer["ends"]) == sorted(ends)
        assert bool(answer["reason"]) != bool(ends)
        if chain := answer["chain"]:
            assert set(chain) <= set(words) and chain[-1] in ends
            assert chain[0] == first if first else len(chain[0]) == 3
            assert all(follows(*pair) for pair in pairwise(chain))
            assert sorted(chain[0] + "".join(answer["added"])) == sorted(chain[-1])
        longest = max(longest, len(chain))
    assert longest >= 5


def test_the_command(cli):
    (cli.folder / "words.txt").write_text("car\narc\ncart\ntract\ntrace\n\ncart\nzebras")
    shown = cli("addagram", "--from", "Arc", "--words", "words.txt").out
    assert shown == "     arc\n+ t  cart\n+ t  tract\n3 words. Chains as long end in trace.\n"
    assert "none leads" in cli("addagram", "--to", "zebras", "--words", "words.txt").out
    assert "qqq is not in the word list" in cli("addagram", "--from", "qqq").out
