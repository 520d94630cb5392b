import gzip
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sendmore.errors import BadInput
from sendmore.reading.word_lists import read_word_list
from sendmore.words.letters import capitalize, is_word

WORDS = ["SEND", "CAFÉ", "STRAßE", "NO"]
CLEAN = "send\ncafé\nstraße\nno\n"
FORMS = {
    "bom.txt": CLEAN.encode("utf-8-sig"),
    "utf16.txt": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "latin1.txt": CLEAN.encode("latin-1"),
    "packed.txt.gz": gzip.compress(CLEAN.encode()),
    "mac.txt": CLEAN.replace("\n", "\r").strip(),
    "decomposed.txt": unicodedata.normalize("NFD", CLEAN),
    "untidy.txt": "# mine\n\n  Send \nCAFÉ  # a drink\nSEND\nStra\xadẞe\xa0\n\nNo",
    "commas.txt": "send, café;straße\tno,",
    "quoted.txt": "\"send\", “café”\n'straße'\n‘no’",
    "frequencies.txt": "send\t120\ncafé\t33\nstraße\t2.5\nno\t1",
    "spaced counts.txt": "send 120\ncafé 33\nstraße 2\nno 1",
    "uniq.txt": "    120 send\n     33 café\n      2 straße\n      1 no",
    "headed.txt": "token\tcount\nsend\t120\ncafé\t33\nstraße\t2\nno\t1",
    "numbered.txt": "1. send\n2) café\n(3) straße\n4.no",
    "bullets.md": "# Words\n- send\n* café\n• straße\n- [x] no",
    "sheet.csv": 'Rank,Word,Definition\n1,send,"to post, or\nship"\n2,café,bar\n3,straße,\n4,no,',
    "european.csv": "sep=;\nWort;Anzahl\nsend;1,5\ncafé;2\nstraße;3\nno;4",
    "column.csv": "Word\nsend\ncafé\nstraße\nno",
    "row.csv": "send,café,straße,no",
    "counted.csv": "Animal,Legs\nsend,1\ncafé,2\nstraße,3\nno,4",
    "titled.csv": "My list,\n,\nword,count\nsend,1\ncafé,2\nstraße,3\nno,4",
    "fenced.csv": "```csv\nword,count\nsend,1\ncafé,2\nstraße,3\nno,4\n```",
    "figures.tsv": "send\tn/a\ncafé\t1 234\nstraße\t#DIV/0!\nno\t4,5",
    "hunspell.dic": "4\nsend/SGR\ncafé/S po:noun\nstraße\nno\tpo:adverb",
}


def read(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_word_list(folder / name)


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_words(name, tmp_path, caplog):
    assert read(tmp_path, name, FORMS[name]) == WORDS
    assert not caplog.text or name == "latin1.txt"  # whose encoding is a guess


def test_a_total_is_no_word_and_a_header_alone_is_no_list(tmp_path, caplog):
    assert read(tmp_path, "a.csv", "send,1\nmore,2\nTotal,2") == ["SEND", "MORE", "TOTAL"]
    assert read(tmp_path, "a.csv", "send,1\nmore,2\nTotal,3") == ["SEND", "MORE"]
    assert read(tmp_path, "a.csv", "send,1.5\nmore,2\nTotal,3.5") == ["SEND", "MORE"]
    assert "a total" in caplog.text
    with pytest.raises(BadInput, match="no words"):
        read(tmp_path, "a.csv", "word,count\n")


def test_what_cannot_be_a_word_is_reported_and_never_mangled(tmp_path, caplog):
    entries = [
        "word",
        "don't",
        "R2D2",
        "New York",
        "Aaron's",
        "C#",
        "3rd",
        "and/or",
        "x" * 31,
        "name",
    ]
    assert read(tmp_path, "words", "\n".join(entries)) == ["WORD", "NAME"]
    assert "left out 8 entries" in caplog.text
    assert '"don\'t", "R2D2", "New York"' in caplog.text


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "", "it is empty"),
        ("a.txt", "New York\nLos Angeles", "put one word on each line"),
        ("a.csv", "Animal,Sound\ncow,moo", "several columns of text"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0....", "office document"),
        ("a.txt", bytes(range(256)), "binary"),
    ],
)
def test_unclear_lists_are_refused(name, content, cause, tmp_path):
    with pytest.raises(BadInput, match=cause):
        read(tmp_path, name, content)


def test_missing_files_and_folders_are_refused(tmp_path):
    with pytest.raises(BadInput, match="does not exist"):
        read_word_list(tmp_path / "missing")
    with pytest.raises(BadInput, match="is a folder"):
        read_word_list(tmp_path)


def test_case_folding_keeps_one_letter_one_letter():
    assert capitalize("ßẞ ıi σς ŉ") == "ßß ıI ΣΣ ŉ"


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(
    st.sampled_from(["a.txt", "a.csv", "a.dic"]),
    st.text('ab É,;\t\n\r"#1./-\0\u0301') | st.binary(),
)
def test_any_file_is_read_or_refused(tmp_path_factory, name, content):
    try:
        words = read(tmp_path_factory.getbasetemp(), name, content)
    except BadInput as refusal:
        assert name in str(refusal)
    else:
        assert words
        assert all(is_word(word) and word == capitalize(word) for word in words)
