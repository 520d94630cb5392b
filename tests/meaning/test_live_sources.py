"""The real clients, over real sockets, against servers on loopback."""

import logging
import time
from itertools import islice, permutations

import pytest

from asking import Interview
from fake_services import TOKEN, FakeX, hang_up, reply, stall, trickle
from sendmore.errors import BadInput, CannotFinish
from sendmore.meaning.live import cache, requester

SEND = "send more money"
UNWRITTEN = [
    f"{a} {b} {c}" for a, b, c in permutations("zinc yak wasp vole urn tusk".split(), 3) if a < b
]


@pytest.fixture(autouse=True)
def _quick_and_isolated(empty_cache, monkeypatch):
    monkeypatch.setattr(requester, "_FIRST_WAIT", 0.01)
    monkeypatch.setenv("X_BEARER_TOKEN", TOKEN)


@pytest.fixture
def x():
    with FakeX(["Dear Dad, please send more money."]) as server:
        yield server


@pytest.fixture
def ask(x, tmp_path):
    def interview(phrases, *assignments, run="run"):
        return Interview(
            tmp_path / run,
            phrases,
            ["meaning.source=x", f"meaning.x.base_url={x.url}", *assignments],
        )

    return interview


def test_both_orders_are_asked_likeliest_first_in_full_queries(x, ask):
    found = ask([*UNWRITTEN, SEND]).finish()
    assert found == {
        SEND: {
            "source": "x",
            "text": "Dear Dad, please send more money.",
            "where": "a post on X, 2026-01-02",
            "url": "https://x.com/i/status/0",
            "count": 1,
        }
    }
    asked = x.phrases_asked()
    assert asked[0] == SEND
    assert len(asked) == len(set(asked)) == 1 + 2 * len(UNWRITTEN)
    assert all(490 < len(request["query"]) <= 512 for request in x.requests[:-2])


def test_hits_are_checked_against_the_phrase_rule(x, ask):
    x.texts = [
        "Send, more money",
        "sénd more money",
        "send more\n\nmoney",
        "re-send more money",
        "more SEND\nmoney",
    ]
    assert ask([SEND]).finish().keys() == {"more send money"}


@pytest.mark.parametrize("number", [0, 1])
def test_long_posts_entities_and_control_codes(x, ask, number):
    x.texts = ["other"] * number + [
        "So it goes. " * 40 + "\x1b[31mTea & \x07cake\u202e: send more money <3"
    ]
    assert ask([SEND]).finish()[SEND]["text"] == "Tea & cake: send more money <3"


def test_words_cannot_act_as_operators(x, ask):
    assert ask(["cats or dogs", "from is retweet"]).finish() == {}
    assert "cats or dogs" in x.phrases_asked()


def test_offensive_posts_are_passed_over(x, ask):
    x.texts = ["Send more money. You idiot."]
    assert ask([SEND]).finish() == {}
    assert SEND in ask([SEND], "words.family_friendly=false", run="other").finish()


@pytest.mark.parametrize("crowd", ["send more money", "send... more money?"])
def test_a_popular_phrase_does_not_hide_the_others(x, ask, crowd):
    x.texts = [crowd] * 100 + ["a yak zinc urn"]
    interview = ask([SEND, "yak zinc urn"])
    assert interview.finish().keys() == {"yak zinc urn"} | {crowd} & {SEND}
    assert x.billed <= 41
    assert interview.tallies["undecided"] == (crowd != SEND)
    before = len(x.requests)
    ask([SEND, "yak zinc urn"], run="other").finish()
    assert (len(x.requests) > before) == (crowd != SEND)


def test_a_later_page_is_read_for_a_phrase_with_near_misses(x, ask):
    x.texts = ["send. More money"] * 15 + x.texts
    assert SEND in ask([SEND]).finish()


def test_verdicts_are_cached_without_the_text_until_they_expire(x, ask, empty_cache, monkeypatch):
    first = ask([SEND, *UNWRITTEN[:3]]).finish()
    requests = len(x.requests)
    again = ask([SEND, *UNWRITTEN[:3]], run="again").finish()
    assert len(x.requests) == requests
    assert again[SEND] == first[SEND] | {"text": SEND}
    assert b"Dear Dad" not in (empty_cache / "sources.sqlite").read_bytes()
    monkeypatch.setattr(cache, "_DAY", 1e-9)
    assert ask([SEND], run="later").finish() == first


def test_max_posts_caps_the_bill_across_resumes(x, ask):
    x.texts = [phrase for phrase in UNWRITTEN for _ in range(4)]
    interview = ask(UNWRITTEN, "meaning.x.max_posts=35")
    found = interview.finish()
    assert interview.inquiry.is_at_cap
    assert 25 < x.billed == interview.tallies["billed"] <= 35
    assert ask(UNWRITTEN, "meaning.x.max_posts=35").finish() == found
    assert x.billed <= 35
    assert ask(UNWRITTEN, "meaning.x.max_posts=9999").finish().keys() == set(UNWRITTEN)


def test_a_request_that_never_returns_stays_on_the_bill(ask):
    interview = ask([SEND])
    interview.inquiry.next_turn(search_is_done=True)
    interview.close()
    assert ask([SEND]).tallies["billed"] == 10


def test_the_rate_is_kept_also_by_a_new_asker(x, ask):
    rate = ["meaning.x.requests=2", "meaning.x.per_seconds=0.4"]
    interview = ask(UNWRITTEN, *rate)
    interview.take_turn(), interview.take_turn(), interview.close()
    ask(UNWRITTEN, *rate).finish()
    assert len(x.times) > 4
    assert all(later - earlier >= 0.4 for earlier, later in zip(x.times, x.times[2:], strict=False))


@pytest.mark.parametrize("status", [200, 429])
def test_the_servers_reset_is_kept_also_by_a_new_asker(x, ask, status):
    headers = {"x_rate_limit_remaining": 0, "x_rate_limit_reset": int(time.time()) + 600}
    x.script = [reply(status, {"meta": {"result_count": 0}}, **headers)]
    interview = ask([SEND])
    interview.take_turn(), interview.close()
    assert 590 < ask([SEND]).take_turn() <= 600
    assert len(x.requests) == 1


@pytest.mark.parametrize("reset", [{}, {"x_rate_limit_reset": 1}, {"x_rate_limit_reset": 10**13}])
def test_a_429_without_a_usable_reset_backs_off(x, ask, reset):
    x.script = [reply(429, {"title": "Too Many Requests"}, **reset)] * 5
    assert SEND in ask([SEND]).finish()
    assert x.times[5] - x.times[4] >= 0.16


FAULTS = {
    "503": reply(503, b"<html>"),
    "not json": reply(200, b"<html>"),
    "wrong json": reply(200, []),
    "no meta": reply(200, {}),
    "only errors": reply(200, {"meta": {}, "errors": [{"title": "Trouble"}]}),
    "reset": hang_up,
    "stall": stall,
    "trickle": trickle,
}


@pytest.mark.parametrize("fault", FAULTS)
def test_faults_are_retried_a_few_times_and_never_count_as_absence(x, ask, fault):
    x.script = [FAULTS[fault]] * (requester.MOST_FAULTS + 1)
    interview = ask([SEND], "meaning.x.timeout=0.2")
    with pytest.raises(CannotFinish, match="failed 5 times in a row"):
        interview.finish()
    assert (len(x.requests), interview.tallies["unwritten"]) == (5, 0)
    assert SEND in ask([SEND]).finish()


@pytest.mark.parametrize(
    ("status", "body", "mend"),
    [
        (401, {}, "check X_BEARER_TOKEN"),
        (402, {"title": "CreditsDepleted"}, "add credits"),
        (403, {"reason": "client-not-enrolled"}, "attach the app"),
        (429, {"title": "UsageCapExceeded"}, "usage cap"),
        (400, {"detail": f"\x1b[2J bad header Bearer {TOKEN}"}, "bad header Bearer <token>"),
    ],
)
def test_refusals_end_the_run_at_once(x, ask, status, body, mend, caplog):
    caplog.set_level(logging.DEBUG)
    x.script = [reply(status, body, x_rate_limit_remaining=400)]
    with pytest.raises(CannotFinish, match=mend) as refusal:
        ask([SEND]).finish()
    assert len(x.requests) == 1
    assert TOKEN not in str(refusal.value) + caplog.text


def test_the_token_may_be_in_a_file(ask, tmp_path, monkeypatch):
    monkeypatch.delenv("X_BEARER_TOKEN")
    (tmp_path / "token").write_text("two words")
    with pytest.raises(BadInput, match="copy it again"):
        ask([SEND], f"meaning.x.token_file={tmp_path}/token")
    (tmp_path / "token").write_text(f"{TOKEN}\n")
    assert SEND in ask([SEND], f"meaning.x.token_file={tmp_path}/token").finish()


def test_every_order_of_three_addends_is_asked(x, ask):
    ask(["zinc yak wasp vole"]).finish()
    assert sorted(x.phrases_asked()) == sorted(
        " ".join([*p, "vole"]) for p in islice(permutations(["zinc", "yak", "wasp"]), 6)
    )
