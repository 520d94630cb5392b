"""Gets plain prose out of a wiki's search snippets and rendered pages."""

import html
import re
from html.parser import HTMLParser

from sendmore.reading.markup import html_prose

_INLINE_MARKUP = re.compile(r"'{2,}|\[\[(?:[^\[\]|]*\|)?|\]\]")  # italics, bold and links
_OTHER_MARKUP = re.compile(r"[{}|<>=\[\]]")
# Footnote marks, a scan's page numbers, and the header and links around a work.
_NOT_PROSE = frozenset(
    "reference references pagenum ws-pagenum ws-noexport wst-header noprint mw-editsection "
    "mw-cite-backlink navbox toc".split()
)


def snippet_prose(snippet: str) -> str:
    """A snippet without its highlighting, or the commonest marks of wikitext."""
    return _INLINE_MARKUP.sub("", html.unescape(re.sub(r"<[^<>]*>", "", snippet)))


def has_markup(text: str) -> bool:
    """Whether templates, tags or tables still show in a text."""
    return bool(_OTHER_MARKUP.search(text))


def paragraphs_of(page: str) -> list[str]:
    """The paragraphs of a rendered page."""
    pruner = _Pruner()
    pruner.feed(page)
    pruner.close()
    return html_prose("".join(pruner.kept)).replace("\u200b", "").split("\n\n")


class _Pruner(HTMLParser):
    """Copies HTML, less the elements whose class says that they are not part of the text."""

    def __init__(self) -> None:
        super().__init__()
        self.kept: list[str] = []
        self._skipped_tag, self._depth = "", 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        classes = (dict(attrs).get("class") or "").split()
        if self._depth:
            self._depth += tag == self._skipped_tag
        elif tag not in ("br", "hr", "img") and not _NOT_PROSE.isdisjoint(classes):
            self._skipped_tag, self._depth = tag, 1
        else:
            self.kept.append(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        if self._depth:
            self._depth -= tag == self._skipped_tag
        else:
            self.kept.append(f"</{tag}>")

    def handle_data(self, data: str) -> None:
        if not self._depth:
            self.kept.append(html.escape(data))
