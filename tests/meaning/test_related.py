"""The source `related`, with the real model."""

import pickle
from itertools import combinations

import numpy as np
import pytest

import sendmore
from sendmore.meaning.related import judge as judging
from sendmore.meaning.related.judge import RelatedJudge
from sendmore.meaning.related.neighbours import words_like
from sendmore.meaning.related.theme import open_theme
from sendmore.meaning.related.thesaurus import thesaurus
from sendmore.settings.loading import load_settings


def judged(*phrases, **values):
    """Each phrase's score and best order."""
    rows = [phrase.upper().split() for phrase in phrases]
    words = sorted({word for row in rows for word in row})
    judge = RelatedJudge(words, load_settings(values=values))
    terms = [[*sorted(map(words.index, row[:-1])), words.index(row[-1])] for row in rows]
    verdict = judge.judge(np.array(terms, np.int32))
    return verdict.scores.tolist(), [" ".join(words[n] for n in own) for own in verdict.readings]


@pytest.mark.parametrize(
    ("theme", "good", "poor"),
    [
        ("christmas", "SANTA SLEIGH REINDEER", "TRACTOR CUSTOMER"),
        ("the planets", "SATURN MARS ORBIT", "BEETS CABINETS"),
        ("tennis", "RACKET SERVE COURT", "GOLF HOCKEY"),
        ("Mother's Day", "MOTHER FLOWERS", "ENGINE"),
    ],
)
def test_a_theme_knows_its_words_and_names(theme, good, poor):
    odds = open_theme(theme, None).odds
    assert odds(good.split()).min() > odds(poor.split()).max() + 1


def test_a_word_that_the_thesaurus_lacks_is_placed_by_the_model():
    assert not {"TRICERATOPS", "POWERPOINT"} & thesaurus().number_of.keys()
    dinosaur, office = open_theme("dinosaurs", None).odds(["TRICERATOPS", "POWERPOINT"])
    assert dinosaur > office


@pytest.mark.parametrize(
    ("theme", "cause"),
    [("chrismas", "did you mean christmas"), ("xqzvt", "--words"), ("of the", "names no subject")],
)
def test_an_unknown_theme_gets_the_reason(theme, cause):
    with pytest.raises(sendmore.BadInput, match=cause):
        open_theme(theme, None)


def test_words_that_belong_together_beat_strangers_kin_and_function_words():
    (best, *others), _ = judged(
        "drum sound melody", "drum tax melon", "drum drums melody", "that this these"
    )
    assert best > max(others)


def test_a_theme_decides_between_two_close_knit_puzzles():
    puzzles = "drum sound melody", "reef tide beach"
    (music, sea), _ = judged(*puzzles, **{"words.theme": "music"})
    assert music > sea
    (music, sea), _ = judged(*puzzles, **{"words.theme": "the seaside"})
    assert sea > music


def test_addends_come_in_a_persons_order_unless_a_pattern_has_its_own():
    _, orders = judged("night silent carol", "party happy cake", "pepper salt spice")
    assert orders == ["SILENT NIGHT CAROL", "HAPPY PARTY CAKE", "SALT PEPPER SPICE"]
    _, orders = judged("night silent carol", **{"puzzles.pattern": "NIGHT+?=?"})
    assert orders == ["NIGHT SILENT CAROL"]


def test_a_large_list_is_scored_as_a_small_one_is_also_after_travelling(monkeypatch):
    words = thesaurus().words[::700]
    terms = np.array(list(combinations(range(len(words)), 3)), np.int32)
    judge = RelatedJudge(words, load_settings())
    travelled, by_table = pickle.loads(pickle.dumps(judge)), judge.judge(terms)
    monkeypatch.setattr(judging, "_MOST_WORDS_IN_A_TABLE", 0)
    assert (travelled.judge(terms).scores == by_table.scores).all()
    assert len(set(by_table.scores)) > 100


def test_it_scores_every_puzzle_and_rejects_only_by_the_lowest_score(undisturbed):
    scored = list(sendmore.generate(undisturbed.words, source="related"))
    assert len(scored) == len(undisturbed.lines)
    assert all(0 <= puzzle.score <= 1 and puzzle.evidence is None for puzzle in scored)
    bar = sorted(puzzle.score for puzzle in scored)[-20]
    kept = sendmore.generate(undisturbed.words, source="related", min_score=bar)
    assert set(kept) == {puzzle for puzzle in scored if puzzle.score >= bar}


def test_a_list_that_is_not_english_is_warned_of(caplog):
    sendmore.generate("katze hund pferd vogel fisch maus schaf ziege".split(), source="related")
    assert "not English" in caplog.text


def test_a_theme_brings_its_own_words_and_source():
    run = sendmore.generate(theme="fruit", limit=5)
    assert run.record["settings"]["meaning"]["source"] == "related"
    assert {"PEAR", "MANGO"} <= set((run.path / "words.txt").read_text().split())


def test_stand_ins_are_like_the_word_and_fit_for_a_class():
    like = words_like("MONEY", ["SEND", "MORE"], 60)
    assert "CASH" in like
    assert not {"MONEY", "BRIBE", "SENDING"} & set(words_like("MONEY", ["SEND", "OLIVIA"], 200))


@pytest.mark.parametrize(
    ("one", "other", "are_kin"),
    [
        ("ANGEL", "ANGELS", True),
        ("SNOWY", "SNOWMAN", True),
        ("SING", "SINGER", True),
        ("MOUSE", "MICE", True),
        ("WRAPPED", "WRAPS", True),
        ("ZORGLE", "ZORGLES", True),
        ("CAR", "CARPET", False),
        ("PLAN", "PLANET", False),
    ],
)
def test_families(one, other, are_kin):
    assert bool(set(thesaurus().roots(one)) & set(thesaurus().roots(other))) == are_kin
