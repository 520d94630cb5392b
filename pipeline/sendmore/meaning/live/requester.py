"""Makes a source's requests, keeping to its rate and riding out its faults. It never sleeps."""

import time
from collections.abc import Sequence

from sendmore.display.puzzle_text import printable
from sendmore.errors import in_brief, trace_of
from sendmore.meaning.live.cache import Limiter
from sendmore.meaning.live.source import RateLimited, Refused, Reply, TextSource, TryAgain
from sendmore.messages import Answers
from sendmore.system.threads import interruptibly

MOST_FAULTS = 5  # in a row, with waits of 1, 2, 4 and 8 seconds between them
_MOST_RATE_LIMITS = 15
_LONGEST_PAUSE = 86_400
_FIRST_WAIT = 1.0


class Requester:
    """Makes one request at a time, and says when the next may be made."""

    def __init__(self, name: str, source: TextSource, limiter: Limiter) -> None:
        self._name, self._source, self._limiter = name, source, limiter
        self._faults = self._rate_limits = 0

    def request(self, phrases: Sequence[str], page: str | None, answers: Answers) -> Reply | None:
        """Makes a request. Notes in `answers` what was billed, and any wait or refusal."""
        free_at = self._limiter.claim()
        if free_at:
            answers.wait_until, answers.wait_reason = free_at, "the rate limit"
            return None
        answers.tallies["requests"] += 1
        try:
            reply = self._search_in_time(phrases, page)
        except RateLimited as limit:
            self._wait_for_reset(limit.until, answers)
        except Refused as refusal:
            answers.refusal = printable(str(refusal))
        except Exception as fault:  # a plug-in may let any error through
            self._back_off(fault, answers)
        else:
            self._faults = self._rate_limits = 0
            answers.billed = len(reply.hits) if self._source.billed_a_request else 0
            if reply.wait_until:
                self._limiter.pause(min(reply.wait_until, time.time() + _LONGEST_PAUSE))
            return reply
        finally:
            self._limiter.finish()
        return None

    def _search_in_time(self, phrases: Sequence[str], page: str | None) -> Reply:
        """A socket's timeout does not stop a server that answers a byte at a time."""
        source = self._source
        try:
            reply = interruptibly(lambda: source.search(phrases, page), source.settings.timeout)
        except TimeoutError:
            raise TryAgain("no answer in time") from None
        if not isinstance(reply, Reply):
            raise Refused(f"the plug-in {self._name} returned no sendmore.Reply from its search")
        return reply

    def _wait_for_reset(self, until: float | None, answers: Answers) -> None:
        self._rate_limits += 1
        if self._rate_limits >= _MOST_RATE_LIMITS:
            answers.refusal = (
                f"{self._name} keeps answering that there are too many requests; lower the rate"
            )
            return
        now = time.time()
        if until is None or not now < until < now + _LONGEST_PAUSE:
            window = max(self._source.settings.per_seconds, _FIRST_WAIT)
            until = now + min(_FIRST_WAIT * 2 ** (self._rate_limits - 1), window)
        self._limiter.pause(until)
        answers.wait_until, answers.wait_reason = until, "the rate limit"

    def _back_off(self, fault: Exception, answers: Answers) -> None:
        self._faults += 1
        cause = printable(str(fault) if isinstance(fault, TryAgain) else in_brief(fault))
        if getattr(fault, "may_be_billed", True):
            answers.billed = self._source.billed_a_request
        if self._faults >= MOST_FAULTS:
            answers.trace = None if isinstance(fault, TryAgain) else trace_of(fault)
            answers.refusal = (
                f"{self._name} failed {MOST_FAULTS} times in a row ({cause}); try again later"
            )
        else:
            answers.wait_until = time.time() + _FIRST_WAIT * 2 ** (self._faults - 1)
            answers.wait_reason = f"a failed request ({cause})"
