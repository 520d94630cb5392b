"""How the engine tells of a run's progress, and learns that it should stop."""

import logging

from sendmore.messages import Lines, Tallies

_log = logging.getLogger(__name__)


class Observer:
    """Watches in silence. The command line's subclass shows everything on the terminal."""

    #: Whether it prints puzzles as text, which checkers can then write in bulk.
    wants_text = False

    def check(self) -> None:
        """Is called often, and raises `Cancelled` or `KeyboardInterrupt` to stop the run."""

    def found(self, lines: Lines) -> None:
        """These puzzles have just been written."""

    def note(self, message: str) -> None:
        """Something that the user may like to know."""
        _log.info(message)

    def reading(self, share: float) -> None:
        """This share of the text has been read."""

    def searching(self, tallies: Tallies) -> None:
        """The checkers are at work."""

    def asking(self, tallies: Tallies, wait_until: float) -> None:
        """The search is over, and a live source is being asked."""

    def waiting(self, until: float, reason: str) -> None:
        """A live source may not be asked until this many seconds after the epoch."""
