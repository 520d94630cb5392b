import random
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest

import brute_force
from searching import assert_matches, checked_shards, find, words_with_true_sums
from sendmore import find_puzzles
from sendmore.cryptarithm.search import additions, column_codes, operand_plan
from sendmore.cryptarithm.search.additions import AdditionSearch
from sendmore.cryptarithm.search.bulk_output import Formatter
from sendmore.cryptarithm.search.distinct_patterns import number_patterns
from sendmore.cryptarithm.search.shards import Listed
from sendmore.cryptarithm.search.word_table import WordTable
from sendmore.display.puzzle_text import as_text, in_digits
from sendmore.puzzle import Puzzle
from sendmore.rules import Rules
from sendmore.words.dictionary import common_words


def assert_matches_brute_force(words, rules):
    expected = brute_force.solvable(words, rules)
    assert_matches(words, rules, expected)
    return len(expected)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("lengths", [(1, 2), (1, 5), (18, 20), (27, 29)])
def test_two_addends_in_base_ten(seed, lengths):
    words = words_with_true_sums(seed, lengths=lengths, sums=2)
    assert_matches_brute_force(words, Rules(repeat_words=seed == 0))


@pytest.mark.parametrize("base", range(2, 17))
def test_every_base(base):
    lengths = (1, 4) if base <= 10 else (1, 2)
    words = words_with_true_sums(base, base=base, lengths=lengths, sums=3 if base < 9 else 1)
    assert assert_matches_brute_force(words, Rules(base=base, repeat_words=base < 6))


def test_thirty_letters_in_base_sixteen_do_not_overflow():
    first, second = 0xF1E2D3C4B5A69788FEDCBA9876543, 0xEDCBA9876543210F0E1D2C3B4A596F
    cipher = str.maketrans("0123456789abcdef", "ABCDEFGHIJKLMNOP")
    words = [f"{number:x}".translate(cipher) for number in (first, second, first + second)]
    (puzzle,) = find(words, Rules(base=16)).values()
    assert puzzle.solutions == [dict(zip("ABCDEFGHIJKLMNOP", range(16), strict=True))]
    assert not find([words[0], words[1], words[2][:-1] + "A"], Rules(base=16))


@pytest.mark.parametrize("seed", range(24))
def test_settings_in_combination(seed):
    chance = random.Random(seed)
    base, addends = chance.randint(3, 7), chance.randint(2, 4)
    words = words_with_true_sums(seed, base=base, lengths=(1, 3), addends=addends, sums=2)
    rules = Rules(
        base=base,
        min_addends=chance.randint(2, addends),
        max_addends=addends,
        repeat_words=chance.random() < 0.4,
        leading_zeros=chance.random() < 0.4,
        all_digits=chance.random() < 0.3,
        sum=chance.choice([None, max(words, key=len)]),
    )
    assert_matches_brute_force(words, rules)
    assert checked_shards(words, rules)[1].combinations == sum(
        1 for _ in brute_force.all_combinations(words, rules)
    )


def test_twelve_addends():
    words = words_with_true_sums(1, base=6, lengths=(3, 4), addends=12, sums=1)
    assert assert_matches_brute_force(words, Rules(base=6, min_addends=12, max_addends=12))


@pytest.mark.parametrize("letters", [70, 200])
def test_alphabets_larger_than_a_mask(letters):
    alphabet = [chr(0xAC00 + n) for n in range(letters)]
    words = {"".join(alphabet[n : n + 7]) for n in range(0, letters, 7)}
    words |= set(words_with_true_sums(1, base=6, lengths=(2, 4), letters=alphabet[::8]))
    assert assert_matches_brute_force(sorted(words), Rules(base=6))
    assert_matches_brute_force(sorted(words), Rules(base=6, all_digits=True))


@pytest.mark.parametrize("leading_zeros", [False, True])
@pytest.mark.parametrize("ending", ["", "ATATATATA"])
def test_sifting_agrees_with_solving_one_at_a_time(ending, leading_zeros, monkeypatch):
    """Lists this long build deep tables; shared endings need every column to be compared."""
    monkeypatch.setattr(operand_plan, "GROUP_SIZE", 25)
    chance = random.Random(len(ending))
    stems = {"".join(chance.choices("ETAONISRHDLU", k=chance.randint(1, 6))) for _ in range(60)}
    words = [stem + ending[: chance.choice([0, 9])] for stem in sorted(stems)]
    rules = Rules(leading_zeros=leading_zeros)
    word_table = WordTable(words)
    pairs = combinations(range(len(words)), 2)
    terms = np.array([(a, b, c) for a, b in pairs for c in range(len(words))], np.int32)
    found = AdditionSearch(word_table, rules).check(Listed(terms)).found
    lines = Formatter(word_table, 10).jsonl(found).tobytes().splitlines()
    assert len(lines) > 5
    assert find(words, rules) == {puzzle.id: puzzle for puzzle in map(Puzzle.from_json, lines)}


def test_sums_share_a_number_only_if_they_have_one_pattern():
    """Short words repeat patterns, and long ones differ past what the memo holds."""
    chance = random.Random(1)
    words = {
        "".join(chance.choices("ABCD", k=chance.choice([1, 3, 5, 6, 7, 8]))) for _ in range(40)
    }
    spellings = WordTable(words).spellings
    marked = column_codes.mark(spellings, leading_zeros=False)
    terms = np.array(list(product(range(len(words)), repeat=3)), np.int32)
    each, distinct = np.zeros((2, spellings.letters.shape[1], len(terms) + 64), np.uint16)
    numbers = np.empty(len(terms), np.int64)
    column_codes.encode(marked, terms, each, np.empty(0, np.uint64))
    assert number_patterns(marked, terms, distinct, numbers) < len(terms)
    each = each[:, : len(terms)]
    is_end = each >= column_codes.END
    is_past_the_end = is_end.cumsum(axis=0) > is_end
    assert ((each == distinct[:, numbers]) | is_past_the_end).all()


def test_a_short_list_is_solved_without_the_sifters_tables(monkeypatch):
    words = common_words()[::20]
    sifted = find(words, Rules())
    monkeypatch.setattr(additions, "Sifter", None)
    assert len(sifted) > 20
    assert {puzzle.id: puzzle for puzzle in find_puzzles(words)} == sifted


@pytest.mark.parametrize(
    ("equation", "answer"),
    [
        ("MORE+SEND=MONEY", "1085 + 9567 = 10652"),
        ("FROM+THERE=OTHER", "7536 + 24959 = 32495"),
        ("WHAT+WITH=DADDY", "6837 + 6278 = 13115"),
        ("A+DEMOCRACY=GOOD", None),
    ],
)
def test_known_answers(equation, answer):
    puzzle = find(equation.replace("=", "+").split("+"), Rules()).get(equation)
    assert (puzzle and in_digits(puzzle.words, puzzle.solutions[0])) == answer


def test_long_words_with_four_addends():
    equation = "ARISTOCRATIC+PRESCRIPTION+PROSOPOPOEIA+PROTECTORATE=TRANSOCEANIC"
    words = equation.replace("=", "+").split("+")
    puzzle = find(words, Rules(min_addends=4, max_addends=4))[equation]
    assert puzzle.solutions == brute_force.solutions(words)


@pytest.mark.parametrize("most", [1, 2])
def test_clues_are_the_fewest_and_leave_one_solution(most):
    words = ["TWO", "SIX", "TEN", "ONE", "NINE", "TOO", "SENT"]
    expected = brute_force.solvable(words, Rules())
    puzzles = find(words, Rules(max_clues=most))
    needed = {name: brute_force.fewest_clues(ways) for name, ways in expected.items()}
    assert {name: len(p.clues) for name, p in puzzles.items()} == {
        name: count for name, count in needed.items() if count <= most
    }
    assert any(len(puzzle.clues) == most for puzzle in puzzles.values())
    for name, puzzle in puzzles.items():
        left = [way for way in expected[name] if puzzle.clues.items() <= way.items()]
        assert puzzle.unique
        assert puzzle.solutions == left


@pytest.mark.parametrize(
    "rules",
    [
        Rules(max_addends=3),
        Rules(unique=False, max_listed=2, max_clues=1, leading_zeros=True),
        Rules(unique=False, max_listed=1, base=12),
    ],
)
def test_bulk_formats_match_the_plain_ones(rules):
    words = ["ZWÖLF", "ELF", "ZWEI", "FÜLLE", "ẸLẸ́", "FLIEß", "I", "LEFZE"]
    word_table, _, shards = checked_shards(words, rules)
    formatter = Formatter(word_table, rules.base)
    jsonl = b"".join(formatter.jsonl(shard.found).tobytes() for shard in shards).decode()
    text = b"".join(formatter.text(shard.found).tobytes() for shard in shards).decode()
    puzzles = [Puzzle.from_json(line) for line in jsonl.splitlines()]
    assert puzzles
    assert jsonl == "".join(puzzle.to_json() + "\n" for puzzle in puzzles)
    assert text == "".join(map(as_text, puzzles))
    assert puzzles == [p for shard in shards for p in shard.found.puzzles(word_table.words, rules)]


def test_bulk_formats_show_a_judges_choice_order_and_scores():
    rules, scores = Rules(unique=False), np.array([0, 1, 0.25, 0.0001, 0.9999, 0.107])
    word_table, _, (shard,) = checked_shards(["TWO", "ONE", "TEN", "NOTE", "WON", "TOO"], rules)
    rows = np.arange(len(shard.found.terms))[::-2][: len(scores)]
    everything, found = list(shard.found.puzzles(word_table.words, rules)), shard.found.take(rows)
    expected = [
        replace(everything[row], addends=everything[row].addends[::-1], score=score)
        for row, score in zip(rows, scores.tolist(), strict=True)
    ]
    formatter, readings = Formatter(word_table, 10), found.terms[:, [1, 0, 2]]
    jsonl = formatter.jsonl(found, readings, scores).tobytes().decode()
    assert jsonl == "".join(puzzle.to_json() + "\n" for puzzle in expected)
    assert formatter.text(found, readings).tobytes().decode() == "".join(map(as_text, expected))
