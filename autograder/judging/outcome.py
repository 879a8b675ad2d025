"""How one check went for one submission."""

from dataclasses import dataclass

from autograder.judging.comparison import Comparison, Difference
from autograder.judging.suite import Check
from autograder.running.recording import Recording


@dataclass(eq=False)
class Outcome:
    check: Check
    recording: Recording
    comparison: Comparison
    provided: tuple[str, ...] = ()
    """The reference parts that were in this run."""
    again: "Outcome | None" = None
    """The follow-through run, if it got further than this one."""
    tried: tuple[str, ...] = ()
    """The reference parts that this check was last judged again with."""

    @property
    def difference(self) -> Difference | None:
        return self.comparison.difference

    @property
    def final(self) -> "Outcome":
        return self.again or self

    @property
    def passed(self) -> bool:
        return self.final.comparison.difference is None

    @property
    def task(self) -> str:
        return self.check.transcript.task

    @property
    def name(self) -> str:
        return self.check.transcript.name

    @property
    def hidden(self) -> bool:
        return self.check.transcript.hidden
