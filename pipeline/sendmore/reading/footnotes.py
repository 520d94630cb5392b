"""Drops footnote marks, which would break a phrase or show in a quotation."""

import re

_MARK = r"[\[(]?(?:\d{1,4}(?:, ?\d{1,4})*|[*†‡§]+|note \d+)[\])]?"
_TAGS = r"(?:\s*</?(?:a|span|small|i|b)\b[^<>]*>)*\s*"
_IN_HTML = re.compile(
    # A superscript after a digit or a lone letter is a power.
    rf"<sup\b(?<!\d<sup)(?<!\b[a-z]<sup)[^<>]*>{_TAGS}{_MARK}{_TAGS}</sup>"
    r"""|<sup\b[^<>]*(?:class|id)=["'][^"'<>]*(?:ref|note|fn|Inline-Template)[^<>]*>.{0,999}?</sup>"""
    r"|<a\b[^<>]*(?:noteref|footnote-?ref|fnanchor)[^<>]*>.{0,99}?</a>"
    rf"""|<a\b[^<>]*href=["'][^"'<>]*#[^<>]*>{_TAGS}(?:\[\w{{1,4}}\]|[*†‡]+"""
    rf"|<sup\b[^<>]*>[^<>]{{1,6}}</sup>){_TAGS}</a>",
    re.I | re.S,
)
_HTML_PART = re.compile(
    r"<(script|style|pre|code|svg|nav)\b.*?(?:</\1|\Z)|<!--.*?(?:-->|\Z)|<[^<>]*|(?P<text>[^<]+)",
    re.I | re.S,
)
# Each pattern opens with a fixed character, which makes it quick to search for.
_BRACKETED = re.compile(r"\[(?<=\S\[)(?<!\b\w\[)(?:\d{1,4}|[A-Z*†]|citation needed)\](?!\w)")
_IN_MARKDOWN = re.compile(r"\[\^[\w-]{1,30}\]:?")
_RAISED = re.compile(r"[¹²³⁰⁴-⁹](?:(?<=[^\W\d]{3}.)|(?<=[.,;:!?”’\")].))[¹²³⁰⁴-⁹]*")


def without_marks(text: str) -> str:
    """Plain text without the marks of `money[1]` and `money¹`."""
    if "[" in text:
        text = _BRACKETED.sub("", text)
    if "¹" in text or "²" in text or "³" in text:
        text = _RAISED.sub("", text)
    return text


def html_without_marks(html: str) -> str:
    """HTML without raised numbers and links to notes."""
    html = _IN_HTML.sub("", html)
    if without_marks(html) == html:
        return html
    return _HTML_PART.sub(lambda part: without_marks(part[0]) if part["text"] else part[0], html)


def markdown_without_marks(markdown: str) -> str:
    """Markdown without marks like `[^1]`. `[text][1]` is a link."""
    return _IN_HTML.sub("", _IN_MARKDOWN.sub("", markdown))
