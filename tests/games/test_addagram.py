import random
from itertools import pairwise

import pytest

from brute_games import follows, reachable
from sendmore.games import addagram
from sendmore.games.words import built_in, word_list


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


def test_common_words_are_preferred_among_equal_chains():
    assert addagram.solve("car", "reaction", None)["chain"] == (
        "car care react canter certain reaction".split()
    )
    words = word_list("TIS ITS SHIT HITS SITH SHIRT".split())
    assert addagram.solve(None, None, words)["chain"] == ["its", "hits", "shirt"]
    assert addagram.solve(None, None, word_list(["HIT", "SHIT"]))["chain"] == ["hit", "shit"]


def test_no_chain_as_long_has_commoner_words():
    words = [word for word in built_in().split() if set(word) <= set("AERST") and len(word) < 7]
    rarities = addagram._rarities(set(words))
    least = {word: rarities[word] for word in words if len(word) == 3}
    for length in (4, 5, 6):
        least = {
            word: rarities[word] + min(costs)
            for word in words
            if len(word) == length
            and (costs := [cost for own, cost in least.items() if follows(own, word)])
        }
    chain = addagram.solve(None, None, word_list(words))["chain"]
    assert sum(rarities[word.upper()] for word in chain) == min(least.values())


def test_the_command(cli):
    (cli.folder / "words.txt").write_text("car\narc\ncart\ntract\ntrace\n\ncart\nzebras")
    shown = cli("addagram", "--from", "Arc", "--words", "words.txt").out
    assert shown == "     arc\n+ t  cart\n+ e  trace\n3 words. Chains as long end in tract.\n"
    assert "none leads" in cli("addagram", "--to", "zebras", "--words", "words.txt").out
    assert "qqq is not in the word list" in cli("addagram", "--from", "qqq").out
