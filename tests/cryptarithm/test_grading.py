"""Levels, effort, extra clues, and what is remembered of them."""

import random
import sqlite3
import subprocess
import sys
from dataclasses import replace
from itertools import combinations, product
from string import ascii_uppercase

import pytest

from sendmore import BadInput, Puzzle, solve
from sendmore.cryptarithm import grade_store, grading
from sendmore.cryptarithm.deduction import sums
from sendmore.cryptarithm.deduction.masks import mask_of, values_of
from sendmore.cryptarithm.grading import LEVELS, at_level, explain, grade, grade_within, pattern_of
from sendmore.cryptarithm.repair import fewest_clues
from true_equations import KIND_NAMES, equation, random_words

KNOWN = {
    "TO+GO=OUT": "beginner",
    "DEER+EEL=HORSE": "easy",
    "BEAR+RABBIT=TURTLE": "easy",
    "ABCD*4=DCBA": "easy",
    "SEND+MORE=MONEY": "medium",
    "COUNT-COIN=SNUB": "medium",
    "MAD*SET=WAS+HAT+EAR=TREES": "medium",
    "HEALTH+CARE=SYSTEM": "hard",
    "PI*R*R=AREA": "hard",
    "LOOSE+FISCAL=POLICY": "fiendish",
    "SAVE*TAX=DOLLARS": "fiendish",
}


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    """Where grades are remembered; nothing is there yet."""
    monkeypatch.setenv("SENDMORE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / f"grades-{grade_store.VERSION}.sqlite"


def puzzle_of(text, base=10, clues=None):
    solved = solve(text, base, clues=clues)
    *others, last = solved.words
    return Puzzle(
        kind=solved.kind,
        addends=tuple(others),
        sum=last,
        base=base,
        unique=solved.solution_count == 1,
        solutions=solved.solutions,
        clues=clues or {},
    )


def unique_puzzles(kind, count):
    """Random ones, with a clue where it takes one."""
    rng, puzzles = random.Random(kind), []
    while len(puzzles) < count:
        words = random_words(rng, kind, 10, 4 if kind in ("addition", "subtraction") else 2)
        if 4 < len(set("".join(words))) < 9 and (kind != "product" or len(words) == 3):
            clues = fewest_clues(text := equation(kind, words))
            puzzles += [puzzle_of(text, clues=clues)] if len(clues) < 2 else []
    return puzzles


def forbid_grading(monkeypatch):
    monkeypatch.setattr(grading, "Grader", None)


def test_a_sums_supports_are_those_of_trying_every_way():
    rng = random.Random(1)
    for _ in range(1500):
        factors = tuple(rng.choices([1, 1, -1, 2, -6], k=rng.randint(0, 5)))
        letters = rng.randint(0, len(factors))
        total = sums.Sum(factors, (1 << letters) - 1, rng.randint(-6, 6))
        masks = tuple(rng.randrange(1, 64) for _ in factors)
        ways = [
            way
            for way in product(*map(values_of, masks))
            if len(set(way[:letters])) == letters
            and sum(map(int.__mul__, factors, way)) == -total.constant
        ]
        exact = tuple(map(mask_of, zip(*ways, strict=True))) if ways else None
        assert sums.supports(total, masks, 10**6) == exact
        assert list(sums.ways(total, masks)) == ways
        if exact:
            bounds = sums.within_bounds(total, masks)
            assert all(not mask & ~loose for mask, loose in zip(exact, bounds, strict=True))


def test_levels_and_effort_climb_together():
    grades = [grade(puzzle_of(text)) for text in KNOWN]
    assert [found.level for found in grades] == list(KNOWN.values())
    assert [g.level for g in sorted(grades, key=lambda g: g.effort)] == list(KNOWN.values())
    assert grades[1].effort < grades[2].effort  # ten steps, and fourteen
    assert (grades[0].difficulty, grades[0].is_beginner, grades[1].is_beginner) == (
        "easy",
        True,
        False,
    )


def dead_ends(steps):
    return sum(max(dead_ends(case.steps), 1) for step in steps for case in step.cases)


@pytest.mark.parametrize("kind", KIND_NAMES)
def test_the_level_is_that_of_the_explanation(kind):
    for puzzle in unique_puzzles(kind, 15):
        found, solved = grade(puzzle), solve(puzzle, explain=True)
        assert (found.difficulty, found.is_beginner) == (solved.difficulty, solved.beginner)
        assert explain(puzzle) == solved.steps
        cases = dead_ends(solved.steps)
        levels = ["fiendish"] if cases > 8 else ["hard"] if cases > 2 else ["medium"]
        assert found.difficulty in (levels if cases else ["easy", "medium"])


@pytest.mark.parametrize("order", [LEVELS, LEVELS[::-1]], ids=["upwards", "downwards"])
def test_giving_up_early_gives_the_same_answers(order):
    for text, own in KNOWN.items():
        puzzle = puzzle_of(text)
        for level in order:
            has_it = level == own or (level, own) == ("easy", "beginner")
            assert bool(grade_within(puzzle, [level])) == has_it
    with pytest.raises(BadInput, match="tricky is not a level"):
        grade_within(puzzle, ["tricky"])


@pytest.mark.parametrize("kind", KIND_NAMES)
def test_a_beginner_gets_short_words_and_a_digit_at_every_step(kind):
    eased = [at_level(puzzle, ["beginner"]) for puzzle in unique_puzzles(kind, 20)]
    assert any(eased)
    for puzzle in filter(None, eased):
        answer = solve(puzzle, explain=True).to_dict()
        assert (answer["difficulty"], answer["beginner"]) == ("easy", True)
        assert len(answer["steps"]) <= 6 and all(step["fixes"] for step in answer["steps"])
        assert max(map(len, puzzle.words)) <= 5
        assert len(puzzle.clues) <= min(len(puzzle.letters) // 2, len(puzzle.letters) - 3)


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("SEND+MORE=MONEY", "beginner"),
        ("LOOSE+FISCAL=POLICY", "easy"),
        ("LOOSE+FISCAL=POLICY", "medium"),
        ("SAVE*TAX=DOLLARS", "medium"),
    ],
)
def test_no_fewer_clues_reach_the_level(text, level):
    puzzle = puzzle_of(text)
    eased, (way,) = at_level(puzzle, [level]), puzzle.solutions
    assert grade(eased).level == level and eased.clues.items() <= way.items()
    for size in range(len(eased.clues)):
        for given in combinations(way.items(), size):
            assert grade(replace(puzzle, clues=dict(given))).level != level


def test_clues_are_kept_and_never_make_a_puzzle_harder():
    given = puzzle_of("TWO+TWO=FOUR", clues={"O": 7})
    assert at_level(given, ["beginner"]).clues["O"] == 7
    assert at_level(given, LEVELS) is given
    assert at_level(puzzle_of("TO+GO=OUT"), ["hard"]) is None
    assert at_level(puzzle_of("BEAR+RABBIT=TURTLE"), ["beginner"]) is None


def test_a_puzzle_needs_one_solution():
    several = puzzle_of("TWO+TWO=FOUR")
    with pytest.raises(BadInput, match="several solutions"):
        grade(several)
    with pytest.raises(BadInput, match="another solution"):
        grade(replace(several, unique=True, solutions=several.solutions[:1]))


def test_puzzles_that_give_each_other_away_share_a_pattern():
    def pattern(text):
        return pattern_of(puzzle_of(text))

    assert pattern("SEND+MORE=MONEY") == pattern("MORD+SENE=MONEY") == pattern("COUNT-COIN=SNUB")
    assert pattern("SAVE*TAX=DOLLARS") == pattern("TIP*WINE=COLLIDW")
    assert len(set(map(pattern, KNOWN))) == len(KNOWN) - 1
    assert pattern("TO+GO=OUT") != pattern_of(puzzle_of("TO+GO=OUT", 11))


def test_what_is_remembered_serves_any_names_of_the_letters(monkeypatch):
    names = str.maketrans(ascii_uppercase, ascii_uppercase[::-1])
    text = "LOOSE+FISCAL=POLICY"
    found, eased = grade(puzzle_of(text)), at_level(puzzle_of(text), ["easy"])
    forbid_grading(monkeypatch)
    renamed = puzzle_of("FISCAL+LOOSE=POLICY".translate(names))
    assert grade(renamed) == found
    assert at_level(renamed, ["easy"]).clues == {
        letter.translate(names): digit for letter, digit in eased.clues.items()
    }


def test_clues_and_leading_zeros_are_graded_apart():
    classic = puzzle_of("SEND+MORE=MONEY")
    assert grade(classic).level == "medium" != grade(replace(classic, clues={"N": 6})).level
    with pytest.raises(BadInput, match="another solution"):
        grade(classic, leading_zeros=True)


def test_processes_share_the_store(monkeypatch):
    script = (
        "import sys; from sendmore import Puzzle; from sendmore.cryptarithm.grading import grade\n"
        "for line in sys.argv[1:]: grade(Puzzle.from_json(line))"
    )
    puzzles = unique_puzzles("addition", 20)
    lines = [puzzle.to_json() for puzzle in puzzles]
    others = [subprocess.Popen([sys.executable, "-c", script, *lines]) for _ in range(2)]
    assert [other.wait() for other in others] == [0, 0]
    forbid_grading(monkeypatch)
    assert all(grade(puzzle).level in LEVELS for puzzle in puzzles)


def test_a_damaged_store_is_made_again(store, monkeypatch):
    store.parent.mkdir()
    store.write_bytes(b"not a database" * 500)
    classic = puzzle_of("SEND+MORE=MONEY")
    assert grade(classic).level == "medium"
    for junk in ("{", '["easy"]', '["trivial", 1.5]', None):
        connection = sqlite3.connect(store, isolation_level=None)
        assert connection.execute("UPDATE grades SET value = ?", [junk]).rowcount == 1
        connection.close()
        assert grade(classic).level == "medium"
    forbid_grading(monkeypatch)
    assert grade(classic).level == "medium"


def test_grading_needs_no_store(store):
    store.parent.write_text("a file, where the folder should be")
    assert at_level(puzzle_of("SEND+MORE=MONEY"), ["beginner"]).clues
