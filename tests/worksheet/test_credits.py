"""Quotations and their sources, as they are printed."""

from dataclasses import replace

import pytest

from sendmore import Evidence
from sendmore.worksheet.credits import quotation_of, tidy_title
from sheets import puzzle


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("l-m-montgomery--anne-of-green-gables.txt", "L. M. Montgomery, Anne of Green Gables"),
        ("lewis-carroll--alices-adventures.txt", "Lewis Carroll, Alice’s Adventures"),
        ("jane-austen_pride-and-prejudice.epub", "Jane Austen, Pride and Prejudice"),
        ("Jane Austen - emma.md", "Jane Austen, Emma"),
        ("the_sherlock_holmes_stories.txt.gz", "The Sherlock Holmes Stories"),
        ("gullivers_travels.TXT", "Gulliver’s Travels"),
        ("charlottes-web.pdf", "Charlotte’s Web"),
        ("pg84-frankenstein.txt", "Frankenstein"),
        ("TreasureIsland.txt", "Treasure Island"),
        ("a-tale-of-two-cities.txt", "A Tale of Two Cities"),
        ("once-upon-a-time.txt", "Once upon a Time"),
        ("henry-viii.html", "Henry VIII"),
        ("minutes-2024-03-01.txt", "Minutes 2024-03-01"),
        ("война-и-мир.txt", "Война И Мир"),
        ("1984.txt", "1984"),
        ("--.txt", "--"),
    ],
)
def test_a_file_name_becomes_a_title(name, title):
    assert tidy_title(name) == title


@pytest.mark.parametrize(
    "where", ["Harry S. Truman, 1946", "@some_one", "en.wikipedia.org", "Wikipedia: Node.js", ""]
)
def test_any_other_credit_stays(where):
    assert tidy_title(where) == where


def quoted(**fields):
    evidence = Evidence(**{"source": "x", "text": "Send more money.", "where": "a"} | fields)
    return quotation_of(replace(puzzle("SEND MORE MONEY", 1), evidence=evidence))


def test_only_a_usable_web_address_is_linked():
    assert quoted(url="https://example.org/a")["url"] == "https://example.org/a"
    assert quoted(url="https://example.org/" + "a" * 9000)["url"] is None
    assert quoted(url="javascript:alert(1)")["url"] is None


def test_a_long_quotation_is_cut_around_its_phrase():
    quotation = quoted(text="blah " * 500 + "send more money" + " blah" * 500)
    assert quotation["phrase"] == "send more money"
    assert quotation["before"].startswith("…blah") and quotation["after"].endswith("blah…")
    assert len(quotation["before"] + quotation["after"]) < 500
