"""Puzzles and runs to make sheets from, and the text of a printed one."""

import json

from pypdf import PdfReader

from sendmore import Evidence, Puzzle, solve

TRICKY = '<script>document.title = "run"</script> #panic("run") *$ "quoted" \\ </style>'
EVERY_KIND = [
    "SEND+MORE=MONEY",
    "COUNT-COIN=SNUB",
    "PI*R*R=AREA",
    "MAD*SET=WAS+HAT+EAR=TREES",
    "FORTY+TEN+TEN=SIXTY",
]


def puzzle(words, score, clues=None):
    *addends, total = words.split()
    solutions = solve(f"{'+'.join(addends)}={total}", clues=clues).solutions
    evidence = Evidence(source="corpus", text=f"{TRICKY} {words.lower()}!", where="Ann & <b>Bo</b>")
    return Puzzle(
        addends=tuple(addends),
        sum=total,
        unique=len(solutions) == 1,
        solutions=solutions,
        clues=clues or {},
        score=score,
        evidence=evidence,
    )


def write_run(path, puzzles, leading_zeros=False):
    path.mkdir()
    record = {
        "format": 1,
        "status": "done",
        "settings": {"puzzles": {"leading_zeros": leading_zeros}},
    }
    (path / "run.json").write_text(json.dumps(record))
    (path / "puzzles.jsonl").write_text("".join(f"{p.to_json()}\n" for p in puzzles), "utf-8")


def squeezed(text):
    return "".join(text.split())


def pages_of(path):
    """The text of each page of a PDF, without any spaces."""
    return [squeezed(page.extract_text()) for page in PdfReader(path).pages]
