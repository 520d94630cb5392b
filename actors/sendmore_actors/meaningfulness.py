"""The actor that asks the text source whether anyone wrote a puzzle's words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import ray

from sendmore.messages import Answers, Waiting

if TYPE_CHECKING:
    from sendmore.meaning.judges import Brief

ASKING = "asking"  # a thread of its own, so that a slow request holds up no shard


class Meaningfulness:
    def __init__(self, brief: "Brief | None") -> None:
        """Without a brief there is no source, and every puzzle is kept."""
        self._judge: Any = brief and brief.judge()

    def judge(self, boxed: list[Any]) -> list[Any]:
        """A reference in a list travels unopened, so what is kept whole is never copied."""
        return [ray.put(self._judge.judge(ray.get(boxed[0])))] if self._judge else boxed

    def ask(self, waiting: Sequence[Waiting], may_request: bool) -> Answers:
        answers: Answers = self._judge.asker.ask(waiting, may_request)
        return answers
