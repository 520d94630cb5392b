"""A run goes on under a release with other settings, another screen or another ranker."""

import json
import shutil
from pathlib import Path

import pytest

import sendmore
from running import lines_in, record_of
from sendmore.meaning.corpus.judge import CorpusSource
from sendmore.meaning.live.judge import LiveSource
from sendmore.meaning.scoring.ranker import Ranker
from sendmore.words import admission

FIXTURES = Path(__file__).parent / "fixtures"


def test_a_setting_that_a_run_lacks_stood_at_its_default(tmp_path):
    words, run = FIXTURES / "format-1.txt", tmp_path / "run"
    sendmore.generate(words, out=run, limit=3)
    record = record_of(run)
    del record["identity"]["puzzles.max_clues"], record["settings"]["puzzles"]["max_clues"]
    (run / "run.json").write_text(json.dumps(record))
    with pytest.raises(sendmore.BadInput, match="max_clues was 0 and is now 1"):
        sendmore.generate(words, out=run, max_clues=1)
    assert len(sendmore.generate(words, out=run)) == 40


def test_another_screen_does_not_block_a_run_of_built_in_words(tmp_path, monkeypatch):
    options = {"out": tmp_path / "run", "source": "none", "max_length": 3, "max_clues": 1}
    (first,) = sendmore.generate(limit=1, **options)
    monkeypatch.setattr(admission, "offensive_words", lambda: {first.sum})
    resumed = [puzzle.id for puzzle in sendmore.generate(**options)]
    afresh = [puzzle.id for puzzle in sendmore.generate(**options | {"out": None})]
    assert afresh and sorted(resumed) == sorted([first.id, *afresh])


def test_a_list_of_words_cannot_give_way_to_the_built_in_ones(tmp_path):
    sendmore.generate(["send", "more", "money"], out=tmp_path)
    with pytest.raises(sendmore.BadInput, match="the word list gains"):
        sendmore.generate(out=tmp_path, source="none")


@pytest.mark.parametrize("name", ["format-1-scored", "format-1-live"])
def test_another_ranker_scores_the_earlier_puzzles_again(
    name, tmp_path, monkeypatch, empty_cache, caplog
):
    def score(words):
        return len("".join(words)) / 100

    monkeypatch.setattr(Ranker, "score", lambda self, seen: score(seen.words))
    for source in (CorpusSource, LiveSource):
        monkeypatch.setattr(source, "scale", 99)
    monkeypatch.syspath_prepend(FIXTURES / "plugin")
    monkeypatch.setenv("NOTES", str(FIXTURES / "notes.txt"))
    monkeypatch.setenv("ASKED", str(tmp_path / "asked"))
    out = shutil.copytree(FIXTURES / name, tmp_path / "run")
    before = lines_in(out)
    if name == "format-1-live":
        run = sendmore.generate(FIXTURES / "notes-words.txt", source="notes", out=out)
    else:
        run = sendmore.generate(corpus=FIXTURES / "notes.txt", out=out)
    assert "scored again" in caplog.text
    assert lines_in(out)[: len(before)] == before
    assert len(run) >= 6
    assert [p.score for p in run.best()] == sorted((score(p.words) for p in run), reverse=True)
