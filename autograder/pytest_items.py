"""The pytest nodes for a student's file and its checks."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import click
import pytest

from autograder.errors import InputError
from autograder.judging.explanation import explain
from autograder.judging.judge import Judge
from autograder.judging.outcome import Outcome
from autograder.judging.slips import distinct_slips
from autograder.judging.suite import Suite
from autograder.kit.locate import find_kit, find_phase
from autograder.reports.text import failure_text, slips_text
from autograder.running.submission import Submission
from autograder.running.transport import Launcher


def collector_for(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    kit = find_kit(work=path.parent)
    if path.name not in kit.manifest.files:
        return None
    try:
        phase = find_phase(kit, None, path.parent)
    except InputError:
        return None
    return StudentFile.from_parent(parent, path=path, suite=_suite(kit.root, phase))


@cache
def _suite(root: Path, phase: int) -> Suite:
    return Suite(find_kit(str(root)), phase)


class StudentFile(pytest.File):
    def __init__(self, *, suite: Suite, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.suite = suite
        self.outcomes: dict[str, Outcome] = {}

    def collect(self) -> Iterator[pytest.Item]:
        if self.path.name in self.suite.required_files:
            for check in self.suite.public:
                if check.job.file == self.path.name:
                    name = f"{check.transcript.task}-{check.transcript.name.rpartition('/')[2]}"
                    yield CheckItem.from_parent(self, name=name, check=check.transcript.name)

    def setup(self) -> None:
        self.submission = Submission.read(self.path.parent)
        with Launcher(self.suite.kit) as launcher:
            outcomes = Judge(self.suite, launcher).outcomes(self.submission)
        self.outcomes = {outcome.name: outcome for outcome in outcomes}


class CheckItem(pytest.Item):
    parent: StudentFile

    def __init__(self, *, check: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._check = check

    def runtest(self) -> None:
        suite, outcome = self.parent.suite, self.parent.outcomes[self._check]
        if not outcome.passed:
            text = failure_text(explain(suite, self.parent.submission, outcome), "autograder")
            pytest.fail(click.unstyle(text), pytrace=False)
        if slips := distinct_slips(suite, [outcome]):
            pytest.fail(click.unstyle(slips_text(slips, len(slips))), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
