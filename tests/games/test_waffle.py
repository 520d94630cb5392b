import json
import random

import pytest

import brute_games
from sendmore import BadInput
from sendmore.games.waffle import game
from sendmore.games.waffle.board import marks_of, read_board
from sendmore.games.waffle.swapping import fewest_swaps
from sendmore.games.words import word_list

SOLUTION = "STAGE TBV ABOVE RVN TREAT".replace(" ", "")


def scrambled(solution, seed, share=2 / 3):
    """Some tiles stay where they are, as in the game."""
    rng, tiles = random.Random(seed), list(solution)
    moved = rng.sample(range(len(tiles)), int(len(tiles) * share))
    for place, letter in zip(moved, rng.sample([tiles[n] for n in moved], len(moved)), strict=True):
        tiles[place] = letter
    return "".join(tiles), marks_of("".join(tiles), solution)


def swapped(letters, swaps):
    tiles = list(letters)
    for one, other in swaps:
        tiles[one], tiles[other] = tiles[other], tiles[one]
    return "".join(tiles)


LETTERS, MARKS = scrambled(SOLUTION, 1)


def test_swaps_are_as_few_as_trying_everything():
    rng = random.Random(4)
    for _ in range(150):
        solution = "".join(rng.choices("ABCDE"[: rng.randint(3, 5)], k=7))
        letters = "".join(rng.sample(solution, 7))
        swaps = fewest_swaps(letters, solution)
        assert swapped(letters, swaps) == solution
        assert len(swaps) == brute_games.fewest_swaps(letters, solution)


def test_taking_a_short_cycle_first_can_be_wrong():
    """The triangle ABC shares an arrow with each of three others."""
    cycles = ["ABX", "BCY", "CAZ"]
    letters, solution = "".join(cycles), "".join(cycle[1:] + cycle[0] for cycle in cycles)
    assert len(fewest_swaps(letters, solution)) == 6


def test_every_grid_that_fits_is_found():
    rng, several = random.Random(5), 0
    for seed in range(60):
        words = sorted({"".join(rng.choices("ABCD", k=3)) for _ in range(24)})
        grids = list(brute_games.small_waffles(words))
        solution = rng.choice(grids)
        letters, marks = scrambled(solution, seed, 1)
        assert marks == brute_games.small_waffle_marks(letters, solution)
        same_tiles = [grid for grid in grids if sorted(grid) == sorted(letters)]
        expected = [
            g.lower() for g in same_tiles if brute_games.small_waffle_marks(letters, g) == marks
        ]
        answer = game.solve(letters, marks, word_list(words))
        assert sorted([answer["solution"], *answer["alternatives"]]) == sorted(expected)
        several += len(expected) > 1
    assert several


def test_a_deluxe_board():
    rows = ["CABINET", "AATR", "PUTTERS", "TTSI", "AMERICA", "IRSL", "NOYLESS"]
    solution = "".join(rows)
    letters, marks = scrambled(solution, 2)
    answer = game.solve(letters, marks, word_list(game._words_in(solution)))
    assert swapped(letters, answer["swaps"]) == answer["solution"].upper() == solution


def test_names_the_line_that_has_no_word():
    words = [word for word in game._words_in(SOLUTION) if word != "EVENT"]
    answer = game.solve(LETTERS, MARKS, word_list(words))
    assert answer["solution"] is None
    assert "no word for column 5" in answer["reason"]


def in_rows(tiles, hole, joint):
    rows = [tiles[:5], hole.join(tiles[5:8]), tiles[8:13], hole.join(tiles[13:16]), tiles[16:]]
    return joint.join(rows)


@pytest.mark.parametrize(("hole", "joint"), [("", " "), (" ", "\r\n"), (".", "/"), ("_", "\n")])
def test_boards_as_people_paste_them(hole, joint):
    emoji = MARKS.translate(str.maketrans("gy-", "🟩🟨⬛"))
    for marks in (in_rows(MARKS.upper(), hole, joint), in_rows(emoji, "⬜", joint)):
        assert read_board(in_rows(LETTERS.lower(), hole, joint), marks) == (LETTERS, MARKS)


@pytest.mark.parametrize(
    ("letters", "marks", "cause"),
    [
        (LETTERS[1:], MARKS, "21 or 40 letters, row by row, not 20"),
        (LETTERS, MARKS[1:], "21 letters but 20 marks"),
        ("1" + LETTERS[1:], MARKS, "include '1'"),
    ],
)
def test_bad_boards(letters, marks, cause):
    with pytest.raises(BadInput, match=cause):
        game.solve(letters, marks, None)


def test_the_command_takes_marks_that_start_with_dashes(cli):
    for start in ("--", "-y", "-g"):
        boards = (scrambled(SOLUTION, seed) for seed in range(999))
        letters, marks = next(board for board in boards if board[1].startswith(start))
        answer = json.loads(cli("waffle", letters, marks, "--json").out)
        assert SOLUTION.lower() in [answer["solution"], *answer["alternatives"]]
    drawn = cli("waffle", LETTERS, MARKS).out
    assert drawn.count("[") == 2 * len(fewest_swaps(LETTERS, SOLUTION))
    assert "stage above treat start above event" in drawn
