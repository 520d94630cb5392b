import json
import random
from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import brute_force
import sendmore
from running import without
from sendmore import BadInput, solve
from sendmore.rules import Rules

CLASSIC = {"S": 9, "E": 5, "N": 6, "D": 7, "M": 1, "O": 0, "R": 8, "Y": 2}


@pytest.mark.parametrize(
    "typed",
    [
        "SEND+MORE=MONEY",
        " send + more == Money ",
        "MONEY − MORE = SEND",
        "money = (send)\n+\u00a0[more];",
        "\ufeffSEND＋MORE＝MONEY",
        "2 × (SEND + MORE) = MONEY * 2",
        "(SEND + MORE) ÷ MONEY = 1",
    ],
)
def test_a_puzzle_as_people_type_it(typed):
    assert solve(typed).solutions == [CLASSIC]


@pytest.mark.parametrize(
    ("equation", "base", "count"),
    [
        ("1C + 70 = 8C", 10, 10),
        ("PI * R² = AREA", 10, 1),
        ("A / B = 1 / 2", 10, 4),
        ("7 / A = B", 10, 2),
        ("2 ^ 3 ^ 2 = 512", 10, 1),
        ("-2 ^ 2 = 0 - 4", 10, 1),
        ("A ^ (1 / 2) = B", 10, 2),
        ("A / 0 = B", 10, 0),
        ("A + B = C; A - B = 1", 10, 4),
        ("A + B = C + D = 3", 10, 8),
        ("ОДИН + ОДИН = МНОГО", 10, 1),
        ("e\u0301 + É = ß", 10, 4),
        ("A + A = BC", 2, 0),
        ("A + B = 10", 36, 34),
        ("ABCDEFGHIJ = ABCDEFGHIJ", 10, 3_265_920),
        pytest.param(f"{'AB' * 3000} + {'BA' * 3000} = {'C' * 6000}", 10, 32, id="long"),
    ],
)
def test_counts(equation, base, count):
    assert solve(equation, base).solution_count == count


def test_listing_is_cut_but_the_count_is_not():
    solved = solve("TWO + TWO = FOUR", max_listed=3)
    assert (solved.solution_count, len(solved.solutions)) == (7, 3)
    assert solve("TWO + TWO = FOUR", clues={"w": 2}).solution_count == 1
    assert solve("SEND + MORE = MONEY", leading_zeros=True).solution_count == 25


@pytest.mark.parametrize(
    ("equation", "reason"),
    [
        ("ABCDEF + GHIJK = ABCDEF", "11 different letters"),
        ("ABC + A = BC", "shorter than an addend"),
        ("A + B = CDE", "too long"),
        ("1 + 1 = 3", "it is false"),
    ],
)
def test_says_why_there_is_no_solution(equation, reason):
    assert reason in solve(equation).reason


@pytest.mark.parametrize(
    ("equation", "message"),
    [
        ("SEND + + MORE = MONEY", "column 8: expected a word"),
        ("SEND MORE = MONEY", "column 6: expected an operator"),
        ("SEND + MORE", "column 12: expected an operator or ="),
        ("A = (B + C", r"column 11: expected an operator or \)"),
        ("A = B)", "column 6: this bracket was never opened"),
        ("__import__('os') = A", "column 1: _ is not a letter"),
        ("", "column 1"),
        ("A\udce9 = B", "column 2"),
        ("(" * 500 + "A" + ")" * 500 + " = B", "nested only 50 deep"),
        ("9 ^ 9 ^ 9 ^ 9 = A", "over 30,000 digits"),
        ("A ^ B ^ C ^ D = E", "over 30,000 digits"),
        pytest.param("A+" * 60_000 + "A=B", "over 100,000 characters", id="long"),
    ],
)
def test_mistakes_and_limits_are_named(equation, message):
    with pytest.raises(BadInput, match=message):
        solve(equation)


def test_an_enormous_count_meets_its_limit(monkeypatch):
    monkeypatch.setattr("sendmore.cryptarithm.equations.linear.MAX_STATES", 1000)
    monkeypatch.setattr("sendmore.cryptarithm.equations.modular.MAX_OPERATIONS", 100_000)
    for sign in "+*":
        with pytest.raises(BadInput, match="the limit"):
            solve(f"ABCDEFG {sign} HIJKLMN = OPQRSTU", 36)


def random_term(rng, depth):
    """Its text, its words, and a function that gives its value."""
    if not depth or rng.random() < 0.3:
        word = "".join(rng.choices("ABCDABCD1", k=rng.choice([1, 1, 2, 3])))
        return word, [word], lambda number: Fraction(number(word))
    sign = rng.choice("++--**/^")
    left, left_words, f = random_term(rng, depth - 1)
    if sign == "^":
        power = rng.choice("2AB")
        return f"({left})^{power}", [*left_words, power], lambda n: f(n) ** n(power)
    right, right_words, g = random_term(rng, depth - 1)
    apply = {"+": "__add__", "-": "__sub__", "*": "__mul__", "/": "__truediv__"}[sign]
    text = f"({left}){sign}({right})"
    return text, left_words + right_words, lambda n: getattr(f(n), apply)(g(n))


def count_by_trying(words, left, right, base):
    letters, count = sorted(set("".join(words)) - set("12")), 0
    for digits in permutations("0123456789"[:base], len(letters)):
        table = str.maketrans(dict(zip(letters, digits, strict=True)))

        def number(word, table=table):
            return int(word.translate(table), base)

        if not any(len(word) > 1 and word.translate(table)[0] == "0" for word in words):
            try:
                count += left(number) == right(number)
            except ZeroDivisionError:
                continue
    return count


def test_any_equation_agrees_with_trying_every_way():
    rng, solvable = random.Random(7), 0
    for _ in range(600):
        base = rng.randint(4, 6)
        (left, some, f), (right, others, g) = random_term(rng, 2), random_term(rng, 1)
        expected = count_by_trying(some + others, f, g, base)
        assert solve(f"{left}={right}", base).solution_count == expected, (left, right, base)
        solvable += bool(expected)
    assert solvable > 50


@settings(max_examples=1500, derandomize=True, deadline=None, database=None)
@given(st.text("AB1 0+-*/^()=;²×é\u0301\u200b", max_size=14) | st.text(max_size=8), st.booleans())
def test_any_text_gets_an_answer_or_a_message(text, explain):
    try:
        solved = solve(f"{text}=AB" if len(text) % 2 else text, explain=explain)
    except BadInput as error:
        assert str(error)
    else:
        assert bool(solved.solutions) == bool(solved.solution_count) != bool(solved.reason)


def test_the_command(cli):
    light = without("ray", "numba", "numpy")
    assert (
        "9567 + 1085 = 10652\n1 solution" in cli("solve", "send + more = money", program=light).out
    )
    answer = json.loads(cli("solve", "-A+B=C", "--base", "4", "--json").out)
    assert answer["solution_count"] == len(answer["solutions"]) == 2
    explained = json.loads(cli("solve", "SEND+MORE=MONEY", "--explain", "--json").out)
    assert (explained["steps"][0]["fixes"], explained["difficulty"]) == ({"M": 1}, "medium")
    assert "\n  A+=B\n    ^" in cli("solve", "A+=B", status=2).err
    assert "no option --explian" in cli("solve", "A=B", "--explian", status=2).err


def test_the_iterator_over_a_word_list():
    words = "send more money lend sent note mend".split()
    found = {puzzle.id: puzzle.solutions for puzzle in sendmore.find_puzzles(words)}
    expected = brute_force.solvable([word.upper() for word in words], Rules())
    assert found == {name: ways for name, ways in expected.items() if len(ways) == 1}
    assert found["MORE+SEND=MONEY"] == [CLASSIC]
    with pytest.raises(BadInput, match="base"):
        sendmore.find_puzzles(words, base=99)
    with pytest.raises(BadInput, match="DON'T"):
        sendmore.find_puzzles(["don't"])


def test_every_public_name_loads():
    assert all(getattr(sendmore, name) for name in sendmore.__all__)
