"""Tells which encoding a file is in: by its mark, the user's word, its declaration, or a guess."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_DECLARATION = re.compile(
    rb"""<\?xml[^>]{0,99}?encoding\s*=\s*["']([\w.:-]+)"""
    rb"""|<meta\s[^>]{0,199}?charset\s*=\s*["']?\s*([\w.:-]+)"""
    rb"|^Character set encoding: *([\w.:-]+)",  # Project Gutenberg
    re.I | re.M,
)
_DECLARATIONS_END = 16 << 10
# Files that claim the first of these are often in the second, which adds to it.
_SUPERSETS = {"ascii": "cp1252", "iso8859-1": "cp1252", "iso8859-9": "cp1254"}
_SUPERSETS |= {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}
_LIKELY = (
    "cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 cp874 cp866 koi8-r koi8-u "
    "iso8859-2 iso8859-5 iso8859-7 iso8859-13 gb18030 big5 cp932 euc-jp cp949"
).split()
_OF_OLD_SYSTEMS = ["mac-roman", "cp850"]
# French, German, Italian, Spanish, Catalan, Portuguese, Scandinavian, Dutch.
_WESTERN_ALPHABETS = (
    "àâçéèêëîïôœùûüÿ äöüßéà àèéìòù áéíóúñüªº àèéíïòóúüç áàâãçéêíóôõúüªº åäöæøéü éèëïöüó"
).split()
_NOT_WESTERN = re.compile(r"ç[b-df-np-tv-z]|[âîû]\b(?<![dr]û)|\bû")  # as Latvian comes out
_RARE_ACCENTS = 0.005  # of all characters, as in English with its borrowed words


def codec_for(label: str) -> str | None:
    """Python's name for an encoding of text, such as `cp1250` for `Windows-1250`, if it has one."""
    label = re.sub(r"^(?:microsoft-|x-)", "", label.strip().lower())
    try:
        name = codecs.lookup(re.sub(r"^(?:windows|cp)-(?=\d)", "cp", label)).name
        b"a".decode(name, "replace")  # refuses codecs such as zip
    except (LookupError, ValueError):
        return None
    return _SUPERSETS.get(name, name)


def evident_encoding(head: bytes) -> str | None:
    """What a byte order mark shows, or the zeros of UTF-16."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # UTF-16 without a mark: the high bytes of an alphabet's letters are all small.
    for high, low, encoding in ((head[1::2], head[::2], "le"), (head[::2], head[1::2], "be")):
        small = len(high) - len(high.translate(None, bytes(range(7))))
        if len(high) > 1 and small > 0.7 * len(high) and low.count(0) < 0.02 * len(low):
            return f"utf-16-{encoding}"
    return None


def declared_encoding(head: bytes) -> str | None:
    """What an HTML or XML file, or a Gutenberg book, says of itself."""
    match = _DECLARATION.search(head, 0, _DECLARATIONS_END)
    codec = codec_for(next(filter(None, match.groups())).decode()) if match else None
    # Neither claim is of use: real UTF is known by sight, and so these would be false.
    return None if codec and codec.startswith("utf") else codec


def utf8_counts(block: bytes) -> tuple[int, int]:
    """How many characters beyond ASCII are valid UTF-8, and how many are not."""
    text = codecs.getincrementaldecoder("utf-8")("replace").decode(block)
    invalid = text.count("\ufffd") - block.count("\ufffd".encode())
    return len(text) - len(text.encode("ascii", "ignore")) - invalid, invalid


def guess_encoding(block: bytes) -> str | None:
    """The likeliest encoding of text that is not UTF-8."""
    if _looks_western(block):
        return "cp1252"
    import chardet

    lines = b"\n".join(line for line in block.splitlines() if not line.isascii())
    # Their accented letters are where Windows has punctuation, which is seldom inside a word.
    is_old = re.search(rb"[a-z][\x80-\x84\x86-\x89\x8d\x8f\x90\x9d][a-z\s]", lines)
    candidates = _LIKELY + _OF_OLD_SYSTEMS if is_old else _LIKELY
    guess = chardet.detect(lines, include_encodings=candidates)["encoding"]
    return codec_for(guess) if guess else None


def _looks_western(block: bytes) -> bool:
    """Whether Windows-1252 gives the accents of one Western language, or very few accents.

    Detectors do badly on such files when they are short, and they are the commonest by far.
    """
    high_bytes = len(re.findall(rb"[\x80-\xff]", block))
    in_long_runs = sum(map(len, re.findall(rb"[\xc0-\xff]{4,}", block)))
    symbols_in_words = len(
        re.findall(rb"[A-Za-z][\x81\xa1-\xa9\xaf\xb1-\xb3\xb5\xb6\xb9\xbc-\xbf][a-z]", block)
    )
    if in_long_runs >= high_bytes / 3 or symbols_in_words >= max(1, high_bytes / 20):
        return False
    text = block.decode("cp1252", "ignore").lower()
    accents = re.findall(r"[^\W\d_a-z]", text)
    if len(accents) < _RARE_ACCENTS * len(block):
        return True
    if len(_NOT_WESTERN.findall(text)) > len(accents) / 50:
        return False
    return any(
        sum(map(accents.count, alphabet)) >= 0.98 * len(accents) for alphabet in _WESTERN_ALPHABETS
    )
