"""Judges one submission: runs its checks, gives follow-through credit, and builds the result."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from autograder.judging.comparison import fail_two_faced_verdicts
from autograder.judging.outcome import Outcome
from autograder.judging.result import Result
from autograder.judging.scoring import build_result
from autograder.judging.suite import Check, Suite
from autograder.running.budget import Budget
from autograder.running.recording import LIMITS
from autograder.running.runner import Provided, Runner
from autograder.running.submission import Submission
from autograder.running.transport import Launcher

Provider = Callable[[tuple[str, ...], frozenset[str]], Provided]
"""Given parts, and the student files to discard, the reference code that stands in for them."""


class Judge:
    """Without a provider, as in a student's `check`, there is no follow-through credit."""

    def __init__(self, suite: Suite, launcher: Launcher, provider: Provider | None = None) -> None:
        self.suite = suite
        self._launcher = launcher
        self._provider = provider

    def judge(self, submission: Submission) -> Result:
        return self.result(submission, self.outcomes(submission))

    def result(self, submission: Submission, outcomes: list[Outcome]) -> Result:
        return build_result(self.suite, submission, outcomes, provisional=self._provider is None)

    def outcomes(self, submission: Submission) -> list[Outcome]:
        budget = Budget(len(self.suite.tasks))
        outcomes = list(self.run(submission, self.suite.public + self.suite.hidden, budget))
        self._fail_two_faced_verdicts(outcomes)
        if self._provider:
            for only_broken in (True, False):
                self._follow_through(self._provider, submission, outcomes, budget, only_broken)
        return outcomes

    def run(
        self,
        submission: Submission,
        checks: Sequence[Check],
        budget: Budget | None = None,
        provided: Provided | None = None,
    ) -> Iterator[Outcome]:
        """Outcomes one by one, on the submission's own code unless parts are provided."""
        with Runner(self.suite.kit, self._launcher, submission, budget, provided) as runner:
            # Hidden inputs reach the child only when the last public check is over.
            for hidden in (False, True):
                batch = [check for check in checks if check.transcript.hidden == hidden]
                recordings = runner.run([check.job for check in batch])
                for check, recording in zip(batch, recordings, strict=True):
                    comparison = self.suite.comparer.compare(check.transcript, recording)
                    yield Outcome(check, recording, comparison)

    def _follow_through(
        self,
        provider: Provider,
        submission: Submission,
        outcomes: list[Outcome],
        budget: Budget,
        only_broken: bool,
    ) -> None:
        """Judge failed checks again with the reference in place of other, broken parts.

        The second pass replaces every part that a task needs, in case the student's sound parts
        lean on private names of the broken ones. A task's own part is never replaced.
        """
        suite = self.suite
        failed = [outcome for outcome in outcomes if not outcome.passed]
        broken = {part for each in outcomes if each.difference for part in suite.parts[each.task]}
        unusable = self._unusable_files(outcomes)
        discarded = {
            part
            for task in suite.tasks.values()
            if task.file in unusable
            for part in suite.parts[task.id]
        }
        groups: dict[tuple[str, ...], list[Outcome]] = defaultdict(list)
        for outcome in failed:
            task = suite.tasks[outcome.task]
            needed = {part for need in suite.needs[task.id] for part in suite.parts[need]}
            needed |= discarded
            needed -= set(suite.parts[task.id])
            if task.file in unusable or not needed & broken:
                continue
            parts = needed & broken if only_broken else needed
            ending = outcome.final.recording.ending
            ran_away_twice = outcome.tried and ending and ending.kind in (*LIMITS, "skipped")
            if parts != set(outcome.tried) and not ran_away_twice:
                groups[tuple(sorted(parts))].append(outcome)
        for group, members in groups.items():
            checks = [outcome.check for outcome in members]
            runs = self.run(submission, checks, budget, provider(group, unusable))
            for outcome, again in zip(members, runs, strict=True):
                again.provided = outcome.tried = group
                if again.passed or _gets_further(again, outcome):
                    outcome.again = again
        self._fail_two_faced_verdicts(outcomes)

    def _fail_two_faced_verdicts(self, outcomes: list[Outcome]) -> None:
        """Extra credit is judged apart, so that it can never cost an ordinary check."""
        for extra in (False, True):
            tasks = self.suite.tasks
            fail_two_faced_verdicts(
                o.final.comparison for o in outcomes if tasks[o.task].extra == extra
            )

    def _unusable_files(self, outcomes: list[Outcome]) -> frozenset[str]:
        """Files that fail on import through a fault of their own, not of a file they import."""
        endings = {
            outcome.check.job.file: ending
            for outcome in outcomes
            if (ending := outcome.recording.ending) and ending.importing
        }
        broken_files = {outcome.check.job.file for outcome in outcomes if outcome.difference}
        unusable = set()
        for file, ending in endings.items():
            imports_broken = ending.error in ("ImportError", "ModuleNotFoundError")
            elsewhere = ending.place.file != file and ending.place.file in endings
            if not (elsewhere or (imports_broken and self._imports_any(file, broken_files))):
                unusable.add(file)
        return frozenset(unusable)

    def _imports_any(self, file: str, others: set[str]) -> bool:
        tasks = self.suite.tasks
        needs = (self.suite.needs[task.id] for task in tasks.values() if task.file == file)
        return any(tasks[need].file in others - {file} for each in needs for need in each)


def _gets_further(again: Outcome, outcome: Outcome) -> bool:
    """If the reference parts changed nothing, the student's own run is the one to show."""
    before, after = outcome.final.difference, again.difference
    assert before and after
    return after.turn >= before.turn and after.fingerprint != before.fingerprint
