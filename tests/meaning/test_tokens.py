import re
from itertools import product
from string import ascii_uppercase

from hypothesis import given, settings
from hypothesis import strategies as st

from sendmore.meaning.text.tokens import Gap, tokenize, word_keys
from sendmore.words.dictionary import word_sizes
from sendmore.words.letters import capitalize

RUN = r"[^\W_](?:[^\W_]|[\u0332\u093f])*"
TOKEN = re.compile(rf"({RUN}(?:['’‘-]{RUN})*)")
PIECES = [
    "a",
    "B",
    "é",
    "Ж",
    "क",
    "𝐀",
    "7",
    "\u0332",
    "\u093f",
    "longish",
    "x" * 49,
    *" \n\0.,_-'’🙂",
]


@settings(max_examples=1000, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*PIECES, " " * 50]), max_size=30).map("".join))
def test_tokens_are_those_of_a_regular_expression(text):
    tokens, pieces = tokenize(text), TOKEN.split(text)
    words, gaps = pieces[1::2], pieces[2:-1:2]
    assert [tokens.spellings[number] for number in tokens.spelling] == list(map(capitalize, words))
    assert [
        text.encode()[a:b].decode() for a, b in zip(tokens.starts, tokens.ends, strict=True)
    ] == words
    spaces = [gap.isspace() and gap.count("\n") < 2 for gap in gaps]
    assert list(tokens.gaps[1:-1] == Gap.SPACE) == spaces


def test_every_word_has_a_key_and_a_number_of_its_own():
    words = list({*word_sizes(), *map("".join, product(ascii_uppercase, repeat=3))})
    assert len(set(word_keys(words).tolist())) == len(words)
    tokens = tokenize(" ".join(words))
    assert [tokens.spellings[number] for number in tokens.spelling] == words
