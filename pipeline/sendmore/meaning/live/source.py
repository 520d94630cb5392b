"""What a text source has to do. Plug-ins import these names from `sendmore`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field


@dataclass(frozen=True)
class Hit:
    """A text that a search returned. sendmore checks for itself which phrases are in it."""

    text: str
    where: str
    url: str | None = None


class Excerpt(Hit):
    """A hit that was cut out of a longer text, anywhere. A quotation of its ends shows the cut."""


@dataclass(frozen=True)
class Reply:
    """The outcome of one request. Without a `next_page`, there are no other hits."""

    hits: Sequence[Hit] = ()
    next_page: str | None = None  # set if the search has more hits than these
    wait_until: float | None = None  # seconds since the epoch, if the server asks for a pause


class SourceError(Exception):
    """A request failed. Its phrases stay unasked."""


class TryAgain(SourceError):
    """A passing fault. `may_be_billed` is false if the server is known not to have answered."""

    def __init__(self, message: str, *, may_be_billed: bool = True) -> None:
        super().__init__(message)
        self.may_be_billed = may_be_billed


class RateLimited(SourceError):
    """Too many requests. `until` is in seconds since the epoch, if the server said."""

    def __init__(self, until: float | None = None) -> None:
        super().__init__("too many requests")
        self.until = until


class Refused(SourceError):
    """Waiting will not help. The message should name the cause and the mend."""


class SourceSettings(BaseModel):
    """A source's settings. A plug-in's own fields are set under `meaning.plugins.<name>`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    requests: int = Field(60, ge=1)
    per_seconds: float = Field(60, gt=0)
    timeout: float = Field(30, gt=0)


class TextSource(ABC):
    """A search engine for phrases. sendmore does the rate limiting, retrying and caching."""

    Settings: ClassVar[type[SourceSettings]] = SourceSettings

    #: False if the terms forbid keeping text; the cache then holds only where a phrase was seen.
    may_keep_text: ClassVar[bool] = True
    #: For a source that charges by the hit: the most hits in a reply, and the most in a run.
    billed_a_request: int = 0
    most_billed: int = 0
    _dollars_a_hit: ClassVar[float] = 0
    # Whether to believe release 0.1.0 where it cached a phrase as absent.
    _trusts_old_absences: ClassVar[bool] = True

    def __init__(self, settings: Any) -> None:
        """Runs before Ray starts too, so it is the place to raise `BadInput`."""
        self.settings = settings

    @abstractmethod
    def search(self, phrases: Sequence[str], page: str | None) -> Reply:
        """Makes one request, for texts that have any of the phrases: small letters and spaces."""

    def capacity(self, phrases: Sequence[str]) -> int:
        """How many of these phrases, from the first on, fit in one request."""
        return 1

    def _is_search_page(self, page: str) -> bool:
        """Whether `page` is more of the search, rather than a closer look at a hit already seen."""
        return True

    def identity(self) -> str:
        """Tells apart the collections that this source can search, in the cache and the limiter."""
        return str(self.settings.model_dump_json(exclude=set(SourceSettings.model_fields)))
