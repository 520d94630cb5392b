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
from sendmore.meaning.source import (
    Hit,
    RateLimited,
    Refused,
    Reply,
    SourceSettings,
    TextSource,
    TryAgain,
)

_PAGE_SIZE = 20
_BUSY = ("maxlag", "ratelimited")
_PASSING = re.compile(r"internal_api_error|too-busy|backend-error|readonly")


class WikiSettings(SourceSettings):
    url: str
    contact: str | None


class WikiSource(TextSource):
    """One phrase a request: not every site's search engine has OR."""

    Settings = WikiSettings

    def __init__(self, settings: WikiSettings) -> None:
        super().__init__(settings)
        if not settings.contact or not re.fullmatch(r"[ -~]+", settings.contact):
            raise BadInput(
                "wikis ask who is searching: set meaning.wiki.contact to your e-mail "
                "address or web "
                "page, in ASCII"
            )
        self._session = requests.Session()
        self._session.headers["User-Agent"] = f"sendmore/{__version__} ({settings.contact})"
        self._site = urlsplit(settings.url).netloc.rpartition("@")[2]

    def identity(self) -> str:
        return str(self.settings.url)

    def search(self, phrases: Sequence[str], page: str | None) -> Reply:
        query = {"action": "query", "list": "search", "srwhat": "text", "format": "json"}
        query |= {"srsearch": f'"{phrases[0]}"', "srprop": "snippet", "maxlag": "5"}
        query |= {"srlimit": str(_PAGE_SIZE), "sroffset": page or "0"}
        try:
            response = self._session.get(
                self.settings.url, params=query, timeout=self.settings.timeout
            )
            body = self._body(response)
            following = body.get("continue", {}).get("sroffset")
            hits = [self._hit(result) for result in body["query"]["search"]]
            return Reply(hits, None if following is None else str(following))
        except requests.RequestException as error:
            raise network_fault(error) from None
        except (AttributeError, KeyError, TypeError):
            raise TryAgain("the answer was garbled") from None

    def _body(self, response: requests.Response) -> Any:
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

    def _hit(self, result: Any) -> Hit:
        snippet = html.unescape(re.sub(r"<[^<>]*>", "", result["snippet"]))
        link = urljoin(self.settings.url, "index.php?" + urlencode({"title": result["title"]}))
        return Hit(_without_wikitext(snippet), f"{result['title']}, {self._site}", link)


def _without_wikitext(snippet: str) -> str:
    """MediaWiki's built-in search quotes the page's source."""
    return re.sub(r"'{2,}|\[\[(?:[^\[\]|]*\|)?|\]\]", "", snippet)
