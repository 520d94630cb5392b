"""Exact-phrase search on a MediaWiki site."""

import html
import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode, urljoin, urlsplit

import requests

from sendmore import __version__
from sendmore.errors import BadInput
from sendmore.meaning.live.http import network_fault, retry_after
from sendmore.meaning.live.source import (
    Hit,
    RateLimited,
    Refused,
    Reply,
    SourceSettings,
    TextSource,
    TryAgain,
)

_PAGE_SIZE = 10
_INLINE_MARKUP = re.compile(r"'{2,}|\[\[(?:[^\[\]|]*\|)?|\]\]")  # italics, bold and links
_BUSY = ("maxlag", "ratelimited")
_PASSING = re.compile(r"internal_api_error|too-busy|backend-error|readonly")


class WikiSettings(SourceSettings):
    """`meaning.wiki`, once checked."""

    url: str
    contact: str | None


class WikiSource(TextSource):
    """Searches a MediaWiki site, one phrase a request: not every search engine has OR."""

    Settings = WikiSettings

    def __init__(self, settings: WikiSettings) -> None:
        super().__init__(settings)
        if not settings.contact or not re.fullmatch(r"[ -~]+", settings.contact):
            raise BadInput(
                "wikis ask who is searching: set meaning.wiki.contact to your e-mail "
                "address or web page, in ASCII"
            )
        self._session = requests.Session()
        self._session.headers["User-Agent"] = f"sendmore/{__version__} ({settings.contact})"
        self._site = urlsplit(settings.url).netloc.rpartition("@")[2]

    def identity(self) -> str:
        """The site's address."""
        return str(self.settings.url)

    def search(self, phrases: Sequence[str], page: str | None) -> Reply:
        """Makes one request. A page is an offset, then the ids of wiki pages to read first."""
        offset, _, unread = (page or "0").partition(" ")
        words = phrases[0].split()
        try:
            if unread:
                return Reply(self._read_pages(unread, words), offset or None)
            return self._search(words, offset)
        except requests.RequestException as error:
            raise network_fault(error) from None
        except (AttributeError, LookupError, TypeError):
            raise TryAgain("the answer was garbled") from None

    def _search(self, words: Sequence[str], offset: str) -> Reply:
        query = {"list": "search", "srwhat": "text", "srsearch": f'"{" ".join(words)}"'}
        body = self._get(
            query | {"srprop": "snippet", "srlimit": str(_PAGE_SIZE), "sroffset": offset}
        )
        hits, unread = [], []
        for result in body["query"]["search"]:
            snippet = html.unescape(re.sub(r"<[^<>]*>", "", result["snippet"]))
            hits.append(self._hit(result["title"], snippet))
            # MediaWiki's built-in search gives no snippet if markup or a line end is in the phrase.
            if not _has_all(snippet, words) and "pageid" in result:
                unread.append(str(result["pageid"]))
        following = str(body.get("continue", {}).get("sroffset", ""))
        return Reply(hits, f"{following} {'|'.join(unread)}" if unread else following or None)

    def _read_pages(self, ids: str, words: Sequence[str]) -> list[Hit]:
        query = {"prop": "revisions", "rvprop": "content", "rvslots": "main", "formatversion": "2"}
        return [
            self._hit(page["title"], paragraph)
            for page in self._get(query | {"pageids": ids})["query"]["pages"]
            for revision in page.get("revisions", [])
            for paragraph in revision["slots"]["main"]["content"].split("\n\n")
            if _has_all(paragraph, words)
        ]

    def _get(self, query: dict[str, str]) -> Any:
        query = query | {"action": "query", "format": "json", "maxlag": "5"}
        response = self._session.get(self.settings.url, params=query, timeout=self.settings.timeout)
        status = response.status_code
        if status == 429 or (status == 503 and "retry-after" in response.headers):
            raise RateLimited(retry_after(response.headers))
        if status >= 500 or status == 408:
            raise TryAgain(f"{self._site} answered {status}")
        if status != 200:
            raise Refused(
                f"{self._site} answered {status}; check that meaning.wiki.url ends in the site's "
                "api.php and that meaning.wiki.contact is real"
            )
        body = response.json()
        if "error" not in body:
            return body
        code = body["error"]["code"]
        if code in _BUSY:
            raise RateLimited(retry_after(response.headers))
        if _PASSING.search(code):
            raise TryAgain(f"{self._site} reported {code}")
        raise Refused(f"{self._site} refused the search ({code}): {body['error'].get('info', '')}")

    def _hit(self, title: str, wikitext: str) -> Hit:
        link = urljoin(self.settings.url, "index.php?" + urlencode({"title": title}))
        return Hit(_INLINE_MARKUP.sub("", wikitext), f"{title}, {self._site}", link)


def _has_all(text: str, words: Sequence[str]) -> bool:
    return all(word in text.lower() for word in words)
