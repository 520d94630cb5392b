"""The quick ways to rank a run agree with parsing it all and sorting."""

import pytest

import sendmore
from sendmore.runs.store import line_file, ranking
from sendmore.runs.store.directory import RunDirectory
from sendmore.words.dictionary import common_words


@pytest.mark.parametrize("source", ["none", "related"])
def test_the_best_and_the_whole_order(source, monkeypatch):
    monkeypatch.setattr(line_file, "_BLOCK", 5000)
    monkeypatch.setattr(ranking, "_SORTED_AT_ONCE", 250)
    run = sendmore.generate(common_words()[::10], source=source, max_clues=1)
    expected, directory = sorted(run, key=ranking.worst_last), RunDirectory(run.path)
    assert len(expected) > 600
    assert run.best() == expected
    assert run.best(15) == expected[:15]
    with_clues = ranking.best_puzzles(directory, 7, lambda puzzle: bool(puzzle.clues))
    assert with_clues == [puzzle for puzzle in expected if puzzle.clues][:7]

    whole = ranking.sample_puzzles(directory, len(expected), 1, lambda _: True)
    assert ranking.sample_puzzles(directory, 20, 1, lambda _: True) == whole[:20]
    assert [bool(p.clues) for p in whole] == sorted(bool(p.clues) for p in expected)
