"""Drives one submission's child through a list of jobs, replacing it when it breaks."""

import json
import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from autograder.child.protocol import READY, Event
from autograder.errors import GraderFault
from autograder.kit.kit import Kit
from autograder.running.budget import FIRST_LIMIT_SECONDS, WALL_SECONDS, Budget
from autograder.running.job import Job
from autograder.running.recording import LIMITS, Ending, Place, Recording, read_events
from autograder.running.submission import Submission
from autograder.running.transport import Child, Launcher

_FAULT_FRAME = re.compile(r'  File "(.*)", line (\d{1,6}) in ')
_MAX_LAST_WORDS = 200


@dataclass
class Question:
    """An interactive run waits for input."""

    asker: str
    """The name of the function that asks."""
    state: dict[str, Any]
    """Whatever the rig's `observe` gives."""
    events: list[Event]


Answerer = Callable[[Question], str | None]


@dataclass
class Provided:
    """Reference parts that stand in for the student's."""

    code: dict[str, tuple[CodeType, list[str]]] = field(default_factory=dict)
    """By file: the compiled parts, and their names."""
    discarded: frozenset[str] = frozenset()
    """Student files that do not import, and so are left out."""


class Runner:
    def __init__(
        self,
        kit: Kit,
        launcher: Launcher,
        submission: Submission,
        budget: Budget | None = None,
        provided: Provided | None = None,
    ) -> None:
        provided = provided or Provided()
        sources = {
            name: text
            for name, text in submission.sources.items()
            if name not in provided.discarded
        }
        self._launcher = launcher
        self._submission = submission
        self._budget = budget or Budget(1)
        self._files = list(sources)
        self._work = {
            "sources": sources,
            "files": submission.files,
            "aliases": submission.aliases,
            "provided": provided.code,
            "modules": [name.removesuffix(".py") for name in kit.manifest.files],
            "program": kit.manifest.program,
        }
        self._child: Child | None = None
        self._failed_imports: dict[str, Recording] = {}
        self._runaway_tasks: dict[str, Recording] = {}

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_exception: object) -> None:
        self._drop_child()

    def run(self, jobs: Sequence[Job], answerer: Answerer | None = None) -> Iterator[Recording]:
        """A recording for each job, in order. A caller that stops early must leave the runner."""
        queued = 0
        for index, job in enumerate(jobs):
            if known := self._known_result(job):
                yield known
                continue
            if not queued:
                batch = [each for each in jobs[index:] if not self._known_result(each)]
                queued = self._send(batch[:1] if answerer else batch)
            recording, is_last = self._receive(answerer)
            queued -= 1
            if self._learn_from(job, recording) or is_last:
                self._drop_child()
                queued = 0
            yield recording

    def _known_result(self, job: Job) -> Recording | None:
        if job.file not in self._files:
            kind = "encoding" if job.file in self._submission.files else "absent"
            return Recording(ending=Ending(kind, place=Place(job.file), importing=True))
        return self._failed_imports.get(job.file) or self._runaway_tasks.get(job.task)

    def _learn_from(self, job: Job, recording: Recording) -> bool:
        """Note what makes other jobs pointless, and return whether there was any such thing."""
        ending = recording.ending
        if ending is None or not (ending.importing or ending.kind in LIMITS):
            return False
        if ending.kind in LIMITS:
            self._budget.charge(ending)
        if ending.importing:
            self._failed_imports[job.file] = recording
        else:
            self._runaway_tasks[job.task] = Recording(ending=Ending("skipped", place=ending.place))
        return True

    def _send(self, jobs: Sequence[Job]) -> int:
        if self._child is None:
            self._child = self._launcher.launch()
            self._child.send(self._work)
            greeting = self._child.read_line(_Deadline())
            if greeting != READY:
                raise GraderFault(f"a child process did not start ({greeting!r})")
        self._child.send(
            {
                "jobs": [job.payload for job in jobs],
                "seconds": self._budget.seconds,
                "import_seconds": FIRST_LIMIT_SECONDS,
            }
        )
        return len(jobs)

    def _receive(self, answerer: Answerer | None) -> tuple[Recording, bool]:
        """The next recording, and whether it is this child's last."""
        assert self._child
        while True:
            deadline = _Deadline()
            line = self._child.read_line(deadline)
            try:
                reply = json.loads(line or b"")
                if not (answerer and "asker" in reply):
                    return Recording.from_reply(reply, self._files), bool(reply["last"])
                events = read_events(reply["events"])
                question = Question(str(reply["asker"]), dict(reply["state"]), events)
            except (ValueError, TypeError, LookupError, RecursionError, OverflowError):
                return Recording(ending=self._sudden_ending(line, deadline)), True
            self._child.send(answerer(question))

    def _sudden_ending(self, line: bytes | None, deadline: "_Deadline") -> Ending:
        """The child broke off. Its last words, if any, are faulthandler's stack."""
        assert self._child
        if line is None:
            return Ending("stalled" if deadline() else "died")
        kind = "cpu" if line.startswith(b"Stack ") else "died"
        for _ in range(_MAX_LAST_WORDS):
            if (line := self._child.read_line(deadline)) is None:
                break
            frame = _FAULT_FRAME.match(line.decode(errors="replace"))
            if frame and frame[1] in self._files:
                importing = line.endswith(b" in <module>")
                return Ending(kind, place=Place(frame[1], int(frame[2])), importing=importing)
        return Ending(kind)

    def _drop_child(self) -> None:
        if self._child:
            self._child.close()
            self._child = None


class _Deadline:
    """The wall-clock backstop, for code that waits without using CPU time."""

    def __init__(self) -> None:
        self._at = time.monotonic() + WALL_SECONDS

    def __call__(self) -> bool:
        return time.monotonic() > self._at
