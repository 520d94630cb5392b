import json
import random
import subprocess
from math import inf

import pytest

from brute_games import hard_mode_allows, marks, wordle_total
from sendmore import BadInput
from sendmore.games.marks import mark
from sendmore.games.wordle import hints, tree, weighing
from sendmore.games.wordle.lists import choose_lists, lists_of
from sendmore.games.wordle.planner import Planner
from sendmore.games.words import matching, word_list


def listed(words):
    return word_list([word.upper() for word in words])


def hint(history, answers=None, guesses=None, hard=False):
    return hints.solve(
        history, hard, None, answers and listed(answers), guesses and listed(guesses)
    )


def random_words(rng, count, length, letters="ABCD"):
    """Alike enough to be hard to tell apart."""
    stem, words = rng.choices(letters, k=length), set()
    while len(words) < count:
        word = list(stem)
        for place in rng.sample(range(length), rng.randint(1, 3)):
            word[place] = rng.choice(letters)
        words.add("".join(word))
    return rng.sample(sorted(words), count)


def check_games(result, lists, is_hard):
    """The tree is a strategy that a player could follow."""
    assert sorted(result["games"]) == sorted(word.lower() for word in lists.answers)
    assert result["total_guesses"] == sum(map(len, result["games"].values()))
    replies = {}
    for answer, game in result["games"].items():
        assert (game[0], game[-1]) == (result["first"], answer)
        for turn, guess in enumerate(game):
            history = tuple((word, marks(word, answer)) for word in game[:turn])
            assert replies.setdefault(history, guess) == guess
            assert guess.upper() in lists.guesses
            assert not is_hard or all(hard_mode_allows(guess, *earlier) for earlier in history)


@pytest.mark.parametrize(
    "case",
    [
        "error elder g---g",
        "sease essay yyyy-",
        "added dread yy-yg",
        "lolly dolly -gggg",
        "femme xerox -g---",
        "dodge wedge --ggg",
    ],
)
def test_repeated_letters(case):
    guess, answer, expected = case.split()
    assert mark(guess, answer) == marks(guess, answer) == expected


def test_hard_mode_uses_letters_as_often_as_revealed():
    turn = hints.Turn("CECUM", mark("CECUM", "CYNIC"))
    assert (turn.marks, turn.allows("CANDY"), turn.allows("CONIC")) == ("g-y--", False, True)


@pytest.mark.parametrize("length", [3, 5, 6, 10, 11, 23])
def test_the_table_parts_answers_as_the_marks_do(length):
    words = random_words(random.Random(length), 70, length, "ABCÉΩ")
    planner = Planner(lists_of(words, []), True)
    for number, guess in enumerate(words):
        positions = list(planner.after(planner.start, number))
        shown = [{marks(guess, words[n]) for n in position.members} for position in positions]
        assert len(set.union(*shown)) == sum(map(len, shown)) == len(positions)
        for position, (own,) in zip(positions, shown, strict=True):
            bits = int.from_bytes(position.allowed.tobytes(), "little")
            allowed = sum(hard_mode_allows(word, guess, own) << n for n, word in enumerate(words))
            assert len(position.members) < 3 or bits == allowed


@pytest.mark.parametrize("is_hard", [False, True])
def test_trees_are_as_short_as_trying_everything(is_hard):
    rng = random.Random(8)
    for _ in range(60):
        words = random_words(rng, 20, rng.choice([3, 4, 5, 7, 12]), "ABCDEFG"[: rng.randint(3, 7)])
        lists = lists_of(words[: rng.randint(1, 16)], words)
        best = wordle_total(*lists, is_hard)
        for tries in (None, len(words)):
            result = tree.grow_tree(lists, is_hard, *tree.best_opening(lists, is_hard, tries))
            assert (result["total_guesses"], result["proven_optimal"]) == (best, True)
            check_games(result, lists, is_hard)
        result = tree.grow_tree(lists, is_hard, words[-1], True)
        assert result["total_guesses"] == wordle_total(*lists, is_hard, first=words[-1])
        check_games(result, lists, is_hard)


def test_six_guesses_are_kept_to_where_they_can_be():
    alike = [f"{letter}ILLS" for letter in "BDFGHKMP"]
    lists = lists_of(alike, ["BDFGH"])
    assert tree.grow_tree(lists, False, "BILLS", True)["worst"] <= 6
    assert wordle_total(*lists, True, first="BILLS") == inf
    lifted = tree.grow_tree(lists, True, "BILLS", True)
    assert (lifted["worst"], lifted["proven_optimal"]) == (8, False)
    for tries in (None, 9):
        assert tree.best_opening(lists, True, tries)[0] == "BDFGH"


def test_a_search_cut_short_is_not_called_proven(monkeypatch):
    monkeypatch.setattr(tree, "_PROOF_WORK", 1000)
    lists = choose_lists(None, None, 5)
    result = tree.grow_tree(lists, False, "SALET", True)
    check_games(result, lists, False)
    assert (result["proven_optimal"], result["worst"] <= 6) == (False, True)


@pytest.mark.parametrize("is_hard", [False, True])
def test_hints_play_as_well_as_the_tree(is_hard):
    everything = choose_lists(None, None, 5)
    answers, guesses = everything.answers[:150], everything.guesses[:900]
    lists, total = lists_of(answers, guesses), 0
    for answer in answers:
        history = []
        while not history or not history[-1].endswith("ggggg"):
            guess = hint(history, answers, guesses, is_hard)["guess"]
            history.append(f"{guess}:{marks(guess.upper(), answer)}")
        total += len(history)
    best = tree.grow_tree(lists, is_hard, *tree.best_opening(lists, is_hard))
    assert total == best["total_guesses"]


@pytest.mark.parametrize(
    "history",
    [
        ["salet:-y--g", "croup:yg---"],
        ["SALET:BYBBG CROUP:YGXXX"],
        ["salet", ".y..g", "croup = y g - - -"],
        ["salet ⬛🟨⬛⬛🟩\r\ncroup 🟦🟧⬜️⬜️⬜️"],
        ["salet:-y—g/croup:yg…"],
    ],
)
def test_marks_as_people_paste_them(history):
    assert hints.read_history(history) == [("SALET", "-y--g"), ("CROUP", "yg---")]


@pytest.mark.parametrize(
    ("history", "cause"),
    [
        (["salet:-y-g", "croup:-----"], "needs 5 marks, not 4"),
        (["salet:-y-rg"], "'r' is not a mark"),
        (["salet:-----", "cat:---"], "differ in length"),
        (["r2d2:----"], "one word of letters"),
    ],
)
def test_bad_histories(history, cause):
    with pytest.raises(BadInput, match=cause):
        hint(history)


def test_falls_back_on_all_allowed_words():
    answer = hint(["cigar:-----"], ["cigar", "rebut"], ["fuzzy", "mummy"])
    assert answer["candidates"] == ["fuzzy", "mummy"]
    assert "all allowed words" in answer["note"]


@pytest.mark.parametrize("word", "idiot moron vomit tried pesto retro intro biome clued".split())
def test_no_screen_or_ending_loses_a_candidate(word):
    assert word in hint([f"{word[:4]}q:gggg-"])["candidates"]


def test_every_allowed_word_that_fits_is_shown():
    answer = hint(["crane:-y-g-"])
    fitting = {w.lower() for w in matching(None, ".{5}") if marks("CRANE", w) == "-y-g-"}
    assert sorted(answer["candidates"] + answer["others"]) == sorted(fitting)
    assert "turns" in answer["others"] and "horny" in answer["candidates"]
    assert answer["guess"] == "rhino"


@pytest.mark.parametrize("answers", [["horny", "rhino"], ["horny", "rhino", "round", "burnt"]])
def test_a_polite_guess_is_advised_where_it_is_as_good(answers):
    answer = hint(["crane:-y-g-"], answers)
    assert (answer["candidates"], answer["guess"] != "horny") == (sorted(answers), True)


def test_a_coarse_guess_is_advised_where_it_is_better():
    answers = ["haaaa", "obbbb", "xxxxx", "horny"]  # only HORNY tells all the others apart
    assert hint(["zzzzz:-----"], [*answers, "cccyc"], answers)["guess"] == "horny"
    assert hint(["idiom:gggg-"])["guess"] == "idiot"


def test_candidates_are_listed_likeliest_first():
    answer = hint(["salet:-y--g"])
    order, chances = answer["candidates"], answer["chances"]
    assert order.index("about") < order.index("abaft") < order.index("krait")
    assert chances == sorted(chances, reverse=True) and sum(chances) == pytest.approx(1, abs=1e-3)


def least_weighed_cost(weights, guesses, only=None):
    """Tries every strategy."""
    costs = []
    for guess in [only] if only else guesses:
        parts = {}
        for word in weights.keys() - {guess}:
            parts.setdefault(marks(guess, word), {})[word] = weights[word]
        if weights not in parts.values():
            costs.append(sum(least_weighed_cost(part, guesses) for part in parts.values()))
    return sum(weights.values()) + min(costs)


def test_weighed_guesses_are_as_good_as_trying_everything():
    rng = random.Random(3)
    for _ in range(25):
        words = random_words(rng, 9, 7, "QXZJ")
        weights = {word: rng.choice([2, 10, 100]) for word in words[: rng.randint(2, 6)]}
        lists = lists_of(weights, words)
        guess = weighing.best_weighed_guess(lists, list(weights.values()), False, 6)
        assert least_weighed_cost(weights, words, guess) == least_weighed_cost(weights, words)


def test_only_contradictory_marks_are_called_so():
    for history in (["salet:g----", "short:-----"], ["salet:ggggy"], ["sassy:--y--"]):
        assert "contradict" in hint(history)["note"]
    assert "No word of the list" in hint(["qzqzq:ggggg"])["note"]
    rng = random.Random(2)
    for _ in range(500):
        answer, *guesses = random_words(rng, 4, 4)
        assert not list(hints._contradictions([hints.Turn(g, marks(g, answer)) for g in guesses]))


def test_lists_in_another_language_get_no_english_words():
    german = listed(["zwölf", "fünft", "müsli", "their"])
    assert set(choose_lists(german, None, None).guesses) == set(german.split())
    assert set(choose_lists(None, german, None).answers) == set(german.split())
    assert len(choose_lists(listed(["cigar"]), None, None).guesses) > 5000


def test_turn_by_turn(cli):
    (cli.folder / "words.txt").write_text("cigar rebut sissy humph awake".replace(" ", "\n"))
    arguments = ["--answers", "words.txt", "--guesses", "words.txt", "--interactive", "--json"]
    process = cli.start("wordle", "hint", *arguments, stdin=subprocess.PIPE)
    process.communicate(b"gg\nhumph:-----\nsissy:-----\nggggg\n")
    answers = [json.loads(line)["candidates"] for line in process.finish().out.splitlines()]
    assert list(map(len, answers)) == [5, 3, 1]
    assert "needs 5 marks" in process.err and process.err.endswith("Solved.\n")


def test_a_turn_can_be_undone(cli):
    (cli.folder / "words.txt").write_text("cigar rebut sissy humph awake".replace(" ", "\n"))
    arguments = ["--answers", "words.txt", "--guesses", "words.txt", "--interactive", "--json"]
    turns = "humph:----- sissy:ggg-g"
    process = cli.start("wordle", "hint", turns, *arguments, stdin=subprocess.PIPE)
    process.communicate(b"ggggg\nundo\nsissy:-----\nU\nundo\nundo\n")
    answers = [json.loads(line)["candidates"] for line in process.finish().out.splitlines()]
    assert list(map(len, answers)) == [0, 3, 1, 3, 5]
    assert "Took back sissy:ggg-g" in process.err and "no turn to undo" in process.err


def test_many_first_words_are_tried_on_ray(cli):
    everything = choose_lists(None, None, 5)
    lists = lists_of(everything.answers[:60], everything.guesses[:130])
    for name, words in zip(("answers", "guesses"), lists, strict=True):
        (cli.folder / name).write_text("\n".join(words))
    arguments = ["wordle", "tree", "--answers", "answers", "--guesses", "guesses", "--json"]
    alone, spread = (json.loads(cli(*arguments, *more).out) for more in ([], ["--tries", "all"]))
    assert spread["total_guesses"] == alone["total_guesses"]
    assert spread["proven_optimal"] and alone["proven_optimal"]
    assert not json.loads(cli(*arguments, "--tries", "3").out)["proven_optimal"]
