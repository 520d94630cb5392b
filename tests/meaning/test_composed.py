"""The source `composed`: its orders, its plan, its screen and a whole run."""

import pickle
from itertools import permutations, product

import numpy as np
import pytest

import sendmore
from sendmore.kinds.pattern import read_pattern
from sendmore.kinds.table import KINDS
from sendmore.meaning.composed.following import Followers, Stems, best_followers
from sendmore.meaning.composed.judge import ComposedJudge
from sendmore.meaning.composed.planning import Chains
from sendmore.meaning.composed.screen import are_fit_for_class
from sendmore.meaning.language.model import UNSEEN, model_for
from sendmore.meaning.language.naturalness import log_odds
from sendmore.meaning.language.vocabulary import commonest_words
from sendmore.meaning.sources import open_source
from sendmore.rules import Rules
from sendmore.settings.loading import load_settings

WORDS = commonest_words(1500)


def best_reading(phrase, rules):
    """The judge is given the words as an id has them."""
    words = rules.kind.sorted_words(phrase.split())
    table = sorted(set(words))
    terms = np.array([[table.index(word) for word in words]], np.int32)
    return " ".join(table[n] for n in ComposedJudge(table, rules).judge(terms).readings[0])


def planned(words, rules, **options):
    lists = Chains(words, rules, **options).combinations({w: n for n, w in enumerate(words)})
    assert all(len(np.unique(terms, axis=0)) == len(terms) for terms in lists)
    return [tuple(words[number] for number in row) for terms in lists for row in terms]


@pytest.mark.parametrize(
    "phrase",
    [
        "WASH YOUR HANDS",
        "HE SEES THE LIGHT",
        "SHE WANTS TO HELP PEOPLE",
        "WE WENT TO SEE A GOOD MOVIE",
    ],
)
def test_addends_come_in_the_order_that_reads_best(phrase):
    assert best_reading(phrase, Rules()) == phrase


def test_a_difference_keeps_its_first_word_and_a_pattern_its_own():
    subtraction = Rules(kind=KINDS["subtraction"])
    assert best_reading("WASH HANDS YOUR", subtraction) == "WASH YOUR HANDS"
    backwards = Rules(pattern=read_pattern("THE+?+?=?"))
    assert best_reading("HE SEES THE LIGHT", backwards).startswith("THE ")
    twice = Rules(pattern=read_pattern("NO+?+NO=?"), repeat_words=True)
    assert best_reading("NO NO PAIN GAIN", twice) == "NO PAIN NO GAIN"


@pytest.mark.parametrize("addends", [2, 3, 4, 7, 12])
def test_a_reading_has_the_puzzles_words_and_their_odds(addends):
    terms = np.random.default_rng(addends).integers(0, 300, (50, addends + 1), np.int32)
    readings, odds = ComposedJudge(WORDS[:300], Rules()).read(terms)
    assert (np.sort(readings[:, :-1]) == np.sort(terms[:, :-1])).all()
    assert (readings[:, -1] == terms[:, -1]).all()
    model = model_for(WORDS[:300])
    assert odds == pytest.approx(log_odds(model, readings), abs=1e-3)
    if addends <= 3:
        every = [log_odds(model, terms[:, [*own, -1]]) for own in permutations(range(addends))]
        assert odds == pytest.approx(np.max(every, axis=0), abs=1e-3)


def test_a_judge_carries_only_the_tables_of_its_words():
    assert len(pickle.dumps(ComposedJudge(WORDS[1000:1100], Rules()))) < 100_000


@pytest.mark.parametrize("count", [1, 40, 10_000])
def test_the_best_followers_are_those_that_sorting_them_all_gives(count):
    random = np.random.default_rng(count)
    gains = -np.sort(random.integers(0, 30, (5, 40))).astype(np.float32).ravel()  # with ties
    letters = random.integers(0, 256, 200, np.uint64)
    length = np.uint64(1) << random.integers(1, 5, 200, np.uint64)
    starts = random.integers(0, 5, 60) * 40
    merits = -np.sort(random.integers(0, 20, 60)).astype(np.float32)
    stems = Stems(merits, *random.integers(0, 256, (2, 60), np.uint64), starts, starts + 40)
    ways = [
        (-merits[stem] - gains[entry], stem, entry)
        for stem in range(60)
        for entry in range(starts[stem], starts[stem] + 40)
        if int(stems.letters[stem] | letters[entry]).bit_count() <= 6
        and stems.lengths[stem] & length[entry]
    ]
    found = best_followers(stems, Followers(np.arange(200), gains, letters, length), 6, count)
    assert set(zip(*found, strict=True)) == {way[1:] for way in sorted(ways)[:count]}


@pytest.mark.parametrize("kind", ["addition", "subtraction", "product"])
def test_a_plan_with_room_has_every_chain_that_could_be_a_puzzle(kind):
    words, rules = WORDS[200:260], Rules(kind=KINDS[kind])
    rows = np.array(list(permutations(range(60), 3)))
    rows = rows[rules.lengths_fit(np.array(list(map(len, words)), np.int32)[rows])]
    model = model_for(words)
    for first, second in ((0, 1), (1, 2)):
        rows = rows[model.pair_rows(rows[:, first], rows[:, second]) != UNSEEN]
    chains = [[words[number] for number in row] for row in rows]
    expected = {rules.kind.id_of(chain) for chain in chains if len(set("".join(chain))) <= 10}
    assert len(expected) > 500
    assert set(map(rules.kind.id_of, planned(words, rules))) == expected


def test_a_plan_keeps_to_its_size_and_has_each_number_of_addends():
    chains = planned(WORDS, Rules(max_addends=6), count=3000)
    for length in range(3, 8):
        assert 1500 < sum(len(chain) == length for chain in chains) <= 3000
    assert all(len(set("".join(chain))) <= 10 and len(set(chain)) == len(chain) for chain in chains)


def test_a_plan_has_the_fixed_words_even_if_the_model_does_not():
    words = [*WORDS, "ZOZZO", "GARDEN"]
    words = list(dict.fromkeys(words))
    chains = planned(words, Rules(require=("ZOZZO", "LOVE"), max_addends=3), count=5000)
    assert len(chains) > 100 and all({"ZOZZO", "LOVE"} < set(chain) for chain in chains)
    assert {chain[-1] == "ZOZZO" for chain in chains} == {True, False}
    chains = planned(words, Rules(pattern=read_pattern("SO+MANY+?=?")), count=5000)
    assert len(chains) > 1000 and all({"SO", "MANY"} < set(chain[:-1]) for chain in chains)
    assert {chain[-1] for chain in planned(words, Rules(sum="GARDEN"), count=500)} == {"GARDEN"}
    assert planned(words, Rules(require=("A", "I", "TO", "BE")), count=500) == []


def test_every_chain_of_a_theme_has_one_of_its_words():
    theme = {"WATER", "FOOD", "DINNER"}
    chains = planned(WORDS, Rules(), theme=theme, count=5000)
    assert all(theme & set(chain) for chain in chains)
    assert {(word, is_sum) for word, is_sum in product(theme, [True, False])} == {
        (word, word == chain[-1]) for chain in chains for word in theme & set(chain)
    }


def test_only_a_large_english_vocabulary_is_planned():
    def phrasebook(words, *assignments):
        settings = load_settings(assignments=["meaning.source=composed", *assignments])
        return open_source(settings).phrasebook(words, None)

    assert phrasebook(WORDS[:1000]) is None
    assert phrasebook(WORDS, "search.strategy=exhaustive") is None
    assert phrasebook([f"{word}XQ" for word in WORDS]) is None
    assert set(phrasebook(WORDS).words_in_phrases()) <= set(WORDS)


def test_a_run_scores_every_puzzle_and_quotes_nothing():
    words = [*WORDS[300:400], "SEND", "MORE", "MONEY"]
    composed = {"meaning.source": "composed"}
    puzzles = sendmore.generate(words, settings=composed).best()
    assert {p.id for p in puzzles} == {p.id for p in sendmore.generate(words)}
    assert all(0 <= p.score <= 1 and p.evidence is None for p in puzzles)
    assert "SEND + MORE = MONEY" in map(str, puzzles[:3])
    lowest = puzzles[20].score
    kept = sendmore.generate(words, settings=composed, min_score=lowest).best()
    assert kept == [puzzle for puzzle in puzzles if puzzle.score >= lowest]
    source = open_source(load_settings(values=composed))
    assert source.rescore(kept, None) == pytest.approx({p.id: p.score for p in kept}, abs=1e-4)


def test_a_kind_that_is_no_phrase_is_refused():
    values = {"meaning.source": "composed", "puzzles.kind": "long_multiplication"}
    with pytest.raises(sendmore.BadInput, match="phrase"):
        open_source(load_settings(values=values))


UNFIT = """you look fat, my teacher is a pig, lick her face, he likes his pants, bears eat babies,
    women love shopping, can we get laid, he took his life, most people killed, shut your mouth,
    nobody likes you, sudden heart attack, white people dance, sleep with me, break his arm,
    he is not happy"""
FIT = """wash your hands, we eat fish, a big fat cat, she loves her class, the white rabbit,
    cut the cake, sleep for hours, you look happy, take a photo, shut the door, cats love milk"""


def test_the_screen_judges_the_whole_phrase():
    for phrases, is_fit in ((UNFIT, False), (FIT, True)):
        rows = [phrase.upper().split() for phrase in phrases.split(",")]
        verdicts = zip(rows, are_fit_for_class(rows), strict=True)
        assert [row for row, verdict in verdicts if verdict != is_fit] == []
    rows = [["DRAW", "YOUR", "SWORD"], ["WOMEN", "WRITE", "BOOKS"]]
    assert not are_fit_for_class(rows).any()
    assert are_fit_for_class(rows, chosen=["SWORD", "WOMEN"]).all()
