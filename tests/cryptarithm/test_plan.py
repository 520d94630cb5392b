import pickle
import tracemalloc
from math import comb

from sendmore.cryptarithm.lexicon import Lexicon
from sendmore.cryptarithm.plan import plan_everything
from sendmore.cryptarithm.search import Search
from sendmore.dictionary import word_sizes
from sendmore.rules import Rules


def test_a_whole_dictionary_is_planned_in_little_memory():
    lexicon = Lexicon([word for word in word_sizes() if 3 <= len(word) <= 30][:60_000])
    tracemalloc.start()
    plan = plan_everything(lexicon, Rules(max_addends=12))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100 << 20
    assert len(pickle.dumps(plan)) < 5000
    assert plan.sections[0].combinations == comb(60_000, 2) * 59_998
    search = Search(lexicon, Rules())
    assert sum(len(search.check(plan.shard(number)).found.terms) for number in range(3)) > 0
