"""`sendmore worksheet`, on a run and on a file."""

import re

import pytest
from pypdf import PdfReader

from sheets import TRICKY, pages_of, puzzle, squeezed, write_run

PICKS = "SEND+MORE=MONEY  # medium\n\ncount - coin = snub\nTWO+TWO=FOUR given O=7\nto+go=out\n"
EQUATIONS = ["SEND + MORE = MONEY", "COUNT - COIN = SNUB", "TWO + TWO = FOUR", "TO + GO = OUT"]


@pytest.fixture
def run(cli):
    puzzles = [
        puzzle("SEND MORE MONEY", 0.9),
        puzzle("MORE LEND MONEY", 0.8),
        puzzle("ОДИН ОДИН МНОГО", 0.7),
        puzzle("ΤΩ ΓΩ ΩÜΤ", 0.6),
        puzzle("TWO TWO FOUR", 0.5, {"W": 2}),
        puzzle("ONE ONE TWO", 1.0),
        puzzle("HEALTH CARE SYSTEM", 0.4),
    ]
    write_run(cli.run, puzzles)
    return cli.run


@pytest.fixture
def picks(cli):
    (cli.folder / "picks.txt").write_text(PICKS)
    return "picks.txt"


def printed(cli, source, *options):
    """The equations of each version, as the file of answers has them."""
    cli("worksheet", source, "-o", "sheet.txt", "--answers", "key.txt", *options)
    answers = (cli.folder / "key.txt").read_text("utf-8").partition("\nHints")[0]
    return [re.findall(r"^\d+\. (.*)", part, re.M) for part in answers.split("\nAnswers")[1:]]


def test_puzzles_then_hints_then_answers(cli, run):
    cli("worksheet", run, "-o", "sheet.pdf", "--title", TRICKY, "--paper", "letter")
    box = PdfReader(cli.folder / "sheet.pdf").pages[0].mediabox
    assert (box.width, box.height) == (612, 792)
    *cards, hints, answers = pages_of(cli.folder / "sheet.pdf")
    cards = "".join(cards)
    assert cards.count(squeezed(TRICKY)) > 5
    assert "DEMNORSY" in cards and "Given:W=2" in cards and "Example" in cards
    assert "9567" not in cards + hints
    assert hints.startswith("Hints") and "M=1" in hints
    for expected in ("SEND+MORE=MONEY", "9567+1085=10652", "ОДИН+ОДИН=МНОГО", "ΤΩ+ΓΩ=ΩÜΤ"):
        assert expected in answers
    assert "LEND" not in answers, "it has the pattern of SEND + MORE"
    assert "ONE+ONE" not in answers, "it has several solutions"


def test_a_sheet_from_a_run_climbs_through_the_levels_asked_for(cli, run):
    (sheet,) = printed(cli, run)
    assert (sheet[0], sheet[-1]) == ("ΤΩ + ΓΩ = ΩÜΤ", "HEALTH + CARE = SYSTEM")
    levels = ["--difficulty", "hard", "--difficulty", "beginner"]
    assert printed(cli, run, "-n", 2, *levels) == [[sheet[0], sheet[-1]]]


def test_versions_of_a_run_have_their_own_puzzles_and_one_file_of_answers(cli, run):
    cli("worksheet", run, "-n", 2, "--versions", 2, "-o", "quiz.pdf", "--answers", "key.pdf")
    (first,), (second,) = (pages_of(cli.folder / f"quiz-{n}.pdf") for n in (1, 2))
    assert "Version1" in first and "Version2" in second
    answers, hints = pages_of(cli.folder / "key.pdf")
    assert answers.count("Answers·Version") == hints.count("Hints·Version") == 2
    first, second = printed(cli, run, "-n", 2, "--versions", 2)
    assert len({*first, *second}) == 4


def test_a_file_is_printed_exactly(cli, picks):
    assert printed(cli, picks) == [EQUATIONS]
    (cli.folder / picks).write_text(PICKS * 3)
    assert printed(cli, picks) == [EQUATIONS * 3], "it is not cut to eight"


def test_versions_of_a_file(cli, picks):
    first, second = printed(cli, picks, "--versions", 2)
    assert first == EQUATIONS != second and sorted(first) == sorted(second)
    assert printed(cli, picks, "--versions", 2, "-n", 2) == [EQUATIONS[:2], EQUATIONS[2:]]


def test_refusals(cli, picks):
    write_run(cli.run, [puzzle("SEND MORE MONEY", 1)])
    (cli.folder / "bad.txt").write_text("TO+GO=OUT\nONE+ONE=TWO\n")
    for arguments, cause in [
        (["nowhere", "-o", "sheet.doc"], ".pdf or .html"),
        (["nowhere", "-o", "sheet.pdf"], "nowhere does not exist"),
        ([cli.run, "-o", "no/sheet.pdf"], "cannot be written"),
        ([cli.run, "-o", "sheet.pdf", "--answers", "./sheet.pdf"], "two names"),
        ([cli.run, "-o", "sheet.pdf", "--difficulty", "fiendish"], "no fiendish puzzle"),
        ([cli.run, "-o", "sheet.pdf", "--per-page", 13], "1 to 12"),
        (["bad.txt", "-o", "sheet.pdf"], "bad.txt, line 2: ONE + ONE = TWO has 16 solutions"),
        ([picks, "-o", picks], "would be written over"),
        ([picks, "-o", "sheet.pdf", "--related"], "cannot be ranked"),
        ([picks, "-o", "sheet.pdf", "-n", 3, "--versions", 2], "need 6 puzzles"),
    ]:
        assert cause in cli("worksheet", *arguments, status=2).err
    assert not list(cli.folder.glob("sheet*"))
    assert (cli.folder / picks).read_text() == PICKS


def test_the_digits_to_decode_spell_the_words_in_the_answers(cli, picks):
    (cli.folder / picks).write_text("SEND+MORE=MONEY\nΤΩ+ΓΩ=ΩΥΤ\n", "utf-8")
    options = ["-o", "sheet.txt", "--answers", "key.txt", "--decode", "--theme", "money"]
    assert "Nothing to decode for ΤΩ + ΓΩ = ΩΥΤ" in cli("worksheet", picks, *options).err
    digits = re.search(r"Decode: (.*)", (cli.folder / "sheet.txt").read_text("utf-8"))[1]
    words = re.search(r"Decoded: (.*)", (cli.folder / "key.txt").read_text("utf-8"))[1]
    assert words.translate(str.maketrans("SENDMORY", "95671082")) == digits


def test_a_run_that_allows_leading_zeros_says_so(cli):
    write_run(cli.run, [puzzle("SEND MORE MONEY", 1, {"M": 1})], leading_zeros=True)
    cli("worksheet", cli.run, "-o", "sheet.pdf")
    first = pages_of(cli.folder / "sheet.pdf")[0]
    assert "Anumbermaystartwith0" in first and "Nonumberstarts" not in first


def test_a_seed_gives_another_choice_and_gives_it_again(cli, run):
    sheets = [printed(cli, run, "-n", 2, "--seed", seed) for seed in (1, 1, 2, 3)]
    assert sheets[0] == sheets[1] and any(sheet != sheets[0] for sheet in sheets[2:])
