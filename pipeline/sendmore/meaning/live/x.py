"""X's recent search, through tweepy."""

import html
import logging
import os
import re
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any
from urllib.parse import urlsplit

import requests
import tweepy
from pydantic import SecretStr
from requests.adapters import HTTPAdapter

from sendmore.errors import BadInput
from sendmore.meaning.live.http import network_fault, number_in, retry_after
from sendmore.meaning.live.source import (
    Hit,
    RateLimited,
    Refused,
    Reply,
    SourceError,
    SourceSettings,
    TextSource,
    TryAgain,
)
from sendmore.reading.files import read_text

TOKEN_VARIABLE = "X_BEARER_TOKEN"

_LONGEST_QUERY = 512
_QUERY = "({}) -is:retweet"
_OR = " OR "
_REFUSALS = {
    401: f"X does not accept the token (401); check {TOKEN_VARIABLE}",
    402: "X's credits are used up (402); add credits in its developer console",
    403: "X does not let this app search (403); attach the app to a project that has search access",
}


class XSettings(SourceSettings):
    """`meaning.x`, once checked, with the token."""

    base_url: str | None
    token: SecretStr
    max_posts: int


def find_token(token_file: str | None) -> str:
    """The bearer token, from the environment or else the file. Raises `BadInput`."""
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    if not token and token_file:
        token = read_text(token_file, 1 << 20).strip()
    if not token:
        raise BadInput(
            f"the source x needs a bearer token: set {TOKEN_VARIABLE}, or name a file that holds "
            "one in meaning.x.token_file"
        )
    if not re.fullmatch(r"[!-~]+", token):
        raise BadInput(
            "X's bearer token has spaces or other characters that no token has; copy it again"
        )
    return token


class XSource(TextSource):
    """Searches recent posts on X, many phrases a request."""

    Settings = XSettings
    may_keep_text = False
    # The smallest page. One post settles a phrase, and every further one costs money.
    billed_a_request = 10
    _dollars_a_hit = 0.005

    def __init__(self, settings: XSettings) -> None:
        super().__init__(settings)
        self.most_billed = settings.max_posts
        logging.getLogger("tweepy").setLevel(logging.INFO)  # its debug log prints the token
        self._token = settings.token.get_secret_value()
        self._client = tweepy.Client(self._token, return_type=requests.Response)
        self._client.session.mount("https://", _Gateway(settings.base_url, settings.timeout))
        self._client.session.trust_env = settings.base_url is None

    def identity(self) -> str:
        """The service's address."""
        return str(self.settings.base_url or "x.com")

    def capacity(self, phrases: Sequence[str]) -> int:
        """How many of the phrases fit in one query."""
        room = _LONGEST_QUERY - len(_QUERY.format("")) + len(_OR)
        return sum(size <= room for size in accumulate(len(f'"{p}"{_OR}') for p in phrases))

    def search(self, phrases: Sequence[str], page: str | None) -> Reply:
        """Makes one request for posts that have any of the phrases."""
        try:
            response = self._client.search_recent_tweets(
                _QUERY.format(_OR.join(f'"{phrase}"' for phrase in phrases)),
                max_results=self.billed_a_request,
                next_token=page,
                tweet_fields=["created_at", "note_tweet"],
            )
            return self._reply(response.json(), response.headers)
        except tweepy.HTTPException as error:
            raise self._failure(error.response) from None
        except requests.RequestException as error:
            raise network_fault(error) from None
        except (AttributeError, KeyError, TypeError, ValueError):
            raise TryAgain("the answer was garbled") from None

    def _reply(self, body: Any, headers: Mapping[str, str]) -> Reply:
        posts, meta = body.get("data", []), body["meta"]
        if not posts and body.get("errors"):
            raise TryAgain("X sent errors and no posts", may_be_billed=False)
        is_spent = number_in(headers, "x-rate-limit-remaining") == 0
        reset = number_in(headers, "x-rate-limit-reset") if is_spent else None
        return Reply([self._hit(post) for post in posts], meta.get("next_token"), reset)

    def _hit(self, post: Any) -> Hit:
        whole = post.get("note_tweet") or post.get("note_post") or post
        day = post.get("created_at", "")[:10]
        where = f"a post on X, {day}" if day else "a post on X"
        return Hit(html.unescape(whole["text"]), where, f"https://x.com/i/status/{int(post['id'])}")

    def _failure(self, response: requests.Response) -> SourceError:
        status = response.status_code
        if status == 429 and "UsageCapExceeded" in response.text:
            return Refused(
                "X's usage cap is reached; raise it, or resume in the next billing period"
            )
        if status == 429:
            reset = number_in(response.headers, "x-rate-limit-reset")
            return RateLimited(reset or retry_after(response.headers))
        if status >= 500 or status == 408:
            return TryAgain(f"X answered {status}", may_be_billed=False)
        detail = response.text.replace(self._token, "<token>")[:200]
        return Refused(_REFUSALS.get(status, f"X refused the search ({status}): {detail}"))


class _Gateway(HTTPAdapter):
    """tweepy has a fixed host and no timeout; an adapter can give it both."""

    def __init__(self, base_url: str | None, timeout: float) -> None:
        super().__init__()
        self._base_url, self._timeout = base_url, timeout

    def send(
        self, request: requests.PreparedRequest, *args: Any, **options: Any
    ) -> requests.Response:
        if self._base_url:
            parts = urlsplit(request.url or "")
            request.url = f"{self._base_url.rstrip('/')}{parts.path}?{parts.query}"
        # A connection may have died during a long wait, and a failed request may be billed.
        request.headers["Connection"] = "close"
        options["timeout"] = self._timeout
        return super().send(request, *args, **options)
