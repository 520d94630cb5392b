"""Required words and patterns."""

import random

import pytest

import brute_force
import sendmore
from searching import checked_shards, find, words_with_true_sums
from sendmore.kinds.pattern import Pattern, read_pattern
from sendmore.rules import Rules
from sendmore.words.dictionary import common_words


@pytest.mark.parametrize("seed", range(60))
def test_any_mix_of_fixed_words_matches_brute_force(seed):
    chance = random.Random(seed)
    base, addends, repeat = chance.randint(3, 6), chance.randint(2, 3), chance.random() < 0.5
    words = words_with_true_sums(seed, base=base, lengths=(1, 3), addends=addends, sums=2)
    options = {"base": base, "max_addends": addends, "repeat_words": repeat, "unique": False}
    model = chance.choice([*find(words, Rules(**options)).values()] or [None])
    terms = model.words if model else words[:3]
    places = tuple(word if chance.random() < 0.4 else None for word in terms)
    rules = Rules(
        **options,
        require=tuple(dict.fromkeys(chance.sample(terms, chance.randint(0, 3)))),
        pattern=Pattern("addition", places) if chance.random() < 0.5 else None,
    )
    expected = brute_force.solvable(words, rules)
    assert find(words, rules).keys() == expected.keys()
    assert not model or model.id in expected
    _, plan, _ = checked_shards(words, rules)
    assert plan.combinations == len(list(brute_force.all_combinations(words, rules)))


def test_only_the_combinations_that_remain_are_planned():
    words = {*common_words(), "OLIVIA"}
    _, plan, _ = checked_shards(words, Rules(require=("OLIVIA",)))
    assert plan.combinations == 1000 * 999 + 1000 * 999 // 2
    _, plan, _ = checked_shards(words, Rules(pattern=read_pattern("send+more=?")))
    assert (plan.shards, plan.combinations) == (1, 999)


def test_a_required_word_need_not_be_listed_or_long_enough():
    (puzzle,) = sendmore.generate(["out", "send"], require=["to", "go"])
    assert puzzle.id == "GO+TO=OUT"


def test_a_text_is_searched_for_a_pattern(tmp_path):
    (tmp_path / "text").write_text(
        "Send more money. Lend more money. Go to out. Cross roads danger."
    )
    for pattern, found in {"send+?=?": "MORE+SEND=MONEY", "go+to=?": "GO+TO=OUT"}.items():
        run = sendmore.generate(corpus=tmp_path / "text", pattern=pattern)
        assert [puzzle.id for puzzle in run] == [found]


@pytest.mark.parametrize(
    ("text", "kind", "shown"),
    [
        (" anna + David = ? ", "addition", "ANNA+DAVID=?"),
        ("?×?=maria", "product", "?*?=MARIA"),
        ("money−?=?", "subtraction", "MONEY-?=?"),
        ("?*set=?+?+?=?", "long_multiplication", "?*SET=?+?+?=?"),
    ],
)
def test_a_pattern_has_a_kind(text, kind, shown):
    assert (read_pattern(text).kind, str(read_pattern(text))) == (kind, shown)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"pattern": "ANNA+DAVID"}, "should be an equation"),
        ({"pattern": "?=ANNA+DAVID"}, "should be an equation"),
        ({"pattern": "A+B-C=?"}, "should be an equation"),
        ({"pattern": "AN?A+?=?"}, "in each place"),
        ({"pattern": "TWO+TWO=?"}, "repeats a word"),
        ({"pattern": "?+?=SUN", "sum": "MOON"}, "comes to SUN"),
        ({"pattern": "?+?=?", "kind": "product"}, "not of the kind product"),
        ({"require": ["Christopher", "Max"]}, "12 different letters"),
        ({"require": ["a", "an", "and", "ant"]}, "max_addends=3"),
        ({"require": ["Mary Ann"]}, "one word"),
    ],
)
def test_what_cannot_be_placed_is_refused_with_the_reason(options, cause):
    with pytest.raises(sendmore.BadInput, match=cause):
        sendmore.generate(["send"], **options)
