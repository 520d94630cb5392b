import numpy as np
import pytest

from mining import phrases_in, sightings_in
from sendmore.meaning.scoring.background import background_usage
from sendmore.meaning.scoring.ranker import Ranker
from sendmore.meaning.scoring.standards import Standards
from sendmore.meaning.text import counting
from sendmore.meaning.text.counting import Counts
from sendmore.messages import Tallies


@pytest.fixture
def write(tmp_path):
    def to_file(text):
        (tmp_path / "text.txt").write_text(text, encoding="utf-8")
        return tmp_path / "text.txt"

    return to_file


@pytest.mark.parametrize(
    ("text", "quotation"),
    [
        (
            "Hello. Mr. J. Smith said: “Send more\nmoney!” Then he left.",
            "Mr. J. Smith said: “Send more money!”",
        ),
        ("“Dear Dad. Do send more money.” Silence.", "Do send more money."),
        ("A heading\n\nsend more money\n\n(Next)", "send more money"),
        (
            "“Why?” he asked; send more money at 3.5 percent. No.",
            "“Why?” he asked; send more money at 3.5 percent.",
        ),
        (
            "so " * 60 + ", in short, send more money now, " + "so " * 60,
            "… in short, send more money now …",
        ),
    ],
)
def test_the_quotation_is_the_sentence_or_a_window(write, text, quotation):
    assert phrases_in(write(text))["send more money"].text == quotation


def test_the_use_that_reads_best_is_quoted_and_all_are_counted(write):
    text = (
        "Table 3 4 5 send more money 6 7. When the rent is due, you had better send more money. "
        "Send more money orders."
    )
    evidence = phrases_in(write(text))["send more money"]
    assert (evidence.text, evidence.count) == (
        "When the rent is due, you had better send more money.",
        3,
    )


def test_more_addends_mean_longer_phrases(write):
    assert phrases_in(write("one two three four five, six"), length=4).keys() == {
        "one two three four",
        "two three four five",
    }


def test_family_friendly_screens_words_and_quotations(write):
    rude = "You idiot, when the rent is due you had better send more money."
    found = sightings_in(
        write(f"{rude} Send more money 1 2 3. The idiot boy."), family_friendly=True
    )
    assert found["send more money"].evidence.text == "Send more money 1 2 3."
    assert "the idiot boy" not in found

    sighting, tallies = sightings_in(write(rude))["send more money"], Tallies()
    assert Standards(background_usage(), True, 0).choose([sighting], tallies) is None
    assert tallies == {"offensive": 1}
    score, kept = Standards(background_usage(), False, 0).choose([sighting], tallies)
    assert kept.words == ("SEND", "MORE", "MONEY")
    assert Standards(background_usage(), False, score + 0.001).choose([sighting], tallies) is None
    assert tallies["low_score"] == 1


def test_whole_phrases_outscore_fragments(write):
    found = sightings_in(write(
        "They walked into the garden. She said that the old gardener had opened the gate. "
        "It was a cold winter morning, and the birds which were singing flew away."
    ))  # fmt: skip
    scores = {phrase: Ranker(background_usage()).score(seen) for phrase, seen in found.items()}
    whole = ["into the garden", "the old gardener", "opened the gate", "cold winter morning"]
    fragments = [
        "walked into the",
        "that the old",
        "gardener had opened",
        "birds which were",
        "said that the",
    ]
    assert 1 >= min(map(scores.get, whole)) > max(map(scores.get, fragments)) >= 0


def test_counts_add_up_and_forget_only_the_rarest(monkeypatch):
    keys = np.random.default_rng(1).zipf(1.5, 3000).astype(np.uint64)
    parts = [Counts.of(part, np.ones((len(part), 1))) for part in np.split(keys, 3)]
    distinct, uses = np.unique(keys, return_counts=True)
    assert (Counts.merge(parts)(distinct)[:, 0] == uses).all()
    monkeypatch.setattr(counting, "_MOST_KEYS", 20)
    pruned = Counts.merge(parts)
    assert 10 < len(pruned.keys) <= 20
    assert (pruned(distinct)[uses > 50, 0] == uses[uses > 50]).all()


def test_a_phrase_with_something_to_say_outscores_a_bare_place_and_a_misprint(write):
    found = sightings_in(write(
        "He went into the room. She wore a black lace shawl. Then came the cry: save our ship! "
        "It is bound up with vested fights. It is bound up with vested rights."
    ))  # fmt: skip
    ranker = Ranker(background_usage())
    scores = {phrase: ranker.score(seen) for phrase, seen in found.items()}
    assert min(scores["black lace shawl"], scores["save our ship"]) > scores["into the room"]
    assert scores["with vested rights"] > scores["with vested fights"]
    ranker.expect(found.values())
    assert scores == pytest.approx({p: ranker.score(s) for p, s in found.items()}, abs=1.1e-3)


def test_a_text_in_another_language_is_scored_by_its_own_clauses(write):
    found = sightings_in(write("Draußen regnete es weiter, kalter grauer Morgen, niemand sprach."))
    ranker = Ranker(background_usage())
    assert ranker.score(found["kalter grauer morgen"]) > 0.4
