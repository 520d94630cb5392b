"""The wiki source, over real sockets, against a server on loopback."""

import json
import sqlite3
import time

import pytest

from asking import Interview
from fake_services import TIMED_OUT, FakeWiki, reply
from sendmore.errors import CannotFinish
from sendmore.meaning.live import cache, requester

SEND = "send more money"
LETTER = (
    "Nobody at the college has eaten anything since Tuesday, so you must never send more money "
    "to my brother until the bursar has been paid in full."
)
NOTHING_YET = reply(200, TIMED_OUT | {"query": {"search": []}})


@pytest.fixture(autouse=True)
def _quick_and_isolated(empty_cache, monkeypatch):
    monkeypatch.setattr(requester, "_FIRST_WAIT", 0.01)


@pytest.fixture
def wiki():
    with FakeWiki([LETTER]) as server:
        yield server


@pytest.fixture
def ask(wiki, tmp_path):
    def interview(phrases=(SEND,), run="run", contact="me@example.com"):
        settings = [f"meaning.wiki.url={wiki.url}/w/api.php", f"meaning.wiki.contact={contact}"]
        return Interview(tmp_path / run, phrases, ["meaning.source=wiki", *settings])

    return interview


def hits(*snippets, **more):
    results = [{"title": "Page 0", "pageid": 0, "snippet": snippet} for snippet in snippets]
    return reply(200, {"query": {"search": results}} | more)


def test_a_wiki_is_searched_and_its_lag_waited_out(wiki, ask):
    wiki.texts = ["Send, more money", "Intro\n\nDo ''send'' more [[money]] & tea"]
    wiki.script = [reply(200, {"error": {"code": "maxlag"}}, retry_after=0.3), reply(502, b"")]
    found = ask().finish()
    assert wiki.times[1] - wiki.times[0] >= 0.3
    assert found[SEND]["text"] == "Do send more money & tea"
    assert found[SEND]["url"] == f"{wiki.url}/w/index.php?title=Page+1"
    with pytest.raises(CannotFinish, match=r"meaning\.wiki\.contact is real"):
        ask(["yak zinc urn"], "other", contact="nobody").finish()


@pytest.mark.parametrize("timeout", [NOTHING_YET, hits("Send, more money", **TIMED_OUT)])
def test_a_search_that_timed_out_is_made_again(wiki, ask, timeout):
    wiki.script = [timeout] * 2
    assert SEND in ask().finish()


def test_the_hits_of_a_search_that_timed_out_count(wiki, ask):
    wiki.script = [hits("ad. Do send more money. I am", **TIMED_OUT)]
    assert ask().finish()[SEND]["text"] == "Do send more money."
    assert len(wiki.requests) == 1


def test_a_site_that_always_times_out_ends_the_run_with_no_verdict(wiki, ask):
    wiki.slow = [""]
    with pytest.raises(CannotFinish, match="did not finish the search: The search timed out"):
        ask().finish()
    wiki.slow = []
    assert SEND in ask().finish()


def test_a_phrase_that_always_times_out_is_undecided_and_not_cached(wiki, ask):
    wiki.slow, wiki.texts = ["money"], [LETTER, "A yak zinc urn."]
    interview = ask([SEND, "yak zinc urn"])
    assert interview.finish().keys() == {"yak zinc urn"}
    assert interview.tallies["undecided"] == 2  # both orders
    wiki.slow = []
    assert SEND in ask(run="later").finish()


def test_a_cut_snippet_is_completed_from_its_page(ask):
    assert ask().finish()[SEND]["text"] == LETTER


@pytest.mark.parametrize(
    ("snippet", "quotation"),
    [
        ("ou must never send more money to my bro", "… must never send more money to my …"),
        ("id. Never send more money to Mr.", "Never send more money to Mr. …"),
        ("ou must send more money. I am", "… must send more money."),
    ],
)
def test_cuts_are_shown_if_the_page_cannot_be_had(wiki, ask, snippet, quotation):
    wiki.script = [hits(snippet), reply(200, {"error": {"code": "permissiondenied"}})]
    assert ask().finish()[SEND]["text"] == quotation


@pytest.mark.parametrize("text", ["Do resend more money now.", "Do send more moneybags now."])
def test_part_of_a_word_at_a_cut_is_no_evidence(wiki, ask, text):
    wiki.texts, wiki.script = [text], [hits(SEND)]
    assert ask().finish() == {}


def test_wikitext_is_not_quoted(wiki, ask):
    wiki.script = [hits("id. {{sc|Never}} send more money. I am")]
    assert ask().finish()[SEND]["text"] == LETTER


def test_a_scanned_work_is_read_as_rendered(wiki, ask):
    wiki.texts = [SEND] * 5
    wiki.scans = dict.fromkeys(range(4), "<p>Send, more money.</p>") | {
        4: """<div class="ws-noexport"><div>Letters</div>← Send more money</div>
        <style>p > b {}</style><p>Dear Dad. Pray<sup class="reference"><a>[1]</a></sup> send
        <span><span class="pagenum ws-pagenum"><span>&#8203;12</span></span></span>more
        <i>money</i> &amp; tea.</p>"""
    }
    assert ask().finish()[SEND]["text"] == "Pray send more money & tea."


def test_a_deleted_page_is_passed_over(wiki, ask):
    wiki.script = [hits("", ""), reply(200, {"error": {"code": "nosuchpageid"}})]
    assert SEND in ask().finish()


def test_the_first_releases_absences_are_asked_again_and_its_finds_are_kept(wiki, ask, empty_cache):
    source, old = f"wiki {wiki.url}/w/api.php family-friendly", {"source": "wiki", "where": "Old"}
    evidence = json.dumps(old | {"text": "a yak zinc urn th", "url": None, "count": 1})
    cache.open_cache().close()
    with sqlite3.connect(empty_cache / "sources.sqlite") as database:
        for phrase, verdict in {SEND: None, "yak zinc urn": evidence}.items():
            row = source, phrase, time.time(), verdict
            database.execute("INSERT INTO verdicts VALUES (?, ?, ?, ?)", row)
    phrases = [SEND, "yak zinc urn", "vole wasp tusk"]
    found = ask(phrases).finish()
    assert (found[SEND]["text"], found["yak zinc urn"]["where"]) == (LETTER, "Old")
    before = len(wiki.requests)
    assert (ask(phrases, "again").finish(), len(wiki.requests)) == (found, before)
