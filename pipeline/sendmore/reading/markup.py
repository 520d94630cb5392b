"""Gets the prose out of HTML and Markdown, with a blank line wherever a block ends."""

import re
from html import unescape
from html.parser import HTMLParser

_INLINE = frozenset(
    "a abbr b bdi bdo big cite code del dfn em font i ins kbd mark nobr q s samp small span strike "
    "strong sub sup time tt u var wbr".split()
)
_UNREAD = frozenset(["script", "style", "title", "template", "svg", "math", "nav", "select"])
_FRONT_MATTER = re.compile(r"\A---\n(?=\w[\w-]*:)(.*?)\n(?:---|\.\.\.)\n", re.S)


class _Prose(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._unread: list[str] = []
        self._is_preformatted = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _UNREAD or (tag == "code" and self._is_preformatted):
            self._unread.append(tag)
        self._is_preformatted |= tag == "pre"
        if tag not in _INLINE:
            self.parts.append("\n" if tag == "br" else "\n\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in self._unread:
            del self._unread[self._unread.index(tag) :]
        self._is_preformatted &= tag != "pre"
        if tag not in _INLINE and tag != "br":
            self.parts.append("\n\n")

    def handle_data(self, data: str) -> None:
        if not self._unread:
            self.parts.append(data if self._is_preformatted else data.replace("\n", " "))

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Skips a marked section.

        Browsers take `<![...>` for a comment; some Pythons raise an error on it.
        """
        return self.parse_bogus_comment(i, report)


def html_prose(html: str) -> str:
    """What a browser would show, without menus and code."""
    parser = _Prose()
    parser.feed(html)
    parser.close()
    return "".join(parser.parts)


def markdown_prose(markdown: str) -> str:
    """What the rendered page would show, without front matter and code."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return html_prose(parser.render(_FRONT_MATTER.sub("", markdown)))


def html_title(head: str) -> str | None:
    """The text of its `<title>`."""
    match = re.search(r"<title[^<>]*>([^<]+)</title", head, re.I)
    return " ".join(unescape(match[1]).split()) if match else None


def markdown_title(head: str) -> str | None:
    """The title in its front matter, or its opening heading."""
    front = _FRONT_MATTER.match(head)
    match = re.search(r"^title: *(.+)", front[1], re.M) if front else re.match(r"\s*# +(.+)", head)
    return match[1].strip(" \"'#*") if match else None
