"""What HTTP sources have in common."""

import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from math import isfinite

import requests
from urllib3.exceptions import MaxRetryError

from sendmore.meaning.live.source import TryAgain


def number_in(headers: Mapping[str, str], name: str) -> float | None:
    """A header's value, if it is a number."""
    with suppress(KeyError, ValueError):
        number = float(headers[name])
        return number if isfinite(number) else None
    return None


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The time that a `Retry-After` header names, whether in seconds or as a date."""
    seconds = number_in(headers, "retry-after")
    if seconds is not None:
        return time.time() + seconds
    with suppress(KeyError, ValueError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp()
    return None


def network_fault(error: requests.RequestException) -> TryAgain:
    """The fault to retry on. It omits the library's message, which quotes the whole request."""
    if isinstance(error, requests.exceptions.SSLError):
        return TryAgain("the secure connection failed")
    if error.args and isinstance(error.args[0], MaxRetryError):
        return TryAgain("no connection could be made", may_be_billed=False)
    if isinstance(error, requests.Timeout):
        return TryAgain("no answer in time")
    if isinstance(error, requests.JSONDecodeError):
        return TryAgain("the answer was garbled")
    return TryAgain("the connection broke")
