import json
import random
from itertools import pairwise

import pytest

from brute_games import touch, traced_words
from sendmore import BadInput
from sendmore.games import squaredle
from sendmore.games.squaredle_board import read_board
from sendmore.games.words import word_list


def solve(rows, pattern=None, min_length=4, words=None):
    return squaredle.solve(rows, pattern, min_length, False, words and word_list(words))


def test_finds_what_following_every_path_finds():
    rng, total = random.Random(6), 0
    for _ in range(40):
        width = rng.randint(2, 4)
        rows = ["A" + "".join(rng.choices("ABCÉ.", k=width - 1)) for _ in range(rng.randint(2, 3))]
        words = ["".join(rng.choices("ABCÉ", k=rng.randint(2, 5))) for _ in range(300)]
        found = solve(rows, None, 3, words)["words"]
        expected = [word.lower() for word in traced_words(rows, 5) & set(words) if len(word) > 2]
        assert [entry["word"] for entry in found] == sorted(expected, key=lambda w: (len(w), w))
        for entry in found:
            path = entry["path"]
            assert "".join(rows[r][c] for r, c in path).lower() == entry["word"]
            assert len(set(map(tuple, path))) == len(path) and all(
                touch(*p) for p in pairwise(path)
            )
        total += len(found)
    assert total > 300


@pytest.mark.parametrize(
    "rows", [["st.", "ear"], ["ST_/EAR"], ["st. ear"], ["s t -\r\ne a r\n"], ["S T ⬛", "E A R"]]
)
def test_boards_as_people_paste_them(rows):
    assert read_board(rows)[1] == list("EAR")
    assert solve(rows) == solve(["st.", "ear"])


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["abc", "ab"], "row 2 has 2 tiles and row 1 has 3"),
        (["a1"], "row 1 has '1'"),
        ([".."], "no letters"),
        (["a" * 51] * 50, "at most 2,500 tiles"),
    ],
)
def test_bad_boards(rows, cause):
    with pytest.raises(BadInput, match=cause):
        solve(rows)


@pytest.mark.parametrize(
    ("typed", "board"),
    [
        (["perslatgsineters"], "P E R S/L A T G/S I N E/T E R S"),
        (["r e a o o d b m ."], "R E A/O O D/B M ."),
        (list("reaoodbmo"), "R E A/O O D/B M O"),
        (["quit", "ear", "sen"], "QU I T/E A R/S E N"),
        (["QUITEARSEN"], "QU I T/E A R/S E N"),
        (["Qu I T\nE A R"], "QU I T/E A R"),
        (["qu", "i", "t", "e"], "QU I/T E"),
        (["Quit", "Quaz"], "QU I T/QU A Z"),
        (["quit", "ears"], "Q U I T/E A R S"),
        (["Quit", "Ears"], "Q U I T/E A R S"),
        (["quitearse"], "Q U I/T E A/R S E"),
        (["[th]e(Qu)", "ins"], "TH E QU/I N S"),
    ],
)
def test_squares_and_long_tiles(typed, board):
    assert read_board(typed) == [row.split() for row in board.split("/")]


def test_a_qu_tile_is_used_whole():
    found = solve(["Quit", "ear"], min_length=3, words=["QUIT", "QUA", "QAT", "TAU", "AQUI"])
    assert {entry["word"]: entry["path"] for entry in found["words"]} == {
        "qua": [[0, 0], [1, 1]],
        "aqui": [[1, 1], [0, 0], [0, 1]],
        "quit": [[0, 0], [0, 1], [0, 2]],
    }


def test_one_row_is_never_read_in_silence(cli):
    assert "15 tiles make no square" in cli("squaredle", "perslatgsineter").err


def test_a_hopeless_search_meets_its_limit(monkeypatch):
    monkeypatch.setattr(squaredle, "MAX_STEPS", 1000)
    with pytest.raises(BadInput, match="steps"):
        solve(["baaaa", *["aaaaa"] * 3, "aaaab"], words=["A" * 20 + "BAB"])


def test_common_words_patterns_and_counts(cli):
    kinds = {entry["word"]: entry["common"] for entry in solve(["rea", "ood", "bmo"])["words"]}
    assert (kinds["boredom"], kinds["oread"]) == (True, False)
    matches = json.loads(cli("squaredle", "rea", "ood", "bmo", "--pattern", "B..e?", "--json").out)
    assert [entry["word"] for entry in matches["words"]] == ["booed", "bored"]
    counts = cli("squaredle", "rea/ood/bmo", "--counts").out
    assert "7 letters: b:1" in counts
    assert not kinds.keys() & set(counts.split())
