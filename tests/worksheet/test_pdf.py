import pytest
from pypdf import PdfReader

from sheets import TRICKY, puzzle, write_run


@pytest.fixture
def sheet(cli):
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

    def make(*options):
        cli("worksheet", cli.run, "-o", "sheet.pdf", *options)
        return PdfReader(cli.folder / "sheet.pdf").pages

    return make


def squeezed(text):
    return "".join(text.split())


def test_puzzles_then_hints_then_answers(sheet):
    *puzzles, hints, answers = (squeezed(p.extract_text()) for p in sheet("--title", TRICKY))
    puzzles = "".join(puzzles)
    assert puzzles.count(squeezed(TRICKY)) > 5
    assert "DEMNORSY" in puzzles and "Given:W=2" in puzzles
    assert "9567" not in puzzles + hints
    assert hints.startswith("Hints") and "soM=1" in hints
    for expected in ("SEND+MORE=MONEY", "9567+1085=10652", "ОДИН+ОДИН=МНОГО", "ΤΩ+ΓΩ=ΩÜΤ"):
        assert expected in answers
    assert "LEND" not in answers, "it has the pattern of SEND + MORE"
    assert "ONE+ONE" not in answers, "it has several solutions"


def test_level_count_and_paper(sheet):
    pages = sheet("--difficulty", "hard", "--paper", "letter")
    assert (pages[0].mediabox.width, pages[0].mediabox.height) == (612, 792)
    answers = squeezed(pages[-1].extract_text())
    assert "HEALTH" in answers and "SEND" not in answers
    assert "HEALTH" not in sheet("-n", "2")[-1].extract_text()


def test_refusals(cli):
    write_run(cli.run, [puzzle("SEND MORE MONEY", 1)])
    for arguments, cause in [
        (["-o", "sheet.doc"], ".pdf or .html"),
        (["-o", "no/sheet.pdf"], "cannot be written"),
        (["-o", "sheet.pdf", "--difficulty", "fiendish"], "no fiendish puzzle"),
    ]:
        assert cause in cli("worksheet", cli.run, *arguments, status=2).err
    assert not list(cli.folder.glob("sheet.*"))
