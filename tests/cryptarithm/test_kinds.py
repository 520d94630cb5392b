"""The searches for subtractions, products, long multiplications and doubly-true sums."""

import random
from dataclasses import replace
from itertools import combinations, combinations_with_replacement, product

import pytest

import brute_force
import brute_kinds
from brute_kinds import completed, spelled, words_with_true_puzzles
from searching import assert_matches, checked_shards, find
from sendmore.cryptarithm.search import number_sums
from sendmore.cryptarithm.search.bulk_output import Formatter
from sendmore.cryptarithm.search.multiplication import long_search, products, sieve
from sendmore.display.puzzle_text import as_text, in_digits
from sendmore.kinds.number_words import number_words
from sendmore.kinds.pattern import Pattern, read_pattern
from sendmore.kinds.table import KINDS
from sendmore.rules import Rules

WORD_KINDS = ["subtraction", "product", "long_multiplication"]
LONG, DOUBLY_TRUE = KINDS["long_multiplication"], KINDS["doubly_true"]


def random_case(seed, kind):
    """Words, and rules whose fixed words are mostly those of a true puzzle."""
    chance = random.Random(seed)
    base = chance.randint(2, 5)
    operands = 2 if kind == "long_multiplication" else chance.choice([2, 2, 3])
    words = words_with_true_puzzles(seed, kind, base, operands=operands)
    rules = Rules(
        kind=KINDS[kind],
        base=base,
        max_addends=operands,
        repeat_words=chance.random() < 0.6,
        leading_zeros=chance.random() < 0.3,
        all_digits=chance.random() < 0.2,
    )
    if seed % 2 and (models := sorted(find(words, replace(rules, unique=False)))):
        terms = read_pattern(chance.choice(models)).words
        places = tuple(word if chance.random() < 0.3 else None for word in terms)
        rules = replace(
            rules,
            require=tuple(dict.fromkeys(chance.sample(terms, chance.randint(0, 2)))),
            pattern=Pattern(kind, places) if chance.random() < 0.5 else None,
            sum=terms[rules.kind.result] if chance.random() < 0.3 else None,
        )
    return words, rules


@pytest.mark.parametrize("kind", WORD_KINDS)
def test_settings_in_combination_match_brute_force(kind):
    with_puzzles = 0
    for seed in range(50):
        words, rules = random_case(seed, kind)
        expected = brute_kinds.solvable(words, rules)
        assert_matches(words, rules, expected)
        with_puzzles += bool(expected)
    assert with_puzzles > 25


@pytest.mark.parametrize("kind", WORD_KINDS)
@pytest.mark.parametrize("base", [7, 10, 11, 16])
def test_larger_bases_match_brute_force(kind, base):
    words = spelled(completed(kind, [base * 3 + 3, base * 5 + 3], base), base)
    words += ["DF", "ADD"] if base < 11 else []
    rules = Rules(kind=KINDS[kind], base=base)
    expected = brute_kinds.solvable(words, rules)
    assert expected
    assert_matches(words, rules, expected)


@pytest.mark.parametrize(
    ("kind", "base", "operands"),
    [
        ("product", 10, [918273645546372, 876543210123456]),
        ("product", 10, [9182736455, 8765432101, 9988771234]),
        ("product", 16, [0xF1E2D3C4B5A6978 << 36 | 0x1221, 0xE0E0E0]),
        ("long_multiplication", 10, [918273645546372819012345678, 973]),
        ("long_multiplication", 16, [0xF1E2D3C4B5A69788FEDCBA98765, 0xE3D]),
        ("subtraction", 16, [0xF1E2D3C4B5A69788FEDCBA9876543, 0xEDCBA9876543210F0E1D2C3B4A596F]),
    ],
)
def test_thirty_letters_do_not_overflow(kind, base, operands):
    words = spelled(completed(kind, operands, base), base)
    rules = Rules(kind=KINDS[kind], base=base, min_addends=len(operands), max_addends=len(operands))
    (puzzle,) = find(words, rules).values()
    assert max(map(len, puzzle.words)) == 30
    assert puzzle.solutions == [{x: ord(x) - ord("A") for x in puzzle.letters}]
    longest = max(words, key=len)
    wrong = longest[0] + ("A" if longest[1] != "A" else "B") + longest[2:]
    assert not find([*(set(words) - {longest}), wrong], rules)


@pytest.mark.parametrize("kind", WORD_KINDS)
def test_alphabets_larger_than_a_mask(kind):
    alphabet = [chr(0xAC00 + n) for n in range(200)]
    words = {"".join(alphabet[n : n + 8]) for n in range(0, 200, 8)}
    for step in (16, 32):
        words.update(spelled(completed(kind, [47, 17], 5), 5, alphabet[::step]))
    rules = Rules(kind=KINDS[kind], base=5)
    expected = brute_kinds.solvable([word for word in words if len(word) < 8], rules)
    assert expected
    assert_matches(words, rules, expected)


@pytest.mark.parametrize("kind", WORD_KINDS)
def test_clues_are_the_fewest_and_leave_one_solution(kind):
    pairs = [(2, 15), (3, 8), (7, 15)]
    words = sorted({word for pair in pairs for word in spelled(completed(kind, pair, 6), 6)})
    rules = Rules(kind=KINDS[kind], base=6, max_clues=1, repeat_words=True)
    expected, puzzles = brute_kinds.solvable(words, rules), find(words, rules)
    needed = {name: brute_force.fewest_clues(ways) for name, ways in expected.items()}
    assert {name: len(p.clues) for name, p in puzzles.items()} == {
        name: count for name, count in needed.items() if count <= 1
    }
    assert any(puzzle.clues for puzzle in puzzles.values())
    for name, puzzle in puzzles.items():
        assert puzzle.solutions == [w for w in expected[name] if puzzle.clues.items() <= w.items()]


@pytest.mark.parametrize("kind", WORD_KINDS)
@pytest.mark.parametrize(
    "options", [{"max_clues": 1, "max_addends": 3}, {"unique": False, "max_listed": 2, "base": 12}]
)
def test_bulk_formats_match_the_plain_ones(kind, options):
    rules = Rules(kind=KINDS[kind], repeat_words=True, **options)
    numbers = [n for pair in [(23, 14), (7, 235)] for n in completed(kind, pair, rules.base)]
    word_table, _, shards = checked_shards(set(spelled(numbers, rules.base, "ÖẸßAЖBCDEFGH")), rules)
    formatter = Formatter(word_table, rules.base, rules.kind)
    puzzles = [p for shard in shards for p in shard.found.puzzles(word_table.words, rules)]
    assert len(puzzles) > 1
    jsonl = b"".join(formatter.jsonl(shard.found).tobytes() for shard in shards).decode()
    assert jsonl == "".join(puzzle.to_json() + "\n" for puzzle in puzzles)
    text = b"".join(formatter.text(shard.found).tobytes() for shard in shards).decode()
    assert text == "".join(map(as_text, puzzles))


@pytest.mark.parametrize(
    ("equation", "answer"),
    [
        ("MONEY-MORE=SEND", "10652 - 1085 = 9567"),
        ("SAVE*TAX=DOLLARS", "2348 × 639 = 1500372"),
        ("MAD*SET=WAS+HAT+EAR=TREES", "198 × 234 = 792 + 594 + 396 = 46332"),
        ("PI*R*R=AREA", "96 × 7 × 7 = 4704"),
    ],
)
def test_known_answers(equation, answer):
    kind, words = read_pattern(equation)
    rules = Rules(kind=KINDS[kind], max_addends=len(words) - 1, repeat_words=True)
    puzzle = find(set(words), rules)[equation]
    assert in_digits(puzzle.words, puzzle.solutions[0], kind) == answer


@pytest.mark.parametrize(
    ("base", "count", "rows_a_try"),
    [(10, 24, 150), (10, 9, 0), (8, 30, 0), (8, 30, 5), (7, 40, 1e9)],
)
@pytest.mark.parametrize("leading_zeros", [False, True])
def test_the_sieve_agrees_with_solving_one_at_a_time(
    base, count, rows_a_try, leading_zeros, monkeypatch
):
    """The cheaper a try of the digits is said to be, the deeper the endings."""
    monkeypatch.setattr(sieve, "ROWS_A_TRY", rows_a_try)
    chance, letters = random.Random(base + count), "ETAONISRHDLU"[: base + 1]
    lengths = [3, 4, 7, 4, 8, 2, 5, 6, 9, 1] * 4
    words = {"".join(chance.choices(letters, k=length)) for length in lengths[:count]}
    rules = Rules(kind=KINDS["product"], base=base, leading_zeros=leading_zeros, repeat_words=True)
    sifted = find(words, rules)
    monkeypatch.setattr(products, "can_sift", lambda *_: False)
    assert sifted
    assert sifted == find(words, rules)


def test_long_multiplications_are_the_products_whose_rows_are_words():
    """There are enough words for sets of several vectors, and options of several chunks."""
    chance = random.Random(1)
    words = {"".join(chance.choices("ETAONIS", k=chance.randint(3, 4))) for _ in range(1000)}
    words |= {"TREES", "STONE", "ONION", "NOISE", "TASTE"}
    options = {"base": 6, "unique": False, "max_listed": 1000}
    rules, expected = Rules(kind=KINDS["product"], **options), set()
    for puzzle in find(words, rules).values():
        for factors, way in product([puzzle.words[:2], puzzle.words[1::-1]], puzzle.solutions):
            values = [int("".join(str(way[x]) for x in word), 6) for word in factors]
            partials = completed("long_multiplication", values, 6)[2:-1]
            if len({0, values[0], *partials}) == len(partials) + 2:
                for rows, _ in brute_kinds.spellings(words, partials, way, rules):
                    if factors[1] not in rows:
                        expected.add(LONG.id_of([*factors, *rows, puzzle.sum]))
    assert len(expected) > 30
    assert find(words, Rules(kind=LONG, **options)).keys() == expected


def test_a_multiplicand_with_more_layouts_or_options_than_room_loses_none(monkeypatch):
    words = words_with_true_puzzles(3, "long_multiplication", 6, longest=2, puzzles=8)
    expected = find(words, rules := Rules(kind=LONG, base=6, unique=False))
    monkeypatch.setattr(long_search, "_USUAL_LAYOUTS", 1)
    monkeypatch.setattr(long_search, "_USUAL_OPTIONS", 1)
    assert len(expected) > 20
    assert find(words, rules) == expected


@pytest.mark.parametrize("seed", range(12))
def test_doubly_true_sums_are_the_additions_whose_values_add_up(seed, monkeypatch):
    monkeypatch.setattr(number_sums, "_ROWS_AT_ONCE", 2)
    chance, language = random.Random(seed), ["en", "fr", "de", "es", "it", "pt"][seed % 6]
    values, repeat = number_words(language, 12), seed % 3 > 0
    rules = Rules(
        kind=DOUBLY_TRUE,
        language=language,
        up_to=12,
        max_addends=4,
        repeat_words=repeat,
        require=tuple(chance.sample(list(values)[:6], seed // 5)),
    )
    choose = combinations_with_replacement if repeat else combinations
    true_sums = [
        (*addends, total)
        for count in rules.addend_counts
        for addends in choose(sorted(values), count)
        for total, value in values.items()
        if sum(map(values.get, addends)) == value
        and (repeat or total not in addends)
        and set(rules.require) <= {*addends, total}
    ]
    rules = replace(rules, unique=False, leading_zeros=seed % 4 == 3)
    additions = find(values, replace(rules, kind=KINDS["addition"]))
    names = set(map(DOUBLY_TRUE.id_of, true_sums))
    assert find(values, rules) == {name: additions[name] for name in names & additions.keys()}
    assert checked_shards(values, rules)[1].combinations == len(true_sums)


def test_the_published_counts_of_doubly_true_sums():
    rules = Rules(kind=DOUBLY_TRUE, repeat_words=True, max_addends=5)
    puzzles = find(rules.own_words, rules)
    assert len(puzzles) == 42
    assert {"FORTY+TEN+TEN=SIXTY", "THIRTY+THIRTY+TWENTY+TWENTY=HUNDRED"} < puzzles.keys()
    rules = Rules(kind=DOUBLY_TRUE, up_to=500, max_addends=12)
    assert len(find(rules.own_words, rules)) == 12


@pytest.mark.parametrize(
    ("language", "up_to", "word", "value"),
    [
        ("en", None, "HUNDRED", 100),
        ("en", 101, "ONEHUNDREDONE", 101),
        ("fr", None, "QUATREVINGTS", 80),
        ("fr", 21, "VINGTETUN", 21),
        ("fr", None, "ZÉRO", 0),
        ("de", None, "HUNDERT", 100),
        ("de", None, "DREIßIG", 30),
        ("es", None, "CIEN", 100),
        ("it", 23, "VENTITRÉ", 23),
    ],
)
def test_number_words(language, up_to, word, value):
    assert number_words(language, up_to)[word] == value
