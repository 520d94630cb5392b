"""Exact-phrase search on a MediaWiki site."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import urlencode, urljoin, urlsplit

import requests

from sendmore import __version__
from sendmore.errors import BadInput
from sendmore.meaning.live.http import network_fault, retry_after
from sendmore.meaning.live.matching import Page
from sendmore.meaning.live.source import (
    Excerpt,
    Hit,
    RateLimited,
    Refused,
    Reply,
    SourceSettings,
    TextSource,
    TryAgain,
)
from sendmore.meaning.live.wiki_text import has_markup, paragraphs_of, snippet_prose
from sendmore.words.letters import capitalize

_PAGE_SIZE = 10
_TIMEOUTS_BEFORE_A_CHECK = 2
_QUICK_SEARCH = "cryptarithm"  # a rare word, which a site that is well finds at once
_BUSY = ("maxlag", "ratelimited")
_PASSING = re.compile(r"internal_api_error|too-busy|backend-error|readonly")


class _Place(NamedTuple):
    """How far the search for a phrase has come. As JSON, it is the `page` of a request."""

    offset: int | None  # of the next hits; None if there are no more
    unread: Sequence[tuple[int, str, str]] = ()  # to read first: each page's id, title and snippet

    def as_page(self) -> str | None:
        """None once nothing is left to do."""
        return json.dumps(self) if self.unread or self.offset is not None else None


class _Deleted(Refused):
    """The page has gone since the site's index was made."""


class WikiSettings(SourceSettings):
    """`meaning.wiki`, once checked."""

    url: str
    contact: str | None


class WikiSource(TextSource):
    """Searches a MediaWiki site, one phrase a request: not every search engine has OR."""

    Settings = WikiSettings
    _trusts_old_absences = False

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
        self._timeouts = 0  # in a row

    def identity(self) -> str:
        """The site's address."""
        return str(self.settings.url)

    def search(self, phrases: Sequence[str], page: str | None) -> Reply:
        """Gets a page of hits, or the whole text of a hit whose snippet did not settle it."""
        place = _Place(*json.loads(page)) if page else _Place(0)
        try:
            if place.unread:
                return self._read_hit(phrases[0], place)
            if self._timeouts >= _TIMEOUTS_BEFORE_A_CHECK:
                return self._check_site(place)
            return self._search(phrases[0], place)
        except requests.RequestException as error:
            raise network_fault(error) from None
        except (AttributeError, LookupError, TypeError):
            raise TryAgain("the answer was garbled") from None

    def _is_search_page(self, page: str) -> bool:
        return not _Place(*json.loads(page)).unread

    def _search(self, phrase: str, place: _Place) -> Reply:
        body = self._find(f'"{phrase}"', place.offset or 0)
        results, warning = body.get("query", {}).get("search"), _warning_in(body)
        if warning and not results:
            self._timeouts += 1
            raise TryAgain(f"{self._site} did not finish the search: {warning}")
        self._timeouts = 0
        hits, promising, doubtful = [], [], []
        for result in results:
            title, snippet = result["title"], snippet_prose(result.get("snippet", ""))
            excerpt = self._excerpt(title, snippet)
            quotation = _quotation(excerpt, phrase)
            if quotation and (_is_fit_to_print(quotation) or "pageid" not in result):
                hits.append(excerpt)
            elif _quotation(Hit(snippet, title), phrase):
                promising.append((result["pageid"], title, snippet))
            elif not Page("", [excerpt], False).resembles(phrase.split()):
                # A snippet may be empty, or hold only the tag that includes a scanned work.
                doubtful.append((result["pageid"], title, snippet))
        # A search that timed out has only some of its hits, so it is made again.
        offset = place.offset if warning else body.get("continue", {}).get("sroffset")
        return Reply(hits, _Place(offset, promising + doubtful).as_page())

    def _check_site(self, place: _Place) -> Reply:
        """Tells a site in trouble from a phrase that is too slow, which ends as undecided."""
        if warning := _warning_in(self._find(_QUICK_SEARCH, 0)):
            raise TryAgain(f"{self._site} did not finish the search: {warning}")
        self._timeouts = 0
        return Reply((), place.as_page())

    def _read_hit(self, phrase: str, place: _Place) -> Reply:
        """Reads a page as rendered, since a scanned work's own wikitext is only a tag."""
        (number, title, snippet), *others = place.unread
        following = _Place(place.offset, others).as_page()
        query = {"action": "parse", "pageid": str(number), "prop": "text", "formatversion": "2"}
        try:
            rendered = self._get(query | {"disablelimitreport": "1"})["parse"]["text"]
        except _Deleted:
            return Reply((), following)
        except (Refused, KeyError):
            excerpt = self._excerpt(title, snippet)
            if (quotation := _quotation(excerpt, phrase)) and not has_markup(quotation):
                return Reply([excerpt], following)
            raise
        paragraphs = paragraphs_of(rendered if isinstance(rendered, str) else rendered["*"])
        where, link = self._credit(title)
        hits = [Hit(text, where, link) for text in paragraphs if _has_all(text, phrase)]
        return Reply(hits, following)

    def _find(self, terms: str, offset: int) -> Any:
        query = {"action": "query", "list": "search", "srwhat": "text", "srsearch": terms}
        return self._get(
            query | {"srprop": "snippet", "srlimit": str(_PAGE_SIZE), "sroffset": str(offset)}
        )

    def _get(self, query: dict[str, str]) -> Any:
        query = query | {"format": "json", "maxlag": "5"}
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
        if code in ("nosuchpageid", "missingtitle"):
            raise _Deleted(f"{self._site} has no such page")
        if code in _BUSY:
            raise RateLimited(retry_after(response.headers))
        if _PASSING.search(code):
            raise TryAgain(f"{self._site} reported {code}")
        raise Refused(f"{self._site} refused the search ({code}): {body['error'].get('info', '')}")

    def _excerpt(self, title: str, snippet: str) -> Excerpt:
        return Excerpt(snippet, *self._credit(title))

    def _credit(self, title: str) -> tuple[str, str]:
        """Where a page is, in words and as a link."""
        link = urljoin(self.settings.url, "index.php?" + urlencode({"title": title}))
        return f"{title}, {self._site}", link


def _warning_in(body: Any) -> str | None:
    """What the site says of a search that it cut short. It answers that as a success."""
    warning = body.get("warnings", {}).get("search")
    text = " ".join(map(str, warning.values())) if isinstance(warning, dict) else warning
    return str(text)[:200] if warning else None


def _quotation(hit: Hit, phrase: str) -> str | None:
    evidence = Page("", [hit], False).evidence(capitalize(phrase).split())
    return evidence.text if evidence else None


def _is_fit_to_print(quotation: str) -> bool:
    """Whether it is a whole sentence, free of wikitext."""
    return "…" not in (quotation[0], quotation[-1]) and not has_markup(quotation)


def _has_all(text: str, phrase: str) -> bool:
    capitals = capitalize(text)
    return all(word in capitals for word in capitalize(phrase).split())
